// Paints figures as SVG through a mesh, as `vision/draw/canvas.py` paints them in a PDF.

/** @import {Figure, Point} from "./types.js" */
/** @import {Mesh} from "./geometry.js" */
import { svg } from "./dom.js";
import { distance } from "./geometry.js";

const DIGIT_HEIGHT = 0.72;
const DIGIT_WIDTH = 0.66;
const FADED = 0.45;
let clips = 0;

/**
 * @param {Figure[]} figures
 * @param {Mesh} mesh
 */
export function paint(figures, mesh) {
  return figures.map((figure) => {
    if (figure.points) return line(figure, figure.points, mesh);
    if (figure.centre) return text(figure, figure.centre, mesh);
    const d = pathOf(figure.outlines ?? [], true, mesh);
    return svg("path", { d, fill: figure.colour, opacity: figure.opacity });
  });
}

/**
 * @param {Point} centre
 * @param {string} words
 * @param {string} colour
 * @returns {Figure}
 */
export function label(centre, words, colour, height = 0.48, room = 0.74) {
  const em = Math.min(height / DIGIT_HEIGHT, room / (DIGIT_WIDTH * words.length));
  return { centre, text: words, colour, em, halo: "#fff" };
}

/**
 * @param {Figure} figure
 * @param {Point} by
 * @returns {Figure}
 */
export function moved(figure, by) {
  /** @param {number[]} numbers A circle's third is its radius. */
  const move = (numbers) => numbers.map((n, index) => (numbers.length === 3 && index === 2 ? n : n + by[index % 2]));
  const { points, outlines, centre } = figure;
  return { ...figure, points: points && move(points), outlines: outlines?.map(move), centre: centre && move(centre) };
}

/**
 * @param {Figure} figure
 * @param {number[]} points
 * @param {Mesh} mesh
 */
function line(figure, points, mesh) {
  const cell = mesh.cellSizeAt(points);
  const stroke = {
    d: pathOf([points], Boolean(figure.closed), mesh),
    fill: "none",
    stroke: figure.colour,
    "stroke-width": (figure.width ?? 0) * cell,
    "stroke-linecap": figure.sharp ? "square" : "round",
    "stroke-linejoin": figure.sharp ? "miter" : "round",
    "stroke-dasharray": figure.dashes?.map((length) => length * cell).join(" "),
  };
  if (!figure.avoid) return svg("path", { ...stroke, opacity: figure.opacity });
  const id = `elsewhere-${(clips += 1)}`;
  const elsewhere = `M-1e4 -1e4H1e5V1e5H-1e4Z${pathOf(figure.avoid, true, mesh)}`;
  return svg(
    "g",
    { opacity: figure.opacity },
    svg("clipPath", { id }, svg("path", { d: elsewhere, "clip-rule": "evenodd" })),
    svg("path", { ...stroke, opacity: FADED }),
    svg("path", { ...stroke, "clip-path": `url(#${id})` }),
  );
}

/**
 * Set large and scaled down, since browsers round small font sizes.
 * @param {Figure} figure
 * @param {Point} centre
 * @param {Mesh} mesh
 */
function text(figure, centre, mesh) {
  const axes = mesh.axesAt(centre).map((length) => (length * (figure.em ?? 0)) / 100);
  const look = { fill: figure.colour, stroke: figure.halo, "font-weight": figure.bold ? 700 : 400 };
  const transform = `matrix(${[...axes, ...mesh.toPixel(centre)].join(" ")})`;
  return svg("text", { class: "printed", y: 50 * DIGIT_HEIGHT, transform, ...look }, figure.text ?? "");
}

/**
 * @param {number[][]} outlines
 * @param {boolean} closed
 * @param {Mesh} mesh
 */
function pathOf(outlines, closed, mesh) {
  const paths = outlines.map((numbers) => {
    const corners = cornersOf(numbers);
    const points = mesh.data ? inShortSteps(closed ? [...corners, corners[0]] : corners) : corners;
    const pixels = points.map((point) => mesh.toPixel(point).map((n) => n.toFixed(3)).join(" "));
    return `M${pixels.join("L")}${closed ? "Z" : ""}`;
  });
  return paths.join("");
}

/** @param {number[]} numbers */
function cornersOf(numbers) {
  if (numbers.length !== 3) return Array.from({ length: numbers.length / 2 }, (_, n) => numbers.slice(2 * n, 2 * n + 2));
  const [y, x, radius] = numbers;
  const count = radius < 0.1 ? 12 : 36;
  const angles = Array.from({ length: count }, (_, n) => (2 * Math.PI * n) / count);
  return angles.map((angle) => [y + radius * Math.sin(angle), x + radius * Math.cos(angle)]);
}

/**
 * So that lines bend with the paper.
 * @param {Point[]} corners
 */
function inShortSteps(corners) {
  return corners.flatMap((end, index) => {
    const start = corners[Math.max(index - 1, 0)];
    const count = Math.max(Math.ceil(2 * distance(start, end)), 1);
    return Array.from({ length: count }, (_, n) => [0, 1].map((k) => start[k] + ((end[k] - start[k]) * (n + 1)) / count));
  });
}
