// Buttons, forms and dialogs that show a failure instead of swallowing it.

import { patch } from "./api.js";
import { h, row, stack } from "./dom.js";
import { oneTap } from "./taps.js";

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

/** For a checkbox or a list that saves as it changes. If that fails, it shows what is saved. */
export const saving = (action) =>
  attempt(async ({ target }) => {
    try {
      await action(target);
    } catch (error) {
      showSaved(target);
      throw error;
    }
  });

/** A checkbox for one of the host's settings. */
export function settingBox(label, setting, on) {
  const onchange = saving(({ checked }) => patch("settings", { [setting]: checked }));
  return h("label.row", {}, h("input", { type: "checkbox", checked: on, onchange }), label);
}

export function showSaved(control) {
  if (!control.options) control.checked = control.defaultChecked;
  for (const option of control.options ?? []) option.selected = option.defaultSelected;
}

/** The `kind` "once" is for a button that goes, or changes its meaning, when it is pressed. */
export function button(label, action, kind = "", attributes = {}) {
  const run = attempt(action);
  const onclick = (event) => {
    if (event.detail) event.currentTarget.blur(); // or the space bar would press it, and not call
    if (event.currentTarget.matches(".once, dialog .main, dialog .danger")) oneTap(event);
    run(event);
  };
  return h(`button.${kind}`, { type: "button", onclick, ...attributes }, label);
}

/** One of several with this label. A screen reader is told what each is `about`. */
export const buttonFor = (label, about, action, kind = "small.once") =>
  button(label, action, kind, { "aria-label": `${label}: ${about}` });

/** `flip` switches something, and says whether it is on now. */
export function toggleButton(label, flip, kind = "") {
  const pressed = ({ target }) => target.setAttribute("aria-pressed", flip());
  return button(label, pressed, kind, { "aria-pressed": "false" });
}

export function submit(label, kind = "main") {
  const onclick = (event) => event.target.closest("dialog") && oneTap(event);
  return h(`button.${kind}`, { onclick }, label);
}

export function form(action, ...children) {
  const run = attempt(action);
  const onsubmit = (event) => {
    event.preventDefault();
    run(event);
  };
  return h("form", { onsubmit }, children);
}

const isStop = (control) =>
  control.matches(":enabled:not([type=button], details:not([open]) *)") && control.offsetParent;

/** Enter in a field goes to the control that `nextOf` gives. With none, it does as it would. */
export function enterGoesTo(element, nextOf) {
  element.addEventListener("keydown", (event) => {
    const { key, target, isComposing, defaultPrevented } = event;
    if (key !== "Enter" || isComposing || defaultPrevented || !target.matches("input")) return;
    const next = nextOf(target);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
  return element;
}

/** Enter in one of its fields goes on to the next, and in the end to the form's own button. */
export const enterMovesOn = (element) =>
  enterGoesTo(element, (input) => {
    const controls = [...input.form.elements];
    return controls.slice(controls.indexOf(input) + 1).find(isStop) ?? input;
  });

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

/** For what is seldom needed. It closes once something in it is chosen. */
export function menu(...choices) {
  const onclick = () => element.removeAttribute("open");
  const ontoggle = () => element.open && list.scrollIntoView({ block: "nearest" });
  const list = h("div.choices", { onclick }, choices);
  const element = h("details.menu", { ontoggle }, h("summary.button", {}, "More"), list);
  return element;
}

/** Not on a phone, where the keyboard would pop up. */
export function focusFirstField(element) {
  if (matchMedia("(pointer: fine)").matches)
    element.querySelector("input:not([type=checkbox])")?.focus({ preventScroll: true });
}

export function dialog(title, ...children) {
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() });
  const close = button("Close", () => box.close());
  box.append(stack(h("div.row.spread", {}, h("h2", {}, title), close), children));
  document.body.append(box);
  box.showModal();
  return box;
}

/** A form that closes once it is saved. Then `done` is said. */
export function formDialog(title, { save, done }, ...children) {
  const saved = async () => {
    await save();
    box.close();
    if (done) toast(done);
  };
  const box = dialog(title, form(saved, children));
  focusFirstField(box);
}

/** All but the quarrel's, which is every page's, and stays until it is dismissed. */
export const closeDialogs = () =>
  document.querySelectorAll("dialog:not(.quarrel)").forEach((box) => box.close());

/** `done` is said once the action has worked. */
export function askFirst(label, question, action, done) {
  const yes = submit(`Yes, ${label.toLowerCase()}`, "danger");
  formDialog(label, { save: action, done }, h("p", {}, question), row(yes));
}

export const confirmed = (label, ...rest) => button(label, () => askFirst(label, ...rest));
