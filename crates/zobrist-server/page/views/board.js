// A board to play on by click, drag or keyboard. It offers only the moves that it is given.

import { element, pieceImage, pieceName } from "./dom.js";
import { promotionDialog } from "./promotion.js";

/** @import { BoardState, LegalMove } from "../api/types.js" */

/** In reading order, seen from White's side. */
const SQUARES = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));
/** A place in a pocket is a square too, named after its piece. */
const IN_HAND = [..."wb"].flatMap((color) => [..."PNBRQ"].map((role) => color + role));
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  #root;
  #pockets;
  #cells = [...SQUARES, ...IN_HAND].map((_, index) => this.#createCell(index));
  /** The square of each cell. */
  #squares = [...SQUARES, ...IN_HAND];
  /** @type {BoardState | undefined} */
  #position;
  /** @type {((uci: string) => void) | undefined} */
  #onMove;
  #isCurrent = () => true;
  /** @type {string[]} The squares that were picked while the position was awaited. */
  #early = [];
  /** The square of such a press, until its release. */
  #pressedEarly = "";
  #selected = "";
  /** @type {{ piece: SVGElement, wasSelected: boolean } | undefined} */
  #drag;
  /** @type {{ dialog: Element, opener: Element | null } | undefined} */
  #promotion;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} pockets
   */
  constructor(root, pockets) {
    this.#root = root;
    this.#pockets = pockets;
    root.append(...this.#cells.slice(0, SQUARES.length));
    pockets.append(...this.#cells.slice(SQUARES.length));
    root.onpointermove = (event) => this.#follow(event);
    root.onpointerup = (event) => this.#release(event);
    root.onpointercancel = () => this.#putBack();
    root.onkeydown = (event) => {
      if (event.key === "Escape") this.#putBack();
    };
  }

  /**
   * @param {BoardState} position
   * @param {boolean} isFlipped
   * @param {(uci: string) => void} onMove
   * @param {() => boolean} isCurrent Whether the page still wants this position.
   */
  show(position, isFlipped, onMove, isCurrent) {
    const squares = [...(isFlipped ? SQUARES.toReversed() : SQUARES), ...IN_HAND];
    // A move that has been begun outlasts a change elsewhere on the page.
    const isSame = position === this.#position && squares[0] === this.#squares[0];
    [this.#position, this.#squares, this.#onMove, this.#isCurrent] = [position, squares, onMove, isCurrent];
    this.#pockets.hidden = !position.pockets;
    if (!isSame) this.#putBack();
    while (this.#early.length > 0 && isCurrent()) this.#choose(this.#early.shift() ?? "");
  }

  forgetEarlyMoves() {
    this.#early = [];
  }

  /** @param {number} index */
  #createCell(index) {
    const isInHand = index >= SQUARES.length;
    const isDark = !isInHand && (index + Math.floor(index / 8)) % 2 === 1;
    return element("button", {
      className: isDark ? "square dark" : "square",
      tabIndex: index === 52 || isInHand ? 0 : -1,
      onpointerdown: (event) => this.#press(event, index),
      // With the focus on the board, the arrow keys would no longer step through the line.
      onmousedown: (event) => event.preventDefault(),
      onclick: (event) => {
        const [square, isFromKeyboard] = [this.#squares[index], event.detail === 0];
        if (isFromKeyboard || (this.#isCurrent() && this.#movesTo(square).length > 0)) this.#choose(square);
      },
      onkeydown: (event) => void (isInHand || this.#moveFocus(event, index)),
    });
  }

  /** Gives up any move that has been begun. */
  #putBack() {
    this.#drag = undefined;
    this.#closePromotion();
    for (const cell of this.#cells) cell.querySelector("svg")?.style.removeProperty("translate");
    this.#select("");
  }

  /** @param {string} selected */
  #select(selected) {
    this.#selected = selected;
    if (!this.#position) return;
    const { pieces, pockets, lastMove, check } = this.#position;
    const targets = this.#movesFrom(selected).flatMap((move) => move.targets);
    this.#cells.forEach((cell, index) => {
      const square = this.#squares[index];
      const piece = index < SQUARES.length ? pieces[square] : pockets ? square : undefined;
      if (cell.querySelector("svg")?.dataset.piece !== piece) {
        cell.replaceChildren(piece ? pieceImage(piece) : "");
      }
      cell.dataset.square = square;
      if (index < SQUARES.length) {
        cell.dataset.file = index >= 56 ? square[0] : "";
        cell.dataset.rank = index % 8 === 0 ? square[1] : "";
        cell.ariaLabel = piece ? `${square}, ${pieceName(piece)}` : square;
      } else {
        cell.dataset.count = String(pockets?.[square] ?? 0);
        cell.ariaLabel = `${pieceName(square)}, ${cell.dataset.count} in hand`;
        cell.disabled = !pockets?.[square];
      }
      cell.ariaPressed = square === selected ? "true" : null;
      cell.classList.toggle("movable", this.#movesFrom(square).length > 0);
      cell.classList.toggle("selected", square === selected);
      cell.classList.toggle("target", targets.includes(square));
      cell.classList.toggle("moved", lastMove?.includes(square) ?? false);
      cell.classList.toggle("check", square === check);
    });
  }

  /** @param {string} square */
  #movesFrom(square) {
    return this.#position?.legalMoves.filter((move) => move.from === square) ?? [];
  }

  /** @param {string} square */
  #movesTo(square) {
    return this.#movesFrom(this.#selected).filter((move) => move.targets.includes(square));
  }

  /**
   * Moves the selected piece to a square, or else selects the piece on it.
   * @param {string} square
   */
  #choose(square) {
    if (!this.#isCurrent()) return void this.#early.push(square);
    const moves = this.#movesTo(square);
    if (moves.length > 1) this.#askPromotion(moves);
    else if (moves.length === 1) this.#onMove?.(moves[0].uci);
    else this.#select(this.#movesFrom(square).length > 0 ? square : "");
  }

  /** @type {(event: PointerEvent, index: number) => void} */
  #press(event, index) {
    if (event.button !== 0) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const square = this.#squares[index];
    this.#pressedEarly = this.#isCurrent() ? "" : square;
    if (this.#pressedEarly) {
      this.#root.setPointerCapture(event.pointerId);
      return this.#choose(square);
    }
    // A move waits for the click, which would otherwise land on a choice of promotion.
    if (this.#movesTo(square).length > 0) return;
    const wasSelected = square === this.#selected;
    this.#choose(square);
    const piece = this.#cells[index].querySelector("svg");
    if (piece && square === this.#selected) {
      this.#drag = { piece, wasSelected };
      this.#root.setPointerCapture(event.pointerId);
    }
  }

  /** @param {PointerEvent} event */
  #follow({ clientX, clientY }) {
    const home = this.#drag?.piece.parentElement?.getBoundingClientRect();
    if (!this.#drag || !home) return;
    const [x, y] = [clientX - home.x - home.width / 2, clientY - home.y - home.height / 2];
    this.#drag.piece.style.translate = `${x}px ${y}px`;
  }

  /** @param {PointerEvent} event */
  #release({ clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    const square = (under instanceof HTMLElement && under.dataset.square) || "";
    if (this.#pressedEarly && this.#pressedEarly !== square) this.#choose(square);
    this.#pressedEarly = "";
    if (!this.#drag) return;
    const { piece, wasSelected } = this.#drag;
    this.#drag = undefined;
    if (this.#movesTo(square).length > 0) this.#choose(square);
    else if (square === this.#selected && !wasSelected) piece.style.translate = "";
    else this.#putBack();
  }

  /** @type {(event: KeyboardEvent, index: number) => void} */
  #moveFocus(event, index) {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    const onBoard = (/** @type {number} */ place) => Math.max(0, Math.min(7, place));
    const [column, row] = [(index % 8) + arrow[0], Math.floor(index / 8) + arrow[1]].map(onBoard);
    const next = this.#cells[8 * row + column];
    this.#cells.slice(0, SQUARES.length).forEach((cell) => (cell.tabIndex = cell === next ? 0 : -1));
    next.focus();
  }

  /** @param {LegalMove[]} moves */
  #askPromotion(moves) {
    const dialog = promotionDialog(moves, (uci) => this.#onMove?.(uci), () => this.#putBack());
    this.#closePromotion();
    this.#promotion = { dialog, opener: document.activeElement };
    this.#root.append(dialog);
    dialog.querySelector("button")?.focus();
  }

  #closePromotion() {
    this.#promotion?.dialog.remove();
    if (this.#promotion?.opener instanceof HTMLElement) this.#promotion.opener.focus();
    this.#promotion = undefined;
  }
}
