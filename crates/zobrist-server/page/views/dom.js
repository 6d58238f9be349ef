// Building elements. Text only ever becomes text nodes, so nothing in a game can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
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

/**
 * @param {string} message
 * @param {"error" | "notice"} kind
 */
export function showError(message, kind = "error") {
  byId("error").classList.toggle("notice", kind === "notice");
  byId("error").textContent = message;
  if (message) byId("entry").scrollIntoView({ block: "nearest" });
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
  const namespace = "http://www.w3.org/2000/svg";
  const image = document.createElementNS(namespace, "svg");
  image.setAttribute("class", "piece");
  image.setAttribute("viewBox", "0 0 100 100");
  image.dataset.piece = piece;
  const use = image.appendChild(document.createElementNS(namespace, "use"));
  use.setAttribute("href", `page/pieces.svg#${piece}`);
  return image;
}
