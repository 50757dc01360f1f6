// Builds page elements. Strings go in as text, never as markup.

const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export function card(name) {
  const suit = name.at(-1);
  const color = "DH".includes(suit) ? "red" : "black";
  return element("span", `card ${color}`, name.slice(0, -1) + SUITS[suit]);
}

export function fill(id, nodes) {
  document.getElementById(id).replaceChildren(...nodes);
}
