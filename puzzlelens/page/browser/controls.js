// Everything beside the board: keys, what the server says, buttons, lists, fields and downloads.

/** @import {Action, List, Reply} from "./types.js" */
/** @import {Board} from "./board.js" */
import { button, html, notice, refill, set, svg } from "./dom.js";
import { draftNamed } from "./drafts.js";
import { Fields } from "./fields.js";
import { Mesh } from "./geometry.js";
import { Keys } from "./keypad.js";
import { paint } from "./paint.js";
import { Switch } from "./settings.js";

const CHIP_CELL_REM = 1.6;
const LEGEND = "Blue cells are your entries, with what was read in the corner. The rest is print. Pick a cell to correct it.";

/** @param {Action} action */
function act({ draft: id, changes, ask, count }) {
  const draft = draftNamed(id);
  draft.change(count ? { [count]: String(Number(draft.entries[count] ?? 0) + 1) } : changes, { ask });
}

/** @param {Reply} reply */
function withButtons({ tone, headline, lines, actions }) {
  const buttons = actions.map((action) => button(action.label, () => act(action)));
  return [notice(tone, headline, lines), html("div", { class: "row" }, ...buttons)];
}

export class Controls {
  #reply = html("div", { class: "reply", tabindex: -1 });
  #actions = html("div", { class: "row actions" });
  #which = html("div", { class: "row", role: "group", "aria-label": "Which solution" });
  #lists = html("div", { class: "lists" });
  #more = html("div", { class: "more" });
  #how = html("p", { class: "quiet" });
  #downloads = html("div", { class: "row" });
  #opacity = html("input", { type: "range", min: 0, max: 100, step: 5 });
  #slider = html("label", { class: "slider" }, "Opacity", this.#opacity);
  #clear;
  #photo;
  #keys;
  #fields;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.#keys = new Keys(board);
    this.#fields = new Fields(board);
    this.#photo = board.startsClean ? new Switch("On the photo", "edit-on-photo") : new Switch("Clean board", "clean");
    this.#opacity.oninput = () => board.settings.change({ opacity: this.#opacity.value }, { group: "opacity" });
    const blank = () => Object.fromEntries(Object.keys(board.draft.entries).map((key) => [key, null]));
    this.#clear = button("Clear", () => board.draft.change(blank()));
    const looks = html("div", { class: "row" }, this.#photo.node, this.#slider, this.#clear);
    const first = [this.#keys.node, this.#reply, this.#actions, this.#which, this.#lists, this.#how];
    this.node = html("div", { class: "controls" }, ...first, this.#fields.node, looks, this.#downloads, this.#more);
  }

  draw() {
    const { board } = this;
    const { data, reply, tool } = board;
    for (const part of [this.#keys, this.#fields, this.#photo]) part.draw();
    // Where no work was read there is little to correct, and a phone needs the room for hints.
    const above = data.sheet && !data.sheet.hasWriting && !data.sheet.doubts.length ? this.#actions : this.#keys.node;
    if (above.nextSibling !== this.#keys.closeUp) above.after(this.#keys.closeUp);
    const idle = board.draft.asked ? ["working", "Thinking…"] : ["idle", ""];
    const { tone, headline, lines } = reply ?? { tone: idle[0], headline: idle[1], lines: idle[1] ? [] : [tool?.how ?? ""] };
    refill(this.#reply, [tone, headline, lines], () => [notice(tone, headline, lines)]);
    this.#reply.classList.toggle("steady", Boolean(data.questions));
    this.#drawActions(reply?.actions ?? data.questions ?? []);
    this.#how.textContent = data.editing ? (tool?.how ?? "") : data.sheet?.hasWriting && board.showsPhoto ? LEGEND : "";
    this.#drawChoice();
    refill(this.#lists, data.lists, () => data.lists.flatMap(chips));
    refill(this.#more, data.more, () => data.more.flatMap(withButtons));
    this.#photo.node.hidden = !data.photo || data.photoOnly;
    this.#slider.hidden = !data.solved;
    this.#opacity.value = board.settings.entries.opacity ?? "100";
    set(this.#clear, { hidden: !data.questions, disabled: !Object.keys(board.draft.entries).length });
    this.#drawDownloads();
  }

  /** @param {Action[]} actions The buttons themselves stay, so that Enter can be pressed again and again. */
  #drawActions(actions) {
    const buttons = this.#actions.children;
    while (buttons.length > actions.length) this.#actions.lastChild?.remove();
    actions.forEach((action, index) => {
      const node = /** @type {HTMLElement} */ (buttons[index] ?? this.#actions.appendChild(button("", () => {})));
      if (node.textContent !== action.label) node.textContent = action.label;
      node.classList.toggle("primary", Boolean(action.primary));
      node.onclick = () => act(action);
    });
  }

  #drawChoice() {
    const { board } = this;
    const choose = (/** @type {boolean} */ second) => () => {
      board.showsSecond = second;
      board.redraw();
    };
    const note = html("span", { class: "quiet" }, "They differ in the yellow cells.");
    const make = () => [button("One solution", choose(false)), button("Another", choose(true)), note];
    refill(this.#which, Boolean(board.data.second), () => (board.data.second ? make() : []));
    this.#which.querySelectorAll("button").forEach((node, index) => {
      set(node, { "aria-pressed": String(Boolean(index) === board.showsSecond) });
    });
  }

  #drawDownloads() {
    const { board } = this;
    const downloads = board.data.downloads ?? [];
    const query = new URLSearchParams({ opacity: this.#opacity.value });
    if (board.showsSecond) query.set("second", "1");
    if (!board.showsPhoto) query.set("clean", "1");
    const [away, save] = [{ target: "_blank", rel: "noreferrer" }, { download: true }];
    const make = () => downloads.map(({ label, external }) => html("a", { class: "button", ...(external ? away : save) }, label));
    refill(this.#downloads, downloads.map(({ label }) => label), make);
    downloads.forEach(({ href, external }, index) => {
      set(this.#downloads.children[index], { href: external ? href : `${href}?${query}` });
    });
  }
}

/** @param {List} list */
function chips({ name, entries, numbered }) {
  const items = entries.map(({ text, done, figures, box }, index) => {
    if (!figures || !box) return html("li", { class: done && "done" }, text);
    const size = { width: `${CHIP_CELL_REM * box[2]}rem`, height: `${CHIP_CELL_REM * box[3]}rem` };
    const picture = svg("svg", { viewBox: box.join(" "), role: "img", "aria-label": text, ...size }, ...paint(figures, new Mesh()));
    return html("li", { class: "shape" }, numbered ? String(index + 1) : "", picture);
  });
  return [html("p", { class: "quiet" }, name), html("ul", { class: "chips", "aria-label": name }, ...items)];
}
