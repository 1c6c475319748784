/** Runs an element's calls one after the other, and knows when none is under way. */
export class CallQueue {
  readonly #onIdle: () => void;
  #last: Promise<unknown> = Promise.resolve();
  #running = 0;

  constructor(onIdle: () => void) {
    this.#onIdle = onIdle;
  }

  get isIdle(): boolean {
    return this.#running === 0;
  }

  /** Resolves when the calls so far have ended, however they did. */
  get last(): Promise<unknown> {
    return this.#last;
  }

  /** Runs `work` out of turn. Until it ends, this is not idle. */
  async beside<T>(work: () => Promise<T>): Promise<T> {
    this.#running += 1;
    try {
      return await work();
    } finally {
      this.#running -= 1;
      if (this.isIdle) this.#onIdle();
    }
  }

  /** Runs `work` after all earlier calls, once `needed` is there. */
  next<Needed, T>(needed: Promise<Needed>, work: (needed: Needed) => Promise<T>): Promise<T> {
    const ready = Promise.all([needed, this.#last]);
    const call = this.beside(async () => work((await ready)[0]));
    this.#last = call.catch(() => undefined);
    return call;
  }
}
