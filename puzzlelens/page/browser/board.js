// One view of one board: its tool, cursor and pen, and the keyboard that works them.

/** @import {BoardData, Cell, Changes, Place, Tool} from "./types.js" */
import { set } from "./dom.js";
import { draftNamed, news } from "./drafts.js";
import { Mesh, cellsIn } from "./geometry.js";
import { GESTURES } from "./gestures.js";
import { ARROWS, placeAt, placeTowards, placesOf } from "./places.js";
import { Pointer } from "./pointer.js";
import { Sheet } from "./sheet.js";
import { Typist } from "./typing.js";
import { Viewport } from "./viewport.js";

/** A cell holds only one of these at a time. */
const RIVALS = ["write", "shade", "cross"];

export class Board {
  toolName = "";
  /** @type {Place[]} */
  places = [];
  /** @type {Place | undefined} */
  cursor;
  /** @type {Cell | undefined} Where a line or a word goes on from. */
  pen;
  /** @type {string | undefined} */
  colour;
  showsSecond = false;
  usesKeys = false;
  typist = new Typist(this);
  pointer = new Pointer(this);
  viewport = new Viewport(() => this.pointer.handler);
  /** @type {Set<string>} */
  #cells = new Set();

  /** @param {BoardData} data */
  constructor(data) {
    this.data = data;
  }

  /** @param {BoardData} data */
  update(data) {
    this.data = data;
    this.#cells = new Set(data.cells?.map(String));
    this.#takePlaces();
    const role = this.tool ? { role: "application", tabindex: 0 } : { role: "img", tabindex: null };
    set(this.viewport.frame, { ...role, "aria-label": data.solved ? "Solution" : "Board" });
  }

  get draft() {
    return draftNamed(this.data.drafts[0].id);
  }

  get sheet() {
    return this.data.sheet && new Sheet(this, this.data.sheet);
  }

  get settings() {
    return draftNamed("settings");
  }

  /** @returns {Tool | undefined} */
  get tool() {
    return this.data.tools?.find((tool) => tool.name === this.toolName) ?? this.data.tools?.[0];
  }

  get keypad() {
    return this.tool?.keypads[this.cursor?.keypad ?? 0];
  }

  get types() {
    return this.tool?.gesture === "type" || this.tool?.gesture === "note";
  }

  /** What a tool that fills cells with colours fills them with. */
  get paint() {
    return this.types ? undefined : this.keypad && (this.colour ?? this.keypad.tokens[0]);
  }

  /** Clues are corrected on the clean board, and all else is shown on the photo, until the visitor says. */
  get startsClean() {
    return Boolean(this.data.editing && this.tool);
  }

  get showsPhoto() {
    const { entries } = this.settings;
    if (this.data.photoOnly) return true;
    return Boolean(this.data.photo) && (this.startsClean ? "edit-on-photo" in entries : !("clean" in entries));
  }

  get scene() {
    return (this.showsPhoto && this.data.photo) || this.data.clean;
  }

  get mesh() {
    return new Mesh(this.scene.mesh);
  }

  /** The server's reply, unless it is about work that has changed since. */
  get reply() {
    const isStale = this.data.questions && this.data.drafts[0].revision !== this.draft.revision;
    return isStale ? null : this.data.reply;
  }

  /** @param {Cell} cell */
  hasCell(cell) {
    return this.#cells.has(String(cell));
  }

  /** @param {{key: string, value: string}} place */
  valueAt({ key, value }) {
    const isWork = Boolean(this.data.questions);
    return this.draft.entries[key] ?? (isWork ? "" : (this.data.originals[key] ?? value));
  }

  /**
   * @param {Place} place
   * @param {string | null} value
   * @param {unknown} [group]
   */
  fill({ key }, value, group) {
    const [word, cell] = key.split(" ");
    /** @type {Changes} */
    const changes = {};
    if (value && RIVALS.includes(word)) for (const rival of RIVALS) changes[`${rival} ${cell}`] = null;
    if (!value && word === "write" && !(key in this.draft.entries)) changes[`note ${cell}`] = changes[`cross ${cell}`] = null;
    const settled = word === "note" ? {} : this.sheet?.settling(cellsIn(key));
    this.draft.change({ ...changes, ...settled, [key]: value ?? (this.data.editing ? "." : null) }, { group });
  }

  /** @param {string} name */
  useTool(name) {
    [this.toolName, this.pen] = [name, undefined];
    this.#takePlaces();
    this.typist.reset();
    this.redraw();
  }

  /** @param {Place | undefined} place */
  moveTo(place) {
    if (!place) return;
    this.cursor = place;
    this.typist.reset();
    if (this.usesKeys) this.viewport.reveal(this.mesh.toPixel(place.spots[0]));
    this.redraw();
  }

  /** @param {number} count Places on in reading order. */
  step(count) {
    this.moveTo(this.places[this.places.findIndex((place) => place === this.cursor) + count] ?? this.cursor);
  }

  /** @param {boolean} isRedo */
  undo(isRedo = false) {
    this.pen = undefined;
    this.typist.reset();
    if (isRedo) this.draft.redo();
    else this.draft.undo();
  }

  redraw() {
    news.dispatchEvent(new Event("redraw"));
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it was one of the board's keys.
   */
  press({ key, shiftKey }) {
    const { cursor, tool, typist } = this;
    if (!cursor || !tool) return false;
    this.usesKeys = true;
    if (key in ARROWS) {
      const next = placeTowards(this.places, cursor, ARROWS[key]);
      if (next && shiftKey && !this.types) this.#drag(cursor, next);
      this.moveTo(next ?? cursor);
    } else if (key === "Home") this.moveTo(this.places[0]);
    else if (key === "Escape") this.useTool(tool.name);
    else if (key === "Backspace" || key === "Delete") typist.erase(key === "Backspace");
    else if (!this.types && (key === "Enter" || key === " ")) this.#drag(cursor);
    else if (key === "Enter") typist.next();
    else if (this.types && [...key].length === 1) typist.type(key);
    else return false;
    return true;
  }

  /**
   * @param {Place} from
   * @param {Place} [to]
   */
  #drag(from, to) {
    const isFilling = to && this.tool?.gesture === "fill";
    if (isFilling) for (const place of [from, to]) this.fill(place, this.paint ?? "1");
    const stroke = isFilling ? undefined : GESTURES[this.tool?.gesture ?? ""](this, from);
    if (to) stroke?.enter?.(to);
    stroke?.end?.();
    this.redraw();
  }

  /** The cursor stays at its key, or else where it is on the paper. */
  #takePlaces() {
    const before = this.cursor;
    this.places = this.tool ? placesOf(this.tool, this.data) : [];
    this.cursor =
      this.places.find((place) => place.key === before?.key) ??
      (before && placeAt(this.places, new Mesh(), before.spots[0].toReversed(), 0.8)) ??
      this.places.find((place) => place.likely || this.sheet?.isUnsure(place)) ??
      this.places[0];
  }
}
