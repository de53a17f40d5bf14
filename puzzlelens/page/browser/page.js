// A whole page, with each board outlined as a link.

/** @import {Figure, MeshData} from "./types.js" */
import { html, refill, svg } from "./dom.js";
import { Mesh } from "./geometry.js";
import { PEN } from "./marks.js";
import { paint } from "./paint.js";
import { Viewport } from "./viewport.js";

/** @typedef {{mesh: MeshData, frame: number[], figures: Figure[], solved: boolean, href: string}} Outlined */
/** @typedef {{picture: string, box: number[], boards: Outlined[]}} PageData */

export class Page {
  #viewport = new Viewport();
  #photo = svg("g", { role: "img", "aria-label": "The page" });
  #boards = svg("g");
  node = html("div", { class: "whole-page" }, this.#viewport.frame);

  /** @param {PageData} data */
  constructor(data) {
    this.data = data;
    this.#viewport.surface.append(this.#photo, this.#boards);
  }

  draw() {
    const { picture, box, boards } = this.data;
    this.#viewport.show(box);
    refill(this.#photo, picture, () => [svg("image", { href: picture, width: box[2], height: box[3] })]);
    refill(this.#boards, boards, () => boards.map((board, index) => outlined(board, index + 1, Math.max(...box) / 48)));
  }
}

/**
 * @param {Outlined} board
 * @param {number} number
 * @param {number} radius Of its badge, in pixels.
 */
function outlined({ mesh: data, frame: [top, left, bottom, right], figures, solved, href }, number, radius) {
  const [mesh, points] = [new Mesh(data), [top, left, top, right, bottom, right, bottom, left]];
  const frame = [
    { outlines: [points], colour: "transparent" },
    { points, closed: true, colour: PEN, width: 0.05, dashes: [0.15, 0.15] },
  ];
  // Beside the corner, since a caption may stand above it.
  const [x, y] = mesh.toPixel([top, left]);
  return svg(
    "a",
    { href, "aria-label": `Board ${number}${solved ? ", solved" : ""}` },
    ...paint([...figures, ...frame], mesh),
    badge(String(number), [Math.max(x - radius * 0.7, radius), y + radius], radius),
  );
}

/**
 * @param {string} text
 * @param {number[]} pixel
 * @param {number} radius
 */
export function badge(text, [x, y], radius) {
  const label = svg("text", { x, y, "font-size": radius * 1.2 }, text);
  return svg("g", { class: "badge" }, svg("circle", { cx: x, cy: y, r: radius }), label);
}
