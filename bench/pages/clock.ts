/** Times frames from inside a page, in the same way for both sides. */

/** A new observer of sizes is called after the frame's animation callbacks and its layout. */
function beforePaint(look: () => void): void {
  const observer = new ResizeObserver(() => {
    observer.disconnect();
    look();
  });
  observer.observe(document.documentElement);
}

/** Resolves when the main thread has painted the next frame. `look` runs just before, after the frame's other scripts. */
export function painted(look?: () => void): Promise<number> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => {
      if (look) beforePaint(look);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      port2.postMessage(null);
    });
  });
}

/** The time at which the first frame for which `holds` is true has been painted. */
export async function paintedWhen(holds: () => boolean, patience = 120_000): Promise<number> {
  const end = performance.now() + patience;
  for (let isDone = false; performance.now() < end;) {
    const time = await painted(() => (isDone = holds()));
    if (isDone) return time;
  }
  throw new Error("the page did not show the change");
}

/** Waits until three frames in a row have come on time, or else for twenty. */
export async function calm(): Promise<void> {
  for (let [frames, onTime, last] = [0, 0, performance.now()]; onTime < 3 && frames < 20; frames += 1) {
    const now = await painted();
    [onTime, last] = [now - last < 25 ? onTime + 1 : 0, now];
  }
}

/**
 * Marks each pointer move and turn of the wheel in the trace. The function that it returns ends this, and gives
 * for each of them the longest interval between frames before the next.
 */
export function watchSteps(): () => Promise<number[]> {
  const intervals: number[] = [];
  const watching = new AbortController();
  let [steps, owner, last] = [0, -1, 0];
  for (const name of ["pointermove", "wheel"]) {
    const step = (): void => {
      steps += 1;
      performance.mark("bench-step");
    };
    addEventListener(name, step, { capture: true, passive: true, signal: watching.signal });
  }
  const frame = (now: number): void => {
    if (owner >= 0) intervals[owner] = Math.max(intervals[owner] ?? 0, now - last);
    [owner, last] = [steps - 1, now];
    if (!watching.signal.aborted) requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  return async () => {
    await painted();
    await painted();
    watching.abort();
    performance.mark("bench-end");
    return Array.from({ length: steps }, (_, step) => intervals[step] ?? 0);
  };
}

/** The function that it returns gives the longest stretch until then in which no timer could run. */
export function watchTasks(): () => number {
  let [longest, last] = [0, performance.now()];
  const beat = (): void => void ([longest, last] = [Math.max(longest, performance.now() - last), performance.now()]);
  const pulse = setInterval(beat, 1);
  return () => {
    clearInterval(pulse);
    beat();
    return longest;
  };
}
