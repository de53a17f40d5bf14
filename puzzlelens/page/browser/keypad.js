// The tools and keys under the board, and the print at the cursor.

/** @import {Key, Point} from "./types.js" */
/** @import {Board} from "./board.js" */
/** @import {Sheet} from "./sheet.js" */
import { button, html, refill, set, svg } from "./dom.js";
import { Mesh, centreOf, outlineAt } from "./geometry.js";
import { PEN } from "./marks.js";
import { paint } from "./paint.js";

const ZOOM_STEP = 1.6;
const LETTERS_TO_A_KEY = 4;
const ICONS = {
  Undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  Redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  "Zoom out": "M4 11a7 7 0 1 0 0-.1M16 16l5 5M8 11h6",
  "Zoom in": "M4 11a7 7 0 1 0 0-.1M16 16l5 5M8 11h6M11 8v6",
  Erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
  Next: "M20 6v8H5M9 10l-4 4 4 4",
  Space: "M4 11v5h16v-5",
};

/**
 * @param {keyof typeof ICONS} name
 * @param {() => void} act
 */
export function iconButton(name, act) {
  const icon = svg("svg", { viewBox: "0 0 24 24", class: "icon" }, svg("path", { d: ICONS[name] }));
  return button(icon, act, { "aria-label": name, title: name, class: "button square" });
}

/** @param {import("./viewport.js").Viewport} viewport */
export function zoomButtons(viewport) {
  return [iconButton("Zoom out", () => viewport.zoomBy(1 / ZOOM_STEP)), iconButton("Zoom in", () => viewport.zoomBy(ZOOM_STEP))];
}

