// The places that a tool works on: which is under a finger, and which an arrow key leads to.

/** @import {BoardData, Place, Point, Tool} from "./types.js" */
/** @import {Mesh} from "./geometry.js" */
import { centreOf, distance, keyOf } from "./geometry.js";

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {Tool} tool
 * @param {BoardData} data
 * @returns {Place[]}
 */
export function placesOf(tool, data) {
  const barred = new Set(tool.barred?.map(String));
  const ofCells = () =>
    (data.cells ?? []).map((cell) => ({
      key: keyOf(tool.word ?? "", cell),
      label: `row ${cell[0] + 1}, column ${cell[1] + 1}`,
      value: "",
      spots: [centreOf(data.tiling, cell)],
      barred: barred.has(String(cell)),
    }));
  return tool.places ?? ofCells();
}

/**
 * @param {Place[]} places
 * @param {Mesh} mesh
 * @param {Point} pixel
 * @param {number} reach In cells.
 */
export function placeAt(places, mesh, pixel, reach) {
  const spots = places.flatMap((place) => place.spots.map((spot) => ({ place, spot })));
  const nearest = least(spots, ({ spot }) => distance(mesh.toPixel(spot), pixel));
  const isNear = nearest && distance(mesh.toPixel(nearest.spot), pixel) < reach * mesh.cellSizeAt(nearest.spot);
  return isNear ? nearest.place : undefined;
}

/**
 * Of two that are equally good it takes the clockwise one, so that every side and hexagon can be reached.
 * @param {Place[]} places
 * @param {Place} from
 * @param {Point} way
 */
export function placeTowards(places, from, [down, right]) {
  return least(places, (place) => {
    const [y, x] = [0, 1].map((k) => place.spots[0][k] - from.spots[0][k]);
    const [ahead, aside] = [y * down + x * right, y * right - x * down];
    const isDiagonal = Math.abs(aside) > 0.99;
    if (ahead < 0.1 || Math.abs(aside) > 1.8 * ahead) return Infinity;
    return Math.hypot(ahead, aside) + Math.abs(aside) * (isDiagonal ? 10 : 0.3) - 0.01 * aside;
  });
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} cost
 */
export function least(items, cost) {
  let [best, lowest] = [/** @type {T | undefined} */ (undefined), Infinity];
  for (const item of items) {
    const own = cost(item);
    if (own < lowest) [best, lowest] = [item, own];
  }
  return best;
}
