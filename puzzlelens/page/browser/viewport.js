// A picture that can be zoomed and moved: by buttons, by two fingers, or by the wheel.

/** @import {Point} from "./types.js" */
import { html, set, svg } from "./dom.js";
import { distance } from "./geometry.js";

const MOST_ZOOM = 10;
const SLIP_PIXELS = 8;

/**
 * What one finger or the mouse does. Without `move`, dragging moves the picture, and `down` is a tap.
 * @typedef {object} Handler
 * @property {(pixel: Point) => void} down
 * @property {(pixel: Point) => void} [move]
 * @property {() => void} [up]
 * @property {() => void} [cancel]
 */

export class Viewport {
  surface = svg("svg");
  frame = html("div", { class: "frame" }, this.surface);
  zoom = 1;
  #box = [0, 0, 1, 1];
  /** As shares of the box. */
  #middle = [0.5, 0.5];
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {"none" | "tap" | "draw" | "pan"} */
  #doing = "none";

  /** @param {() => Handler | undefined} handler */
  constructor(handler = () => undefined) {
    this.handler = handler;
    this.frame.onpointerdown = (event) => this.#down(event);
    this.frame.onpointermove = (event) => this.#move(event);
    this.frame.onpointerup = this.frame.onpointercancel = (event) => this.#up(event);
    this.frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** @param {number[]} box The x, y, width and height of everything. */
  show(box) {
    this.#box = box;
    this.frame.style.setProperty("--shape", String(box[2] / box[3]));
    this.zoomBy(1);
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] The pixel that stays where it is.
   */
  zoomBy(factor, fixed) {
    const before = this.zoom;
    this.zoom = Math.min(Math.max(before * factor, 1), MOST_ZOOM);
    const about = fixed ? this.#shares(fixed) : this.#middle;
    this.#moveTo(about.map((share, k) => share + ((this.#middle[k] - share) * before) / this.zoom));
  }

  /** @param {Point} pixel */
  reveal(pixel) {
    const [shares, reach] = [this.#shares(pixel), 0.38 / this.zoom];
    this.#moveTo(this.#middle.map((middle, k) => Math.min(Math.max(middle, shares[k] - reach), shares[k] + reach)));
  }

  /** @param {Point} pixel */
  #shares(pixel) {
    return [0, 1].map((k) => (pixel[k] - this.#box[k]) / this.#box[k + 2]);
  }

  /** @param {Point} middle */
  #moveTo(middle) {
    const half = 0.5 / this.zoom;
    this.#middle = middle.map((share) => Math.min(Math.max(share, half), 1 - half));
    const corner = [0, 1].map((k) => this.#box[k] + (this.#middle[k] - half) * this.#box[k + 2]);
    set(this.surface, { viewBox: [...corner, this.#box[2] / this.zoom, this.#box[3] / this.zoom].join(" ") });
    // Where a finger would neither draw nor move the picture, it scrolls the page.
    this.frame.style.touchAction = this.zoom > 1 || this.handler()?.move ? "none" : "pan-y";
  }

  /** @param {Point} screen */
  #pixelAt([x, y]) {
    const point = new DOMPoint(x, y).matrixTransform(this.surface.getScreenCTM()?.inverse());
    return [point.x, point.y];
  }

  /** @param {Point} by On the screen. */
  #pan(by) {
    const { width, height } = this.frame.getBoundingClientRect();
    this.#moveTo([this.#middle[0] - by[0] / width / this.zoom, this.#middle[1] - by[1] / height / this.zoom]);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.isPrimary) this.#fingers.clear();
    this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
    const handler = this.handler();
    if (this.#fingers.size > 1) {
      if (this.#doing === "draw") handler?.cancel?.();
      this.#doing = "pan";
      return;
    }
    this.#doing = handler?.move ? "draw" : "tap";
    if (handler) this.frame.setPointerCapture(event.pointerId);
    if (handler?.move) handler.down(this.#pixelAt([event.clientX, event.clientY]));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [last, now] = [this.#fingers.get(event.pointerId), [event.clientX, event.clientY]];
    if (!last || !event.buttons) return;
    if (this.#doing === "draw") return this.handler()?.move?.(this.#pixelAt(now));
    if (this.#doing === "tap" && distance(last, now) < SLIP_PIXELS) return;
    this.#doing = "pan";
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) this.zoomBy(distance(now, other) / Math.max(distance(last, other), 1), this.#pixelAt(other));
    this.#pan([0, 1].map((k) => (now[k] - last[k]) / this.#fingers.size));
    this.#fingers.set(event.pointerId, now);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#fingers.delete(event.pointerId)) return;
    const isTap = this.#doing === "tap" && event.type === "pointerup";
    if (isTap) this.handler()?.down(this.#pixelAt([event.clientX, event.clientY]));
    if (this.#doing === "draw") this.handler()?.up?.();
    if (!this.#fingers.size) this.#doing = "none";
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (event.ctrlKey) this.zoomBy(Math.exp(-event.deltaY / 200), this.#pixelAt([event.clientX, event.clientY]));
    else if (this.zoom > 1) this.#pan([-event.deltaX, -event.deltaY]);
    else return;
    event.preventDefault();
  }
}
