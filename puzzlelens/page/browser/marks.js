// How the entries of a draft look: a person's own work, and clues that the server has yet to draw.

/** @import {BoardData, Figure, Place, Point, Tool} from "./types.js" */
import { cellsIn, centreOf, outlineAt, sideBetween } from "./geometry.js";
import { label, moved } from "./paint.js";

export const PEN = "#0072b2";
export const PENCIL = "#56616e";
const CURSOR = "#c2188f";
const PEN_WIDTH = 0.09;
const ISLAND_RADIUS = 0.4;
/** @type {Record<string, Point>} */
const OUTWARD = { top: [-1, 0], bottom: [1, 0], left: [0, -1], right: [0, 1] };

/**
 * @param {BoardData} data
 * @param {string} key
 * @param {string} value
 * @returns {Figure[]}
 */
export function markFigures({ tiling, paints, nameRoom }, key, value) {
  const [word, cells] = [key.split(" ")[0], cellsIn(key)];
  const centres = cells.map((cell) => centreOf(tiling, cell));
  if (!centres.length) return [];
  const [y, x] = centres[0];
  const paint = word === "shade" ? PEN : word === "write" && paints?.[value];
  if (paint) return [{ outlines: [outlineAt(tiling, [y, x])], colour: paint, opacity: word === "shade" ? 0.5 : 0.9 }];
  switch (word) {
    case "write":
      return [{ ...label([y, x], value, PEN, undefined, value.length > 1 ? nameRoom : undefined), bold: true }];
    case "note":
      return noteFigures([y, x], value.split(" "));
    case "cross":
      return crossFigures(centres);
    case "line":
      return [{ points: centres.flat(), colour: PEN, width: PEN_WIDTH, opacity: 0.8 }];
    case "word":
      return [{ points: centres.flat(), colour: PEN, width: 0.8, opacity: 0.25 }];
    case "bridge":
      return bridgeFigures(centres, Number(value));
    case "wall":
      return [{ points: sideBetween(tiling, cells), colour: PEN, width: PEN_WIDTH }];
    default:
      return [];
  }
}

/**
 * What was read in a cell, small and in its corner, so that the ink can be compared with it.
 * @param {Point} centre
 * @param {string} text
 * @param {string} colour
 * @returns {Figure[]}
 */
export function tagFigures([y, x], text, colour) {
  const corner = [y + 0.29, x - 0.29];
  return [{ outlines: [[...corner, 0.2]], colour }, { ...label(corner, text, "#fff", 0.24, 0.36), bold: true, halo: null }];
}

/**
 * Handwriting in the photo is tinted, and not written over.
 * @param {BoardData} data
 * @param {string} key
 * @returns {Figure[]}
 */
export function inkFigures({ tiling }, key) {
  return [{ outlines: [outlineAt(tiling, centreOf(tiling, cellsIn(key)[0]))], colour: PEN, opacity: 0.16 }];
}

/**
 * A frame and no tint, as entries and hints are tinted blue. Its white edge shows on any ground.
 * @param {number[][]} outlines
 * @returns {Figure[]}
 */
export function cursorFigures(outlines) {
  return outlines.flatMap((points) => [
    { points, closed: true, colour: "#fff", width: 0.13 },
    { points, closed: true, colour: CURSOR, width: 0.08 },
  ]);
}

/**
 * Side by side, from shore to shore.
 * @param {Point[]} islands
 * @param {number} count
 */
function bridgeFigures([[y1, x1], [y2, x2]], count) {
  const [down, right] = [y2 - y1, x2 - x1].map((way) => way / Math.hypot(y2 - y1, x2 - x1));
  return (count > 1 ? [-0.11, 0.11] : [0]).flatMap((aside) => {
    const [dy, dx, y, x] = [down * ISLAND_RADIUS, right * ISLAND_RADIUS, right * aside, down * aside];
    const points = [y1 + y + dy, x1 + x + dx, y2 + y - dy, x2 + x - dx];
    // The pale casing shows a step on a patch of any colour.
    return [{ points, colour: "#fff", width: 2 * PEN_WIDTH }, { points, colour: PEN, width: PEN_WIDTH }];
  });
}

/**
 * In one cell, or smaller on the side between two.
 * @param {Point[]} centres
 */
function crossFigures(centres) {
  const [y, x] = [0, 1].map((k) => (centres[0][k] + centres[centres.length - 1][k]) / 2);
  const arm = 0.2 / centres.length;
  return [1, -1].map((way) => ({ points: [y - arm, x - arm * way, y + arm, x + arm * way], colour: PENCIL, width: 0.05 }));
}

/**
 * Digits stand where solvers expect them, three to a row.
 * @param {Point} centre
 * @param {string[]} notes
 */
function noteFigures([y, x], notes) {
  const areDigits = notes.every((note) => /^[1-9]$/.test(note));
  const side = areDigits ? 3 : Math.max(Math.ceil(Math.sqrt(notes.length)), 3);
  return notes.map((note, index) => {
    const slot = areDigits ? Number(note) - 1 : index;
    const [down, right] = [Math.floor(slot / side), slot % side].map((n) => ((n + 0.5) / side - 0.5) * 0.86);
    return label([y + down, x + right], note, PENCIL, 0.6 / side, 0.82 / side);
  });
}

/**
 * Paper over what the server drew in a place, and its new value on that.
 * @param {BoardData} data
 * @param {Tool} tool
 * @param {Place} place
 * @param {string} value
 * @returns {Figure[]}
 */
export function patchFigures({ tiling }, tool, place, value) {
  const [middle, keypad] = [place.spots[0], tool.keypads[place.keypad ?? 0]];
  if (tool.gesture === "group") return [];
  if (tool.gesture === "fill") {
    return [{ points: sideBetween(tiling, cellsIn(place.key)), colour: value === "." ? "#fff" : "#000", width: 0.07 }];
  }
  if (keypad.free) {
    const corner = [middle[0] - 0.28, middle[1] - 0.15];
    return [{ outlines: [[...corner, 0.2]], colour: "#fff" }, label(corner, value === "." ? "" : value, "#000", 0.2, 0.6)];
  }
  const outlines = place.spots.map((spot) => (tool.small ? [...spot, 0.2] : outlineAt(tiling, spot, 0.04)));
  const [down, right] = OUTWARD[place.key.split(" ")[1]] ?? [0, 0];
  const tokens = value.split(" ").filter((token) => token !== ".");
  const figures = (down + right < 0 ? tokens.reverse() : tokens).flatMap((token, depth) => {
    const at = [middle[0] + depth * down, middle[1] + depth * right];
    const picture = keypad.keys.find((key) => key.put === token)?.figures;
    return picture?.map((figure) => moved(figure, at)) ?? label(at, token, "#000", 0.46);
  });
  return [{ outlines, colour: "#fff" }, ...figures];
}

/**
 * @param {BoardData} data
 * @param {[Place, string][]} members Each place with the name of its group.
 * @returns {Figure[]}
 */
export function groupFigures({ tiling }, members) {
  return members
    .filter(([, name]) => name !== ".")
    .map(([place, name]) => {
      const number = [...name].reduce((sum, character) => sum * 10 + character.charCodeAt(0), 0);
      const colour = `hsl(${(number * 137.5) % 360} 80% 55%)`;
      return { outlines: [outlineAt(tiling, place.spots[0])], colour, opacity: 0.3 };
    });
}
