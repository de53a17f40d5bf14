// Turns a finger or the mouse on the board into the gesture of its tool.

/** @import {Point} from "./types.js" */
/** @import {Board} from "./board.js" */
/** @import {Stroke} from "./gestures.js" */
import { distance } from "./geometry.js";
import { GESTURES } from "./gestures.js";
import { placeAt } from "./places.js";

export class Pointer {
  /** @type {Stroke | undefined} */
  #stroke;
  #last = [0, 0];
  /** @type {unknown} */
  #lastUndo;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /**
   * A tool that types only picks a place, so dragging is left for scrolling.
   * @returns {import("./viewport.js").Handler | undefined}
   */
  get handler() {
    const { tool, types } = this.board;
    return tool && (types ? { down: (/** @type {Point} */ pixel) => void this.#pick(pixel) } : this);
  }

  /** @param {Point} pixel */
  down(pixel) {
    const [{ board }, place] = [this, this.#pick(pixel)];
    [this.#lastUndo, this.#last] = [board.draft.undos.at(-1), pixel];
    this.#stroke = place && board.tool && GESTURES[board.tool.gesture](board, place);
  }

  /** @param {Point} pixel A quick finger skips cells, so the way there is walked in short steps. */
  move(pixel) {
    const [{ board }, last] = [this, this.#last];
    const count = Math.ceil((4 * distance(last, pixel)) / board.mesh.cellSizeAt(board.cursor?.spots[0] ?? [0, 0]));
    this.#last = pixel;
    for (let n = 1; n <= count && this.#stroke; n += 1) {
      const at = [0, 1].map((k) => last[k] + ((pixel[k] - last[k]) * n) / count);
      const place = placeAt(board.places, board.mesh, at, this.#stroke.reach);
      if (!place || place.key === board.cursor?.key) continue;
      this.#stroke.enter?.(place);
      board.moveTo(place);
    }
  }

  up() {
    this.#stroke?.end?.();
    this.#stroke = undefined;
    this.board.redraw();
  }

  /** The first finger of a pinch was not meant to draw. */
  cancel() {
    this.#stroke = undefined;
    if (this.board.draft.undos.at(-1) !== this.#lastUndo) this.board.undo();
  }

  /** @param {Point} pixel */
  #pick(pixel) {
    const { board } = this;
    const place = placeAt(board.places, board.mesh, pixel, 0.75);
    board.usesKeys = false;
    board.viewport.frame.focus({ preventScroll: true });
    board.moveTo(place);
    return place;
  }
}
