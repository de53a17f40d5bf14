// Draws a board, layer over layer. A layer is painted again only when what it shows has changed.

/** @import {Figure, Place} from "./types.js" */
/** @import {Board} from "./board.js" */
import { refill, set, svg } from "./dom.js";
import { cellsIn, centreOf, outlineAt, sideBetween } from "./geometry.js";
import { PEN, cursorFigures, groupFigures, inkFigures, markFigures, patchFigures } from "./marks.js";
import { paint } from "./paint.js";

const NAMES = ["ground", "numbers", "patches", "ink", "marks", "figures", "reply", "cursor", "sheet"];

export class Layers {
  #groups = Object.fromEntries(NAMES.map((name) => [name, svg("g", { class: `${name}-layer` })]));
  /** @type {Map<string, SVGElement>} One for each entry, as there may be thousands. */
  #marks = new Map();
  #marksScene = "";

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    board.viewport.surface.append(...Object.values(this.#groups));
  }

  draw() {
    const { board } = this;
    const { data, scene, mesh } = board;
    const sceneName = JSON.stringify([scene.picture, scene.mesh?.points[0]]);
    /** @type {(name: string, figures: Figure[]) => void} */
    const layer = (name, figures) => refill(this.#groups[name], [sceneName, figures], () => paint(figures, mesh));
    board.viewport.show(scene.box);
    if (scene.picture) {
      const image = () => [svg("image", { href: scene.picture, width: scene.box[2], height: scene.box[3] })];
      refill(this.#groups.ground, scene.picture, image);
    } else layer("ground", scene.figures ?? []);
    layer("numbers", data.numbers);
    layer("patches", this.#patches());
    layer("ink", (!board.showsPhoto && data.ink) || []);
    layer("sheet", board.sheet?.figures ?? []);
    layer("figures", (board.showsSecond && data.second) || data.figures);
    set(this.#groups.figures, { opacity: data.solved ? Number(board.settings.entries.opacity ?? 100) / 100 : 1 });
    layer("reply", board.reply?.figures ?? []);
    layer("cursor", this.#cursor());
    if (data.questions) this.#drawMarks(sceneName);
  }

  /** @param {string} sceneName */
  #drawMarks(sceneName) {
    const { data, draft, mesh, sheet } = this.board;
    /** @param {string} key */
    const isHidden = (key) => key.startsWith("unsure") || (key.startsWith("note") && key.replace("note", "write") in draft.entries);
    const shown = Object.entries(draft.entries).filter(([key]) => !isHidden(key));
    const wanted = new Map(shown.map((entry) => [entry.join("="), entry]));
    for (const [name, node] of this.#marks) {
      if (wanted.has(name) && sceneName === this.#marksScene) continue;
      node.remove();
      this.#marks.delete(name);
    }
    this.#marksScene = sceneName;
    for (const [name, [key, value]] of wanted) {
      if (this.#marks.has(name)) continue;
      const figures = sheet?.isInked(key) ? inkFigures(data, key) : markFigures(data, key, value);
      const node = svg("g", { "data-mark": name }, ...paint(figures, mesh));
      this.#marks.set(name, this.#groups.marks.appendChild(node));
    }
  }

  /** On the photo every correction is shown, and on the clean board those that are still on their way. */
  #patches() {
    const { board } = this;
    if (!board.data.editing) return [];
    /** @param {Place} place */
    const drawn = (place) => (board.showsPhoto ? (board.data.originals[place.key] ?? place.value) : place.value);
    const patches = (board.data.tools ?? []).flatMap((tool) =>
      (tool.places ?? [])
        .filter((place) => board.valueAt(place) !== drawn(place))
        .flatMap((place) => patchFigures(board.data, tool, place, board.valueAt(place))),
    );
    const groups = board.tool?.gesture === "group" ? board.places : [];
    return [...patches, ...groupFigures(board.data, groups.map((place) => [place, board.valueAt(place)]))];
  }

  /** @returns {Figure[]} */
  #cursor() {
    const { cursor, pen, tool, types, usesKeys, data } = this.board;
    const dot = pen ? [{ outlines: [[...centreOf(data.tiling, pen), 0.3]], colour: PEN, opacity: 0.35 }] : [];
    if (!cursor || !(types || usesKeys || tool?.gesture === "group")) return dot;
    if (cursor.key.startsWith("wall") && tool?.small) {
      return [{ points: sideBetween(data.tiling, cellsIn(cursor.key)), colour: PEN, width: 0.3, opacity: 0.35 }];
    }
    const outlines = cursor.spots.map((spot) => (tool?.small ? [...spot, 0.27] : outlineAt(data.tiling, spot, 0.03)));
    return [...dot, ...cursorFigures(outlines)];
  }
}
