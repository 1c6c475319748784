/** Stops events at the element's boundary, so that typing in a field does not trigger the host page's shortcuts. */

/** From outside, every key seems to be pressed on the element, so a host cannot tell typing from its own shortcuts. */
function isTyping({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const isInField = target instanceof Element && target.closest("input, textarea, select, [contenteditable]") !== null;
  return isInField && !ctrlKey && !metaKey && !/^(Escape|Tab|F\d+)$/.test(key);
}

export function keepEventsInside(shadow: ShadowRoot): void {
  for (const name of ["change", "select", "input"]) shadow.addEventListener(name, (event) => event.stopPropagation());
  const onKey = (event: Event): void => {
    if (event.defaultPrevented || (event instanceof KeyboardEvent && isTyping(event))) event.stopPropagation();
  };
  for (const name of ["keydown", "keypress", "keyup"]) shadow.addEventListener(name, onKey);
}
