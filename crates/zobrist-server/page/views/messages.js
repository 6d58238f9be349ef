// The two messages above the moves. An error lasts until the view changes, and a notice until it is closed or replaced.

import { byId, element, link } from "./dom.js";

/** @type {(id: string, text: string, ...more: (Node | string)[]) => void} */
function show(id, text, ...more) {
  const onclick = () => byId(id).replaceChildren();
  const close = element("button", { className: "close", ariaLabel: "Close the message", onclick });
  if (byId(id).firstChild?.textContent === text && id === "error") return;
  byId(id).replaceChildren(element("p", {}, text), ...more, close);
  byId(id).scrollIntoView({ block: "nearest" });
}

/** @param {unknown} [error] Without one, the message goes. */
export function showError(error) {
  if (!(error instanceof Error)) return byId("error").replaceChildren();
  show("error", error.message, "excerpt" in error && error.excerpt ? element("pre", {}, `${error.excerpt}`) : "");
}

/** @type {(text: string, undo?: () => void) => void} */
export function showNotice(text, undo) {
  const takeBack = () => {
    byId("notice").replaceChildren();
    undo?.();
  };
  show("notice", text, undo ? link("Undo", takeBack) : "");
}
