// Building elements. Text only ever becomes text nodes, so nothing in a game can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function formById(id) {
  return /** @type {HTMLFormElement} */ (byId(id));
}

/** @type {(className: string, ...children: (Node | string)[]) => HTMLElement} */
export const span = (className, ...children) => element("span", { className }, ...children);

/** @type {(isCurrent: boolean, onclick: (event: MouseEvent) => void, ...cells: Node[]) => Node} */
export function listItem(isCurrent, onclick, ...cells) {
  const button = element("button", { type: "button", ariaCurrent: String(isCurrent), onclick }, ...cells);
  return element("li", {}, button);
}

/** @type {(label: string, onclick: () => void) => HTMLElement} */
export const link = (label, onclick) => element("button", { type: "button", className: "link", onclick }, label);

/** @type {(content: string | Blob, name: string) => void} */
export function download(content, name) {
  const href = content instanceof Blob ? URL.createObjectURL(content) : content;
  element("a", { href, download: name }).click();
  if (content instanceof Blob) setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * Replaces the children of a list. If the focus was on a button in it, it stays in the list.
 * @param {string} id
 * @param {(Node | string)[]} children
 */
export function fill(id, children) {
  const list = byId(id);
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...children);
  const next = list.querySelector("[aria-current=true]") ?? list.querySelector("button");
  if (hadFocus && next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @type {Record<string, string>} */
export const ROLES = { Q: "queen", R: "rook", B: "bishop", N: "knight", K: "king", P: "pawn" };

/** @param {string} piece Such as `wK`. */
export const pieceName = (piece) => `${piece[0] === "w" ? "white" : "black"} ${ROLES[piece[1]]}`;

/** @param {string} piece */
export function pieceImage(piece) {
  const use = shape("use", { href: `page/pieces.svg#${piece}` });
  return shape("svg", { class: "piece", viewBox: "0 0 100 100", "data-piece": piece }, use);
}
