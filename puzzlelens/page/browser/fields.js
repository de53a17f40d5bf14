// Clues that are typed as text. What is typed is in the draft at once, so no click can discard it.

/** @import {Field} from "./types.js" */
/** @import {Board} from "./board.js" */
import { html, refill, set } from "./dom.js";

export class Fields {
  node = html("div", { class: "fields" });
  /** @type {Map<string, {input: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement, note: HTMLElement}>} */
  #parts = new Map();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  draw() {
    const { board } = this;
    const fields = board.data.fields ?? [];
    refill(this.node, fields.map(({ key }) => key), () => fields.map((field) => this.#make(field)));
    for (const field of fields) {
      const [{ input, note }, value] = [this.#parts.get(field.key) ?? {}, board.valueAt(field)];
      if (!input || !note) continue;
      if (input instanceof HTMLInputElement && field.kind === "flag") input.checked = value === "yes";
      else if (input.value !== value && !input.matches(":invalid")) input.value = value;
      const fault = board.data.faults[field.key];
      note.textContent = fault ?? field.help ?? "";
      set(note, { class: fault ? "fault" : "quiet", role: fault && "alert" });
    }
  }

  /** @param {Field} field */
  #make({ key, label, kind, choices }) {
    const options = (choices ?? []).map(([value, name]) => html("option", { value }, name));
    const type = { flag: "checkbox", number: "number" }[kind] ?? "text";
    const input = choices ? html("select", {}, ...options) : kind === "lines" ? html("textarea") : html("input", { type });
    set(input, { autocomplete: "off", spellcheck: "false" });
    input.oninput = () => {
      const flag = input instanceof HTMLInputElement && kind === "flag" && (input.checked ? "yes" : "no");
      this.board.draft.change({ [key]: flag || input.value }, { group: flag ? undefined : key });
    };
    const note = html("p");
    this.#parts.set(key, { input, note });
    return html("div", {}, html("label", { class: `field ${kind}` }, html("span", {}, label), input), note);
  }
}
