// Keeping a click on what it was aimed at, while the page changes under the pointer.

/** In milliseconds. A release can go unseen, as when a menu opens. */
const LONGEST_CLICK = 1500;

let ending = Promise.resolve();
let end = () => {};

/**
 * A press takes the focus from a field, whose change asks for new lists. If they were drawn before
 * the release, the browser would drop the click. So drawing waits for this.
 */
export const clickEnded = () => ending;

/**
 * By the second click of a double one, another move has taken the first one's place.
 * @type {(action: () => void) => (event: MouseEvent) => void}
 */
export const onSingleClick = (action) => (event) => {
  if (event.detail <= 1) action();
};

/** @param {PointerEvent} event */
function begin({ target, button }) {
  if (button !== 0 || !(target instanceof Element) || target.closest("select, #board")) return;
  end();
  ending = new Promise((resolve) => {
    end = resolve;
    setTimeout(resolve, LONGEST_CLICK);
  });
}

addEventListener("pointerdown", begin, true);
// The click follows the release at once, and so comes before any timer.
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(end), true);
