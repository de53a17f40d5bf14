// Reports every draft that the server lacks, whole, again and again until the server says that it has it.

import { html } from "./dom.js";
import { drafts, keepOnly, news } from "./drafts.js";

const PAUSE_MS = 150;
const REPEAT_MS = 3000;
const DELAYED = html("div", { class: "delayed", role: "status" }, "No answer from the server. Your work is kept here until it is back.");

/** @type {Record<string, number>} */
let arrived = {};
/** @type {Record<string, string>} */
let shown = {};
/** @type {(name: string, value: unknown) => void} */
let send = () => {};
let timer = 0;
let unansweredSince = 0;
/** @type {(() => void)[]} */
let waiting = [];

/**
 * @param {{revisions: Record<string, number>, shown: Record<string, string>}} data
 * @param {typeof send} setState
 */
export function acknowledge(data, setState) {
  [arrived, shown, send] = [data.revisions, data.shown, setState];
  showDelay(0);
  keepOnly(Object.keys(arrived));
  if (unsent().length) return timer || reportIn(PAUSE_MS);
  if (isLost()) reportIn(REPEAT_MS / 2);
  for (const resume of waiting.splice(0)) resume();
}

export function unsent() {
  return [...drafts.values()].filter((draft) => draft.revision > (arrived[draft.id] ?? 0));
}

/** @param {() => void} resume Called once the server has everything. */
export function whenSent(resume) {
  waiting = [...waiting, resume];
}

/** The server shows another screen than the address names, as after a link was followed with no connection. */
function isLost() {
  const here = new URLSearchParams(location.search);
  return Object.entries(shown).some(([name, value]) => (here.get(name) ?? "") !== value);
}

export function report() {
  clearTimeout(timer);
  timer = 0;
  const states = unsent().map((draft) => draft.state);
  if (!states.length && !isLost()) return;
  send("report", { drafts: states, at: Date.now() });
  showDelay(unansweredSince || Date.now());
  reportIn(REPEAT_MS);
}

/** @param {number} since When the first report that has had no answer was sent, or 0. */
function showDelay(since) {
  unansweredSince = since;
  if (since && Date.now() - since > 1.5 * REPEAT_MS) document.body.append(DELAYED);
  else DELAYED.remove();
}

/** @param {number} delay */
export function reportIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(report, delay);
}

news.addEventListener("change", () => reportIn(PAUSE_MS));
// Before a button of Streamlit's acts, the server should have what was typed.
addEventListener("focusout", () => unsent().length && report());
