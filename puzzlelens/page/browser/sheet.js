// What was read from a photo of a person's work: how it is shown, and the taps that correct it.

/** @import {Cell, Changes, Doubt, Figure, Place, SheetData} from "./types.js" */
/** @import {Board} from "./board.js" */
import { draftNamed, inDraft } from "./drafts.js";
import { cellsIn, centreOf, keyOf, outlineAt } from "./geometry.js";
import { PEN, PENCIL, cursorFigures, tagFigures } from "./marks.js";
import { label } from "./paint.js";

const EMPTY = ".";
const AMBER = "#e08a00";

/** @typedef {{label: string, changes: Changes}} Choice */

export class Sheet {
  /**
   * @param {Board} board
   * @param {SheetData} data
   */
  constructor(board, data) {
    this.board = board;
    this.data = data;
  }

  /** @returns {Doubt[]} Those whose marks have been neither confirmed nor changed. */
  get doubts() {
    const { entries } = this.board.draft;
    /** @param {Changes} changes */
    const holds = (changes) => Object.entries(changes).every(([key, value]) => (entries[key] ?? null) === value);
    return this.data.doubts.filter(({ key, readings }) => key in entries && holds(readings[0].changes));
  }

  /** @returns {Cell[]} What is asked about. A tap with a tool that draws selects nothing, so doubts come in turn. */
  get subject() {
    const { cursor, types } = this.board;
    return cellsIn((types ? cursor : this.doubts[0])?.key ?? "");
  }

  /** @returns {{caption: string, choices: Choice[]}} */
  get question() {
    const cells = this.subject;
    const [name, pen] = [cells.join(" "), keyOf("write", ...cells)];
    const [printed, written, likely] = [this.#printAt(name), this.board.draft.entries[pen], this.#likelyPrint(name)];
    /** @type {(label: string, changes: Changes) => Choice} */
    const choice = (label, changes) => ({ label, changes: { ...this.settling(cells), ...changes } });
    /** @type {(clue: string, writing: string | null) => Changes} */
    const holding = (clue, writing) => ({ [inDraft(this.data.clues, this.data.prints[name].key)]: clue, [pen]: writing });
    const doubt = this.#doubtAt(cells);
    if (printed !== EMPTY || (likely.length && !written && !doubt)) {
      const choices = likely.map((token) => choice(token === EMPTY ? "Nothing" : token, holding(token, null)));
      if (this.data.movable.includes(printed)) choices.push(choice("It is my entry", holding(EMPTY, printed)));
      return { caption: likely.length ? "Unsure what is printed here" : `Printed ${printed}`, choices };
    }
    const readings = doubt?.readings ?? (likely.length ? [{ label: written, changes: {} }] : []);
    const choices = readings.map(({ label, changes }) => choice(label, changes));
    if (this.data.movable.includes(written)) choices.push(choice("It is printed", holding(written, null)));
    const plain = written ? `Your ${written}` : "No entry";
    return { caption: readings.length ? "Unsure of your mark. Which is it?" : plain, choices };
  }

  /**
   * @param {Cell[]} cells
   * @returns {Changes} Whoever says what they wrote in a place has also said that no print is there.
   */
  settling(cells) {
    const name = cells.join(" ");
    const noPrint = this.#likelyPrint(name).length && { [inDraft(this.data.clues, this.data.prints[name].key)]: EMPTY };
    return { [keyOf("unsure", ...cells)]: null, ...(noPrint || {}) };
  }

  /** @param {Place} place */
  isUnsure({ key }) {
    const cells = cellsIn(key);
    return Boolean(this.#doubtAt(cells) || this.#likelyPrint(cells.join(" ")).length);
  }

  /** The doubt after the cursor's, round and round. */
  nextDoubt() {
    const { board } = this;
    const start = board.places.findIndex((place) => place === board.cursor) + 1;
    const onward = [...board.places.slice(start), ...board.places.slice(0, start - 1)];
    return onward.find((place) => this.isUnsure(place));
  }

  /** @param {string} key Whether this entry is writing that the photo shows too, and so must not cover. */
  isInked(key) {
    const [word, cell] = key.split(" ");
    return word === "write" && this.board.showsPhoto && this.data.inked.includes(cell);
  }

  /** @returns {Figure[]} Tags for what the photo is taken to show, and a flag at each doubt. */
  get figures() {
    const { data, draft, showsPhoto } = this.board;
    const { tiling } = data;
    const corrected = draftNamed(this.data.clues).entries;
    const prints = Object.entries(showsPhoto ? this.data.prints : {}).flatMap(([name, { key, spots }]) => {
      const token = this.#printAt(name);
      return key in corrected && this.data.movable.includes(token) ? tagFigures(spots[0], token, PENCIL) : [];
    });
    const writing = Object.entries(draft.entries).flatMap(([key, text]) =>
      this.isInked(key) ? tagFigures(centreOf(tiling, cellsIn(key)[0]), text, PEN) : [],
    );
    const flags = this.doubts.flatMap(({ key }) => {
      const centres = cellsIn(key).map((cell) => centreOf(tiling, cell));
      const [y, x] = [0, 1].map((k) => (centres[0][k] + centres[centres.length - 1][k]) / 2);
      const [badge, ring] = centres.length > 1 ? [[y - 0.3, x + 0.3], [y, x, 0.3]] : [[y - 0.36, x + 0.36], outlineAt(tiling, [y, x], 0.05)];
      return [
        { points: ring, closed: true, colour: AMBER, width: 0.06, dashes: [0.12, 0.12] },
        { outlines: [[...badge, 0.19]], colour: AMBER },
        { ...label(badge, "?", "#fff", 0.22), bold: true, halo: null },
      ];
    });
    const [asked] = this.board.types ? [] : this.subject;
    const cursor = asked ? cursorFigures(this.subject.map((cell) => outlineAt(tiling, centreOf(tiling, cell), 0.03))) : [];
    return [...cursor, ...prints, ...writing, ...flags];
  }

  /** @param {Cell[]} cells */
  #doubtAt(cells) {
    const key = keyOf("unsure", ...cells);
    return this.doubts.find((doubt) => doubt.key === key);
  }

  /** @param {string} name Of a cell. The ways in which its print was read, until one is chosen. */
  #likelyPrint(name) {
    const place = this.data.prints[name];
    return place && !(place.key in draftNamed(this.data.clues).entries) ? [...new Set(place.likely)] : [];
  }

  /** @param {string} name Of a cell. Its token, with any correction that the server has yet to see. */
  #printAt(name) {
    const place = this.data.prints[name];
    if (!place) return EMPTY;
    return draftNamed(this.data.clues).entries[place.key] ?? this.board.data.originals[place.key] ?? place.value;
  }
}
