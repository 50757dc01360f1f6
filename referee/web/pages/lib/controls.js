// Buttons, forms and dialogs that show a failure instead of swallowing it.

import { h, row } from "./dom.js";

const TOAST_MS = 7000;

export function toast(text, kind = "", ...actions) {
  document.querySelector(".toast")?.remove();
  const note = h(`div.toast.${kind}`, { role: kind ? "alert" : "status" }, text, actions);
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** A handler that can't be started twice at once. */
export function attempt(action) {
  let busy = false;
  return async (event) => {
    const control = event?.currentTarget;
    if (busy) return;
    busy = true;
    control?.setAttribute?.("aria-busy", "true");
    document.querySelector(".toast.bad")?.remove();
    try {
      await action(event);
    } catch (error) {
      toast(error.message, "bad");
    }
    busy = false;
    control?.removeAttribute?.("aria-busy");
  };
}

export function button(label, action, kind = "", attributes = {}) {
  const run = attempt(action);
  const onclick = (event) => {
    if (event.detail) event.currentTarget.blur(); // or the space bar would press it, and not call
    run(event);
  };
  return h(`button.${kind}`, { type: "button", onclick, ...attributes }, label);
}

export const submit = (label) => h("button.main", {}, label);

export function form(action, ...children) {
  const run = attempt(action);
  const onsubmit = (event) => {
    event.preventDefault();
    run(event);
  };
  return h("form", { onsubmit }, children);
}

export function fileButton(label, accept, action, name = label) {
  const onchange = attempt(async () => {
    const [file] = input.files;
    if (file) await action(file).finally(() => (input.value = ""));
  });
  const input = h("input.unseen", { type: "file", accept, onchange, "aria-label": name });
  return h("label.button", {}, label, input);
}

export function number(value, attributes = {}) {
  const onfocus = (event) => event.target.select();
  return h("input", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    value,
    onfocus,
    ...attributes,
  });
}

/** `build` gets a function that closes the dialog. */
export function dialog(title, build) {
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() });
  const close = () => box.close();
  const heading = h("div.row.spread", {}, h("h2", {}, title), button("Close", close));
  box.append(h("div.stack", {}, heading, build(close)));
  document.body.append(box);
  box.showModal();
  return box;
}

export function confirmed(label, question, action, kind = "") {
  const ask = (close) => [
    h("p", {}, question),
    row(button(`Yes, ${label.toLowerCase()}`, () => action().then(close), "danger")),
  ];
  return button(label, () => dialog(label, ask), kind);
}
