// HullGrams with real pieces: first the scale, then a silhouette at true size.

/** @import {Point} from "./types.js" */
import { button, html, notice, refill, set, svg } from "./dom.js";
import { draftNamed } from "./drafts.js";
import { least } from "./places.js";

const BORDER = 4;
const USUAL_UNIT = 80;

/**
 * @typedef {object} TableData
 * @property {string} name
 * @property {string[]} rules
 * @property {Point[]} piece
 * @property {Point[]} outline
 * @property {[Point[], string][]} laid Each piece of a solution, with its colour.
 * @property {string} next
 * @property {string} sheet
 * @property {number[]} sides
 */

export class Table {
  #unit = html("input", { type: "range", min: 30, max: 300 });
  #side = html("input", { type: "number", value: 25 });
  #piece = html("div", { class: "true-size" });
  #figure = html("div", { class: "true-size" });
  #rules = html("ul");
  #next = html("a", { class: "button primary" }, "Next");
  #sheet = html("a", { class: "button", download: true }, "Sheet of pieces");
  #revealed = "";
  #reveal = button("", () => {
    this.#revealed = this.#revealed === this.data.name ? "" : this.data.name;
    this.draw();
  });

  /** @param {TableData} data */
  constructor(data) {
    this.data = data;
    this.#unit.oninput = () => draftNamed("settings").change({ unit: this.#unit.value }, { group: "unit" });
    this.#side.oninput = () => this.draw();
    const side = html("label", { class: "field number" }, "No pieces? Print some, with a side of this many mm", this.#side);
    this.node = html(
      "div",
      { class: "controls table" },
      html("div", { class: "points" }, html("strong", {}, "Rules"), this.#rules),
      html("label", { class: "field" }, "Lay a piece on the shape below, and slide until it fits exactly", this.#unit),
      this.#piece,
      html("p", { class: "quiet" }, "Lay your pieces so that a rubber band round them makes this shape."),
      this.#figure,
      html("div", { class: "row" }, this.#next, this.#reveal),
      html("div", { class: "row" }, side, this.#sheet),
    );
    new ResizeObserver(() => this.draw()).observe(this.#unit);
  }

  draw() {
    const { name, rules, piece, outline, laid, next, sheet, sides } = this.data;
    const [unit, isRevealed] = [Number(draftNamed("settings").entries.unit ?? USUAL_UNIT), this.#revealed === name];
    const room = this.node.clientWidth - 2 * BORDER;
    this.#unit.value = String(unit);
    this.#reveal.textContent = isRevealed ? "Hide" : "Reveal";
    set(this.#next, { href: next });
    set(this.#side, { min: sides[0], max: sides[1] });
    set(this.#sheet, { href: `${sheet}?${new URLSearchParams({ side: this.#side.value })}` });
    refill(this.#rules, rules, () => rules.map((rule) => html("li", {}, rule)));
    refill(this.#piece, [piece, unit, room], () => drawn("Your piece", piece, [], unit, room));
    const [label, shown] = isRevealed ? [`${name} with its pieces`, laid] : [name, []];
    refill(this.#figure, [label, outline, unit, room], () => drawn(label, outline, shown, unit, room));
  }
}

/**
 * A figure that is too wide is turned to its narrowest. If that is still too wide, it is shrunk, and says so.
 * @param {string} label
 * @param {Point[]} outline
 * @param {[Point[], string][]} laid
 * @param {number} unit Pixels to a side of 1.
 * @param {number} room
 */
function drawn(label, outline, laid, unit, room) {
  /** @type {(ring: Point[], angle: number) => Point[]} */
  const turned = (ring, angle) =>
    ring.map(([y, x]) => [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)]);
  /** @param {number} angle */
  const boxAt = (angle) => {
    const axes = [0, 1].map((k) => turned(outline, angle).map((point) => point[k]));
    return [...axes.map((all) => Math.min(...all)), ...axes.map((all) => Math.max(...all) - Math.min(...all))];
  };
  const upright = outline.map(([y, x], n) => Math.atan2(x - (outline.at(n - 1)?.[1] ?? 0), y - (outline.at(n - 1)?.[0] ?? 0)));
  const angle = boxAt(0)[2] * unit > room ? (least(upright, (each) => boxAt(each)[2]) ?? 0) : 0;
  const [left, top, width, height] = boxAt(angle);
  const scale = room > 0 ? Math.min(unit, room / width) : unit;
  /** @type {(ring: Point[], fill: string, stroke: string) => SVGElement} */
  const polygon = (ring, fill, stroke) => {
    const points = turned(ring, angle).map(([x, y]) => [(x - left) * scale + BORDER, (y - top) * scale + BORDER]);
    return svg("polygon", { points: points.join(" "), fill, stroke, "stroke-width": 2 });
  };
  const size = { width: Math.round(width * scale) + 2 * BORDER, height: Math.round(height * scale) + 2 * BORDER };
  const shapes = [polygon(outline, "currentColor", "none"), ...laid.map(([ring, colour]) => polygon(ring, colour, "#fff"))];
  const warning = notice("unsure", "Shown smaller than your pieces", ["Turn the screen sideways, or use smaller pieces."]);
  return [svg("svg", { ...size, role: "img", "aria-label": label }, ...shapes), ...(scale < unit ? [warning] : [])];
}
