// Cells on the paper, and the paper in a picture.

/** @import {Cell, MeshData, Point, Tiling} from "./types.js" */

/**
 * @param {string} word
 * @param {Cell[]} cells
 */
export const keyOf = (word, ...cells) => [word, ...cells.map((cell) => cell.join(","))].join(" ");

/** @param {string} key */
export const cellsIn = (key) => key.split(" ").slice(1).map((cell) => cell.split(",").map(Number));

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {Cell} a
 * @param {Cell} b
 */
export const inOrder = (a, b) => ((a[0] - b[0] || a[1] - b[1]) < 0 ? [a, b] : [b, a]);

/**
 * @param {Tiling} tiling
 * @param {Cell} cell
 */
export function centreOf({ down, right }, [row, column]) {
  return [row * down[0] + column * right[0], row * down[1] + column * right[1]];
}

/**
 * The flat list of the corners of the cell that has this middle.
 * @param {Tiling} tiling
 * @param {Point} middle
 */
export function outlineAt(tiling, [y, x], inset = 0) {
  const share = (1 - 2 * inset) / (tiling.steps.length / 2);
  return tiling.steps.flatMap((step, index) => {
    const last = tiling.steps[(index || tiling.steps.length) - 1];
    const [down, across] = centreOf(tiling, [(step[0] + last[0]) * share, (step[1] + last[1]) * share]);
    return [y + down, x + across];
  });
}

/**
 * @param {Tiling} tiling
 * @param {Cell[]} cells Two neighbours.
 */
export function sideBetween(tiling, cells) {
  const [[y1, x1], [y2, x2]] = cells.map((cell) => centreOf(tiling, cell));
  const half = Math.tan(Math.PI / tiling.steps.length) / 2;
  const [y, x, down, right] = [(y1 + y2) / 2, (x1 + x2) / 2, (x2 - x1) * half, (y1 - y2) * half];
  return [y - down, x - right, y + down, x + right];
}

/**
 * Every cell from one to the other, if they are in line: eight ways on squares, and six on hexagons.
 * @param {Tiling} tiling
 * @param {Cell} start
 * @param {Cell} end
 */
export function cellsAlong(tiling, start, end) {
  const [down, right] = [end[0] - start[0], end[1] - start[1]];
  const count = Math.max(Math.abs(down), Math.abs(right));
  const isStraight = !down || !right || down === -right || (down === right && tiling.steps.length === 4);
  if (!count || !isStraight) return [];
  return Array.from({ length: count + 1 }, (_, n) => [start[0] + (n * down) / count, start[1] + (n * right) / count]);
}

/** With no data it is the paper itself, with a cell for a pixel. */
export class Mesh {
  /** @param {MeshData} [data] */
  constructor(data) {
    this.data = data;
  }

  /** @param {Point} point */
  toPixel([y, x]) {
    if (!this.data) return [x, y];
    const { top, left, points } = this.data;
    const row = Math.min(Math.max(Math.floor(y - top), 0), points.length - 2);
    const column = Math.min(Math.max(Math.floor(x - left), 0), points[0].length - 2);
    const [down, right] = [y - top - row, x - left - column];
    return [0, 1].map((axis) => {
      const [upper, lower] = [points[row], points[row + 1]].map(
        (line) => line[column][axis] * (1 - right) + line[column + 1][axis] * right,
      );
      return upper * (1 - down) + lower * down;
    });
  }

  /**
   * The pixels of one step right and of one step down.
   * @param {Point} point
   */
  axesAt([y, x]) {
    return [[0, 0.5], [0.5, 0]].flatMap(([down, right]) => {
      const [from, to] = [this.toPixel([y - down, x - right]), this.toPixel([y + down, x + right])];
      return [to[0] - from[0], to[1] - from[1]];
    });
  }

  /** @param {Point} point */
  cellSizeAt(point) {
    const [a, b, c, d] = this.axesAt(point);
    return Math.sqrt(Math.abs(a * d - b * c));
  }
}
