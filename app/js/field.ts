/** What makes an element a field of a form. It knows nothing of what the element holds. */

export class Field extends HTMLElement {
  static readonly formAssociated = true;

  readonly #internals = this.attachInternals();

  /** `text` and `fault` are called only if a form has a use for them. The browser shows a fault at `anchor`. */
  protected tellForm(text: () => string, fault: () => string | undefined, anchor: HTMLElement | null): void {
    const message = this.hasAttribute("required") ? fault() : undefined;
    this.#internals.setFormValue(this.hasAttribute("name") ? text() : null);
    this.#internals.setValidity({ customError: message !== undefined }, message, anchor ?? undefined);
  }

  get form(): HTMLFormElement | null {
    return this.#internals.form;
  }

  get validity(): ValidityState {
    return this.#internals.validity;
  }

  get validationMessage(): string {
    return this.#internals.validationMessage;
  }

  checkValidity(): boolean {
    return this.#internals.checkValidity();
  }

  reportValidity(): boolean {
    return this.#internals.reportValidity();
  }
}
