// What keys do at the cursor, whether they are the keyboard's or the keypad's.

/** @import {Key, Keypad, Place} from "./types.js" */
/** @import {Board} from "./board.js" */

const EMPTY = ".";

/**
 * The token that a text begins to spell, and whether it can spell no other.
 * @param {Keypad} keypad
 * @param {string} text
 */
function spelt(keypad, text) {
  if (keypad.free) return keypad.keys.some((key) => key.type === text.at(-1)) && { token: text, isWhole: false };
  const [first, ...others] = keypad.tokens
    .filter((token) => token.toLowerCase().startsWith(text))
    .sort((a, b) => a.length - b.length);
  if (first) return { token: first, isWhole: !others.length && first.length === text.length };
  return Boolean(keypad.letters) && /^\p{L}$/u.test(text) && { token: text.toUpperCase(), isWhole: true };
}

export class Typist {
  /** What has been typed of the last token. */
  #text = "";
  /** Whether a stack is being added to. The first key at a place replaces what it holds. */
  #isAdding = false;
  #visit = {};
  /** Whether the cursor has just moved on by itself, so that a space after the token need not. */
  #hasMovedOn = false;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** When the cursor moves. */
  reset() {
    [this.#text, this.#isAdding, this.#visit, this.#hasMovedOn] = ["", false, {}, false];
  }

  /** @param {Key} key */
  press({ put, type, form }) {
    const tokens = this.#tokens();
    const number = tokens.at(-1)?.match(/\d+/)?.[0];
    if (type) return this.type(type, false);
    if (put) this.#put(put, true, false);
    if (form && number) {
      const formed = form.replace("{}", number);
      this.#write([...tokens.slice(0, -1), tokens.at(-1) === formed ? number : formed]);
      [this.#text, this.#isAdding] = ["", true];
    }
  }

  /**
   * @param {string} character
   * @param {boolean} movesOn The keypad's keys do not, so that a double tap fills one place only.
   */
  type(character, movesOn = true) {
    const { keypad } = this.board;
    if (!keypad) return;
    if (character === " " || character === ",") return keypad.stacked ? this.#nextInStack() : this.next();
    const own = keypad.spellings[character.toLowerCase()] ?? character.toLowerCase();
    const goesOn = this.#text && this.board.tool?.gesture !== "note" && spelt(keypad, this.#text + own);
    const found = goesOn || spelt(keypad, own);
    if (!found && (own === EMPTY || own === "0")) return this.#put(EMPTY, true, movesOn);
    if (!found) return;
    const before = keypad.stacked && this.#isAdding ? this.#tokens() : [];
    this.#text = goesOn ? this.#text + own : own;
    this.#isAdding = true;
    if (keypad.stacked) this.#write([...(goesOn ? before.slice(0, -1) : before), found.token]);
    else this.#put(found.token, found.isWhole, movesOn);
  }

  /** Where clues are typed one after another, Backspace in an empty place goes back to the last. */
  erase(goesBack = false) {
    const { board } = this;
    if (goesBack && board.data.editing && !this.#tokens().length) board.step(-1);
    this.#write(board.keypad?.stacked && goesBack ? this.#tokens().slice(0, -1) : []);
    [this.#text, this.#isAdding, this.#visit] = ["", true, {}];
  }

  next() {
    this.board.step(this.#hasMovedOn ? 0 : 1);
  }

  #nextInStack() {
    [this.#text, this.#isAdding] = ["", true];
  }

  #tokens() {
    const value = this.board.cursor ? this.board.valueAt(this.board.cursor) : "";
    return value.split(" ").filter((token) => token && token !== EMPTY);
  }

  /**
   * @param {string} token
   * @param {boolean} isWhole
   * @param {boolean} movesOn
   */
  #put(token, isWhole, movesOn) {
    const [{ tool, keypad, data }, held] = [this.board, this.#tokens()];
    if (token === EMPTY) this.#write([]);
    else if (tool?.gesture !== "note") this.#write([token]);
    else this.#write((keypad?.tokens ?? []).filter((each) => held.includes(each) !== (each === token)));
    if (isWhole || tool?.gesture === "note") this.reset();
    if (!isWhole || !movesOn || !data.editing) return;
    this.board.step(1);
    this.#hasMovedOn = true;
  }

  /** @param {string[]} tokens */
  #write(tokens) {
    /** @type {Place | undefined} */
    const place = this.board.cursor;
    this.#hasMovedOn = false;
    if (place && !place.barred) this.board.fill(place, tokens.join(" ") || null, this.#visit);
  }
}
