// Building elements. Strings always become text nodes, so a name can never become markup.

const flat = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export function filled(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "style") Object.assign(element.style, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...flat(children));
  return element;
}

/** `tag` may carry classes, as in "p.faint". */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = filled(document.createElement(name), attributes, children);
  element.classList.add(...classes.filter(Boolean));
  return element;
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const CONTROLS = "button, a, input, select, [tabindex]";
const nameOf = (control) =>
  control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).textContent;

/** The name of the control that has the keyboard, by which `refocus` finds its successor. */
export const focusIn = (parent) =>
  parent.contains(document.activeElement) && nameOf(document.activeElement);

export function refocus(parent, name) {
  if (!name) return;
  const controls = [...parent.querySelectorAll(CONTROLS)];
  controls.find((control) => nameOf(control) === name)?.focus({ preventScroll: true });
}

/** Replaces the children. The keyboard stays on its control, and lists stay scrolled. */
export function fill(parent, ...children) {
  const focused = focusIn(parent);
  const lists = () => [...parent.querySelectorAll(".feed, .scrolls")];
  const scrolled = lists().map((list) => [list.scrollLeft, list.scrollTop]);
  parent.replaceChildren(...flat(children));
  lists().forEach((list, index) => scrolled[index] && list.scrollTo(...scrolled[index]));
  refocus(parent, focused);
  return parent;
}

/** An element that is built again only when what it shows has changed. */
export function part(tag, build, attributes = {}) {
  const element = h(tag, attributes);
  let shown;
  element.show = (...data) => {
    const key = JSON.stringify(data);
    if (key !== shown) fill(element, build(...data));
    shown = key;
    return element;
  };
  return element;
}

export const row = (...children) => h("div.row", {}, children);
export const stack = (...children) => h("div.stack", {}, children);
export const hint = (...children) => h("p.faint", {}, children);
export const warning = (...children) => h("p.warning", {}, children);
export const link = (label, href, kind = "") => h(`a.button.${kind}`, { href }, label);
export const download = (label, href, name = true) =>
  h("a.button", { href, download: name }, label);
export const panel = (title, ...children) =>
  h("section", {}, title && h("h2", {}, title), children);
/** All of a page that has only one thing to say. */
export const lonePanel = (...given) => h("div.narrow", {}, panel(...given));
/** On a phone, the two become one, and what is `foremost` in either comes first. */
export const twoColumns = (left, right, kind = "") =>
  h(`div.columns.${kind}`, {}, stack(left), stack(right));
export const listLine = (text, action) => h("li.row.spread", {}, h("span", {}, text), action);
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
export const percent = (share) => `${100 * share}%`;
/** The style of something at a spot, which is in shares of its parent's width and height. */
export const placedAt = ([x, y]) => ({ left: percent(x), top: percent(y) });

export function folded(title, ...children) {
  const ontoggle = ({ target }) => target.open && target.scrollIntoView({ block: "nearest" });
  return h("details", { ontoggle }, h("summary", {}, title), children);
}

/** An option is a [value, label] pair, or a value that is its own label. */
export function select(options, chosen, attributes = {}) {
  const pairs = options.map((one) => (Array.isArray(one) ? one : [one, one]));
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, pairs.map(option));
}

export function grid(headings, rows, kind = "") {
  const heading = (text) => h("th", { scope: "col" }, text);
  const cell = (text, column) => (column ? h("td", {}, text) : h("th", { scope: "row" }, text));
  const head = h("thead", {}, h("tr", {}, headings.map(heading)));
  const lines = rows.map((cells) => h("tr", {}, cells.map(cell)));
  return h("div.scrolls", {}, h(`table.${kind}`, {}, head, h("tbody", {}, lines)));
}

/** The kind of a grid whose rows begin with these names. On a phone, long ones get a line each. */
export const namedRows = (names) =>
  names.some((name) => /\S{9}|.{16}/u.test(name)) ? "named.long" : "named";

export function save(href, name) {
  h("a", { href, download: name }).click();
}
