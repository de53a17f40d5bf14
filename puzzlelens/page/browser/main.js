// Streamlit calls `mount` for each part of the page whenever the part's data changes.

import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { Corners } from "./corners.js";
import { place } from "./dom.js";
import { news, receive } from "./drafts.js";
import { Layers } from "./layers.js";
import "./links.js";
import { Page } from "./page.js";
import { Aim, Switch } from "./settings.js";
import { acknowledge } from "./sync.js";
import { Table } from "./table.js";

/** @typedef {{node: HTMLElement, draw: () => void, data?: unknown}} Part */

/** @type {Record<string, (data: any) => Part>} */
const MAKERS = {
  spoilers: () => new Switch("No spoilers", "no-spoilers"),
  aim: () => new Aim(),
  page: (data) => new Page(data),
  corners: (data) => new Corners(data),
  table: (data) => new Table(data),
};

/** @type {Record<string, Part>} */
const parts = {};
/** @type {Record<string, HTMLElement>} */
const hosts = {};
/** @type {Board | undefined} */
let board;

/** @param {{data: any, parentElement: HTMLElement, setStateValue: (name: string, value: unknown) => void}} component */
export function mount({ data, parentElement, setStateValue }) {
  if (data.part === "sync") return void acknowledge(data, setStateValue);
  hosts[data.part] = parentElement;
  const isNewBoard = data.part === "board" && board?.data.name !== data.name;
  if (isNewBoard) openBoard(data);
  else if (data.part in MAKERS) (parts[data.part] ??= MAKERS[data.part](data)).data = data;
  receive(data.drafts ?? []);
  if (data.part === "board") board?.update(data);
  for (const [name, host] of Object.entries(hosts)) if (parts[name]) place(host, parts[name].node);
  draw();
  if (isNewBoard && board?.tool) board.viewport.frame.focus({ preventScroll: true });
}

/**
 * The board and its controls are one thing, which Streamlit lays out in two places.
 * @param {import("./types.js").BoardData} data
 */
function openBoard(data) {
  board = new Board(data);
  const layers = new Layers(board);
  parts.board = { node: board.viewport.frame, draw: () => layers.draw() };
  parts.controls = new Controls(board);
}

function draw() {
  for (const part of Object.values(parts)) if (part.node.isConnected) part.draw();
}

news.addEventListener("change", draw);
news.addEventListener("redraw", draw);

addEventListener("keydown", (event) => {
  const { target, key, shiftKey } = event;
  if (!board?.viewport.frame.isConnected || !(target instanceof Element) || target.matches("input, textarea, select")) return;
  // AltGr, which types some characters, counts as Ctrl and Alt together.
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    if (!/^[zy]$/i.test(key) || !(board.tool || board.data.editing)) return;
    board.undo(shiftKey || key === "y");
    event.preventDefault();
  } else if (event.altKey === event.ctrlKey && (target === board.viewport.frame || target === document.body)) {
    if (board.press(event)) event.preventDefault();
  }
});
