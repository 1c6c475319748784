/** What makes an element a field of a form. It knows nothing of what the element holds. */

export abstract class Field extends HTMLElement {
  static readonly formAssociated = true;

  readonly #internals = this.attachInternals();

  #listening: AbortController | undefined;

  formAssociatedCallback(form: HTMLFormElement | null): void {
    this.#listening?.abort();
    this.#listening = new AbortController();
    const addFields = ({ target, formData }: FormDataEvent): void => {
      const name = this.getAttribute("name");
      if (target !== form || !name || this.matches(":disabled")) return;
      for (const [suffix, value] of Object.entries(this.moreFields())) formData.append(`${name}-${suffix}`, value);
    };
    // It comes before the page's own listeners, so that they see these fields too.
    form?.addEventListener("formdata", addFields, { capture: true, signal: this.#listening.signal });
  }

  /** What is posted beside the value, each under the field's name, a hyphen and its key. It is read only for a post. */
  protected abstract moreFields(): Record<string, string>;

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
