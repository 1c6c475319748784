/**
 * Makes a double click, or an Enter that is held down, act once.
 *
 * The first click on a button often removes it, and puts another under the pointer: the next row's Remove, the next
 * fix, a dialog's Delete. So the later clicks of a series are stopped here, before any control sees them.
 * A control that people do press several times in a row, such as Undo, is marked `data-repeats`.
 */

const CONTROLS = "button, a, summary, [role=option], input[type=checkbox]";

function isWithin({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

function actsOnce(event: Event): boolean {
  return isWithin(event, CONTROLS) && !isWithin(event, "[data-repeats]");
}

function stop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function actOnce(shadow: ShadowRoot): void {
  let hasActed = false;
  const onMouse = (event: Event): void => {
    // `detail` is the system's count of the clicks in a series.
    if (event instanceof MouseEvent && event.detail > 1) {
      if (hasActed || actsOnce(event)) stop(event);
    } else {
      hasActed = actsOnce(event);
    }
  };
  for (const name of ["mousedown", "click", "dblclick"]) shadow.addEventListener(name, onMouse, { capture: true });

  const onKey = (event: Event): void => {
    const isHeldEnter = event instanceof KeyboardEvent && event.repeat && event.key === "Enter";
    if (isHeldEnter && !isWithin(event, "textarea, [contenteditable], [data-repeats]")) stop(event);
  };
  shadow.addEventListener("keydown", onKey, { capture: true });
}
