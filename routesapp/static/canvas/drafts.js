// What was typed into a form and not yet sent. The tab's session storage keeps it through a closed
// panel, a reload and an expired login.

const PREFIX = "patchbay.draft.";

const property = (control) => (control.type === "checkbox" ? "checked" : "value");
const valueOf = (control) => control[property(control)];

export class Draft {
  #key;

  constructor(name) {
    this.#key = PREFIX + name;
  }

  static names() {
    const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length)).sort();
  }

  /** By field, `{was, now}`: its value before the typing began, and after it. */
  get fields() {
    return JSON.parse(sessionStorage.getItem(this.#key)) ?? {};
  }

  get isEmpty() {
    return sessionStorage.getItem(this.#key) === null;
  }

  discard() {
    sessionStorage.removeItem(this.#key);
  }

  /**
   * Put what was typed back into `controls`, which are by field, and keep what is typed from here
   * on. Gives `[field, value]` for each typed field that someone else has changed meanwhile.
   */
  attach(controls) {
    const overtaken = [];
    for (const [name, control] of Object.entries(controls)) {
      const [was, typed] = [valueOf(control), this.fields[name]];
      if (typed) control[property(control)] = typed.now;
      if (typed && ![typed.was, typed.now].includes(was)) overtaken.push([name, was]);
      control.addEventListener("input", () => this.#keep(name, was, valueOf(control)));
    }
    return overtaken;
  }

  #keep(name, was, now) {
    const fields = { ...this.fields, [name]: { was, now } };
    if (was === now) delete fields[name];
    if (Object.keys(fields).length) sessionStorage.setItem(this.#key, JSON.stringify(fields));
    else this.discard();
  }
}

/** Change a control's value as typing would, so that its draft and its listeners hear of it. */
export function typeInto(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}
