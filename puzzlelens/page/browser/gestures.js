// What tapping and dragging do with each kind of tool. Enter taps, and Shift with an arrow drags.

/** @import {Cell, Changes, Place} from "./types.js" */
/** @import {Board} from "./board.js" */
import { cellsAlong, cellsIn, inOrder, keyOf } from "./geometry.js";

const ON = "1";

/**
 * One gesture, from the finger going down at a place to its lifting.
 * @typedef {{reach: number, enter?: (place: Place) => void, end?: () => void}} Stroke
 */

/** @type {Record<string, (board: Board, start: Place) => Stroke>} */
export const GESTURES = {
  fill(board, start) {
    const [group, value] = [{}, board.paint ?? ON];
    const rubsOut = board.valueAt(start) === value;
    /** @param {Place} place */
    const enter = (place) => place.barred || board.fill(place, rubsOut ? null : value, group);
    enter(start);
    return { reach: board.tool?.small ? 0.25 : 0.7, enter };
  },

  group(board, start) {
    const [group, name] = [{}, board.valueAt(start)];
    return { reach: 0.45, enter: (place) => board.fill(place, name, group) };
  },

  line(board, start) {
    const group = {};
    let last = cellOf(start);
    /** @type {boolean | undefined} */
    let rubsOut;
    return {
      // Well short of a cell's corners, so that a diagonal does not catch the cells beside it.
      reach: 0.42,
      enter(place) {
        const steps = stepsBetween(board, last, cellOf(place));
        if (!steps.length) return;
        rubsOut ??= areDrawn(board, steps);
        board.draft.change(drawn(steps, rubsOut), { group });
        [last, board.pen] = [cellOf(place), undefined];
      },
      end: () => rubsOut === undefined && lineTo(board, last),
    };
  },

  word: (board, start) => twoEnds(board, start, wordBetween),
  pair: (board, start) => twoEnds(board, start, pairOf),
  bridge: (board, start) => (start.barred ? { reach: 0.7 } : twoEnds(board, start, bridgeTowards)),
};

/** @param {Place} place */
const cellOf = (place) => cellsIn(place.key)[0];

/**
 * @param {Board} board
 * @param {Cell} start
 * @param {Cell} end
 */
function stepsBetween(board, start, end) {
  const cells = cellsAlong(board.data.tiling, start, end);
  return cells.every((cell) => board.hasCell(cell)) ? cells.slice(1).map((cell, n) => inOrder(cells[n], cell)) : [];
}

/**
 * @param {Board} board
 * @param {Cell[][]} steps
 */
const areDrawn = (board, steps) => steps.every((step) => keyOf("line", ...step) in board.draft.entries);

/**
 * @param {Cell[][]} steps
 * @param {boolean} rubsOut
 * @returns {Changes}
 */
function drawn(steps, rubsOut) {
  const pairs = steps.flatMap((step) => [
    [keyOf("line", ...step), rubsOut ? null : ON],
    [keyOf("doubt", ...step), null],
  ]);
  return Object.fromEntries(pairs);
}

/**
 * From the pen, which is lifted when it is tapped again or meets another line.
 * @param {Board} board
 * @param {Cell} cell
 */
function lineTo(board, cell) {
  const steps = board.pen ? stepsBetween(board, board.pen, cell) : [];
  const rubsOut = areDrawn(board, steps);
  const meets = Object.keys(board.draft.entries).some((key) => /^line/.test(key) && key.split(" ").includes(String(cell)));
  board.pen = String(board.pen) === String(cell) || (meets && !rubsOut) ? undefined : cell;
  if (steps.length) board.draft.change(drawn(steps, rubsOut));
}

/**
 * For a mark that has two ends, given by one drag or by two taps.
 * @param {Board} board
 * @param {Place} start
 * @param {(board: Board, from: Cell, to: Cell) => Changes | undefined} mark
 * @returns {Stroke}
 */
function twoEnds(board, start, mark) {
  let last = start;
  return {
    reach: 0.7,
    enter(place) {
      [last, board.pen] = [place, cellOf(start)];
    },
    end() {
      const [from, to] = [board.pen, cellOf(last)];
      const changes = from && mark(board, from, to);
      board.pen = changes || String(from) === String(to) || last !== start ? undefined : to;
      if (changes) board.draft.change(changes);
    },
  };
}

/**
 * @param {Board} board
 * @param {Cell} from
 * @param {Cell} to
 */
function wordBetween(board, from, to) {
  if (!cellsAlong(board.data.tiling, from, to).length) return undefined;
  const ends = String(inOrder(from, to));
  const same = Object.keys(board.draft.entries).find((key) => {
    const path = key.startsWith("word") ? cellsIn(key) : [];
    return path.length && String(inOrder(path[0], path[path.length - 1])) === ends;
  });
  return same ? { [same]: null } : { [keyOf("word", from, to)]: ON };
}

/**
 * One more bridge from an island to the next one that way, or none where there were two.
 * @param {Board} board
 * @param {Cell} from
 * @param {Cell} to
 */
function bridgeTowards(board, from, to) {
  if ((from[0] === to[0]) === (from[1] === to[1])) return undefined;
  const step = [0, 1].map((k) => Math.sign(to[k] - from[k]));
  const water = new Set(board.tool?.barred?.map(String));
  let end = from;
  do end = [end[0] + step[0], end[1] + step[1]];
  while (water.has(String(end)));
  if (!board.hasCell(end)) return undefined;
  const key = keyOf("bridge", ...inOrder(from, end));
  const count = Number(board.draft.entries[key] ?? 0);
  return { [key]: count < 2 ? String(count + 1) : null };
}

/**
 * Walls two neighbours in together, in the place of any pair that holds either. Again, it parts them.
 * @param {Board} board
 * @param {Cell} from
 * @param {Cell} to
 */
function pairOf(board, from, to) {
  /** @param {Cell} cell */
  const round = (cell) =>
    board.data.tiling.steps.map((step) => [cell[0] + step[0], cell[1] + step[1]]).filter((near) => board.hasCell(near));
  /** @param {Cell[]} pair */
  const wall = ([a, b]) => keyOf("wall", ...inOrder(a, b));
  /** @param {Cell[]} pair */
  const outline = (pair) =>
    pair.flatMap((cell) => round(cell).map((near) => wall([cell, near]))).filter((key) => key !== wall(pair));
  if (!round(from).some((near) => String(near) === String(to))) return undefined;
  const { entries } = board.draft;
  const sides = (board.data.cells ?? []).flatMap((cell) => round(cell).map((near) => inOrder(cell, near)));
  const pairs = sides.filter((pair) => !(wall(pair) in entries) && outline(pair).every((key) => key in entries));
  const parted = pairs.filter((pair) => pair.some((cell) => [String(from), String(to)].includes(String(cell))));
  const isNew = !parted.some((pair) => wall(pair) === wall([from, to]));
  const kept = [...pairs.filter((pair) => !parted.includes(pair)), ...(isNew ? [[from, to]] : [])];
  const down = [wall([from, to]), ...parted.flatMap(outline)].map((key) => [key, null]);
  return Object.fromEntries([...down, ...kept.flatMap(outline).map((key) => [key, ON])]);
}
