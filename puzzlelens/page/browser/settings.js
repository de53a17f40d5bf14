// The visitor's lasting choices.

import { html } from "./dom.js";
import { draftNamed } from "./drafts.js";

const AIMS = { solve: "Solve", hint: "Hint", check: "Check" };
const settings = () => draftNamed("settings");

export class Switch {
  #input = html("input", { type: "checkbox", role: "switch" });

  /**
   * @param {string} label
   * @param {string} key Of the setting, which is there or not.
   */
  constructor(label, key) {
    this.key = key;
    this.node = html("label", { class: "switch" }, this.#input, label);
    this.#input.onchange = () => settings().change({ [key]: this.#input.checked ? "1" : null });
  }

  draw() {
    this.#input.checked = this.key in settings().entries;
  }
}

/** Whoever wants a hint or a check must not be shown the solution first. */
export class Aim {
  #inputs = Object.keys(AIMS).map((value) => html("input", { type: "radio", name: "aim", value }));

  constructor() {
    const labels = Object.values(AIMS).map((name, index) => html("label", { class: "button" }, this.#inputs[index], name));
    const question = "What would you like?";
    const group = { class: "row aim", role: "radiogroup", "aria-label": question };
    this.node = html("div", group, html("span", {}, question), ...labels);
    for (const input of this.#inputs) {
      input.onchange = () => settings().change({ aim: input.value, "no-spoilers": input.value === "solve" ? null : "1" });
    }
  }

  draw() {
    for (const input of this.#inputs) input.checked = input.value === (settings().entries.aim ?? "solve");
  }
}
