// Takes the four corners of a board, by taps or by a pointer that the arrow keys move.

/** @import {DraftData, Figure, MeshData, Point} from "./types.js" */
import { button, html, notice, refill, set, svg } from "./dom.js";
import { draftNamed } from "./drafts.js";
import { Mesh, distance } from "./geometry.js";
import { zoomButtons } from "./keypad.js";
import { badge } from "./page.js";
import { paint } from "./paint.js";
import { ARROWS, least } from "./places.js";
import { Viewport } from "./viewport.js";

const CORNERS = ["top left", "top right", "bottom right", "bottom left"];
const UNEVEN = "If the outline is uneven, tap the corners of the smallest rectangle round it.";
const KEYS = "The arrow keys move the pointer, finely with Shift, and Enter taps.";

/** @typedef {{picture: string, box: number[], drafts: DraftData[], grid: {mesh: MeshData, figures: Figure[]} | null}} CornersData */

export class Corners {
  #viewport = new Viewport(() => ({ down: (pixel) => this.#tap(pixel) }));
  #photo = svg("g");
  #over = svg("g");
  #prompt = html("div");
  /** @type {Point | undefined} */
  #pointer;

  /** @param {CornersData} data */
  constructor(data) {
    this.data = data;
    const { frame, surface } = this.#viewport;
    surface.append(this.#photo, this.#over);
    set(frame, { role: "application", "aria-label": "The page", tabindex: 0 }).style.cursor = "crosshair";
    frame.onkeydown = (event) => this.#press(event);
    const again = button("Start over", () => this.#draft.change(Object.fromEntries(CORNERS.map((_, n) => [n, null]))));
    const bar = html("div", { class: "toolbar" }, again, html("div", { class: "icons" }, ...zoomButtons(this.#viewport)));
    this.node = html("div", { class: "controls" }, this.#prompt, frame, bar);
  }

  get #draft() {
    return draftNamed(this.data.drafts[0].id);
  }

  get #taps() {
    return Object.values(this.#draft.entries).map((tap) => tap.split(" ").map(Number));
  }

  draw() {
    const [{ picture, box, grid, drafts }, taps] = [this.data, this.#taps];
    const [headline, line] = CORNERS[taps.length]
      ? [`Tap the board's ${CORNERS[taps.length]} corner`, this.#pointer ? KEYS : UNEVEN]
      : ["Set the size until the lines match", "Tap again to move the nearest corner."];
    const radius = Math.max(...box) / 60 / this.#viewport.zoom;
    this.#viewport.show(box);
    refill(this.#prompt, [headline, line], () => [notice("plain steady", headline, [line])]);
    refill(this.#photo, picture, () => [svg("image", { href: picture, width: box[2], height: box[3] })]);
    this.#over.replaceChildren(
      ...(grid && drafts[0].revision === this.#draft.revision ? paint(grid.figures, new Mesh(grid.mesh)) : []),
      svg(taps.length > 3 ? "polygon" : "polyline", { points: taps.join(" "), class: "thread" }),
      ...taps.map((tap, index) => badge(String(index + 1), tap, radius)),
      ...(this.#pointer ? [badge("+", this.#pointer, radius)] : []),
    );
  }

  /** @param {Point} pixel */
  #tap(pixel) {
    const taps = this.#taps;
    const index = taps.length < CORNERS.length ? taps.length : least([...taps.keys()], (n) => distance(taps[n], pixel));
    this.#draft.change({ [index ?? 0]: pixel.map((n) => n.toFixed(1)).join(" ") });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [{ box }, way] = [this.data, ARROWS[event.key]];
    if (!way && event.key !== "Enter") return;
    event.preventDefault();
    const [x, y] = this.#pointer ?? [box[2] / 2, box[3] / 2];
    const step = Math.max(...box) / (event.shiftKey ? 500 : 50);
    this.#pointer = way ? [x + way[1] * step, y + way[0] * step] : [x, y];
    this.#viewport.reveal(this.#pointer);
    if (way) this.draw();
    else this.#tap(this.#pointer);
  }
}