export class Keys {
  #tools = html("div", { class: "tools", role: "group", "aria-label": "Tool" });
  #keys = html("div", { class: "keypad", role: "group", "aria-label": "Keypad" });
  closeUp = html("div", { class: "close-up" });
  #where = html("div", { class: "where", "aria-live": "polite" });
  #undo;
  #redo;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.#undo = iconButton("Undo", () => board.undo());
    this.#redo = iconButton("Redo", () => board.undo(true));
    const icons = html("div", { class: "icons" }, this.#undo, this.#redo, ...zoomButtons(board.viewport));
    const bar = html("div", { class: "toolbar" }, this.#tools, icons);
    this.node = html("div", { class: "keys" }, bar, this.#keys, this.#where);
    // The keyboard goes on working the board after a click here.
    this.node.onmousedown = this.closeUp.onmousedown = (event) => event.preventDefault();
  }

  draw() {
    const { board } = this;
    const { data, draft, tool, keypad, cursor } = board;
    const names = (data.tools ?? []).map(({ name }) => name);
    refill(this.#tools, names, () => (names.length > 1 ? names : []).map((name) => button(name, () => board.useTool(name))));
    for (const node of this.#tools.children) set(node, { "aria-pressed": String(node.textContent === tool?.name) });
    const hidden = !data.tools && !data.editing;
    set(this.#undo, { disabled: !draft.undos.length, hidden });
    set(this.#redo, { disabled: !draft.redos.length, hidden });
    refill(this.#keys, [tool?.name, keypad?.keys, keypad?.stacked], () => this.#buttons());
    for (const node of board.paint ? this.#keys.children : []) {
      set(node, { "aria-pressed": String(node.getAttribute("aria-label") === board.paint) });
    }
    const value = cursor && board.types ? `: ${board.valueAt(cursor).replace(/^\.?$/, "empty")}` : "";
    this.#where.textContent = cursor ? cursor.label + value : "";
    if (board.sheet) return this.#drawQuestion(board.sheet);
    const subject = data.editing && data.photo && board.types && [data.photo.picture, cursor?.spots, cursor?.likely];
    refill(this.closeUp, subject, () => (subject ? this.#print() : []));
  }

  #buttons() {
    const { board } = this;
    const { keypad, tool, typist } = board;
    if (tool?.fresh) return [button(tool.fresh, () => this.#startGroup(), { class: "button wide" })];
    const keys = (keypad?.keys ?? []).map((key) => this.#key(key));
    if (!board.types) return keys;
    if (keypad?.stacked) keys.push(iconButton("Space", () => typist.type(" ")));
    keys.push(iconButton("Erase", () => typist.erase(Boolean(keypad?.stacked))));
    if (keypad?.stacked) keys.push(iconButton("Next", () => typist.next()));
    return keys;
  }

  #startGroup() {
    const { board } = this;
    const numbers = board.places.map((place) => Number(board.valueAt(place)) || 0);
    if (board.cursor) board.fill(board.cursor, String(Math.max(...numbers) + 1));
  }

  /** @param {Key} key */
  #key(key) {
    const { board } = this;
    const picture = key.figures && svg("svg", { viewBox: "-.5 -.5 1 1" }, ...paint(key.figures, new Mesh()));
    const act = () => {
      if (board.types) return board.typist.press(key);
      board.colour = key.put;
      board.redraw();
    };
    const kind = picture ? "picture" : key.label.length > 2 ? "small" : "";
    const node = button(picture ?? key.label, act, { "aria-label": key.label, title: key.label, class: `button square ${kind}` });
    if (kind === "small") node.style.gridColumn = `span ${Math.min(Math.ceil(key.label.length / LETTERS_TO_A_KEY), 5)}`;
    return node;
  }

  /** @param {Sheet} sheet */
  #drawQuestion(sheet) {
    const { data, draft } = this.board;
    const spots = sheet.subject.map((cell) => centreOf(data.tiling, cell));
    const { caption, choices } = sheet.question;
    const next = this.board.types ? sheet.nextDoubt() : undefined;
    const make = () => {
      const buttons = choices.map(({ label, changes }) => button(label, () => draft.change(changes)));
      if (next) buttons.push(button("Next doubt", () => this.board.moveTo(sheet.nextDoubt())));
      const offers = html("div", { class: "row", role: "group", "aria-label": "Correct the reading" }, ...buttons);
      return [...this.#photoAt(spots), html("div", { class: "question" }, html("span", { class: "quiet" }, caption), offers)];
    };
    refill(this.closeUp, [draft.id, data.photo?.picture, spots, caption, choices, Boolean(next)], () => (spots.length ? make() : []));
  }

  /** The photo round the cursor, and the ways in which the print there was read. */
  #print() {
    const { cursor, keypad } = this.board;
    if (!cursor) return [];
    const likely = [...new Set(cursor.likely)].map((put) =>
      this.#key(keypad?.keys.find((key) => key.put === put) ?? { label: put === "." ? "empty" : put, put }),
    );
    const caption = html("span", { class: "quiet" }, likely.length ? "Unsure. Which is it?" : "In your photo");
    return [...this.#photoAt(cursor.spots), caption, ...likely];
  }

  /** @param {Point[]} spots */
  #photoAt(spots) {
    const { data } = this.board;
    if (!data.photo) return [];
    const mesh = new Mesh(data.photo.mesh);
    const pixels = spots.map((spot) => mesh.toPixel(spot));
    const reach = (spots.length > 1 ? 1.3 : 0.8) * mesh.cellSizeAt(spots[0]);
    const [low, high] = [Math.min, Math.max].map((pick) => [0, 1].map((k) => pick(...pixels.map((pixel) => pixel[k]))));
    const viewBox = [low[0] - reach, low[1] - reach, high[0] - low[0] + 2 * reach, high[1] - low[1] + 2 * reach].join(" ");
    const frame = { points: outlineAt(data.tiling, spots[0]), closed: true, colour: PEN, width: 0.03 };
    const photo = svg("image", { href: data.photo.picture, width: data.photo.box[2], height: data.photo.box[3] });
    return [svg("svg", { viewBox, role: "img", "aria-label": "This place in your photo" }, photo, ...paint([frame], mesh))];
  }
}
