// Small pieces that do something.

import { fill, h } from "../dom.js";
import { icon } from "./icons.js";

const TOAST_MS = { good: 5000, warn: 12_000, bad: 12_000 };
let fields = 0;

export function toast(text, tone = "good") {
  const element = h("div.toast", { class: tone }, icon(tone === "good" ? "check" : "alert"), text);
  fill(document.querySelector("#toasts"), element);
  setTimeout(() => element.remove(), TOAST_MS[tone]);
}

export function complain(error) {
  if (error.name !== "AbortError") toast(error.message, "bad");
}

/** A listener that runs `work` once at a time, and tells of its failure. */
export function guarded(work) {
  return async (event) => {
    const control = event.currentTarget;
    event.preventDefault();
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      complain(error);
    }
    control.ariaBusy = null;
  };
}

export function button(label, work, { picture, ...attributes } = {}) {
  const settings = { type: "button", onclick: guarded(work), ...attributes };
  return h("button.button", settings, picture && icon(picture), label);
}

/** Ask in a dialog before doing something. Each choice is `[label, work, class of its button]`. */
export function confirm({ title, content, cancel = "Cancel", choices }) {
  const choice = ([label, work, look]) => {
    const choose = async () => {
      try {
        await work();
      } finally {
        dialog.close();
      }
    };
    return button(label, choose, { class: look });
  };
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", title),
    content,
    h("div.buttons", [[cancel, () => {}], ...choices].map(choice)),
  );
  document.body.append(dialog);
  dialog.showModal();
}

export function field(label, control, hint) {
  control.id = `field-${++fields}`;
  control.setAttribute("aria-describedby", `${control.id}-error`);
  return h(
    "div.field",
    h("label", { for: control.id }, label),
    control,
    h("p.error", { id: `${control.id}-error`, role: "alert" }),
    hint,
  );
}

/** Show a message under a control that `field` wraps, or with "" take it away. */
export function setError(control, message) {
  control.ariaInvalid = message ? "true" : null;
  control.nextElementSibling.textContent = message;
}

export function textInput(attributes) {
  return h("input", {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
  });
}

export function searchBox(label, oninput) {
  const input = textInput({ type: "search", placeholder: label, "aria-label": label, oninput });
  return { input, element: h("div.search", icon("search"), input) };
}

/** Options for a select or a datalist. A chosen value stays on offer, even if it is unknown. */
export function options(values, chosen) {
  const all = new Set(chosen ? [...values, chosen] : values);
  return [...all].map((value) => h("option", { value, selected: value === chosen }, value));
}

export function select(label, anyText, values, chosen, onchange) {
  const any = h("option", { value: "" }, anyText);
  return h("select", { "aria-label": label, onchange }, any, options(values, chosen));
}
