// Canvas 2D with a small projection. x runs right, y up and z away, as in the game.

import { stillness } from "./dom.js";

/** @import {Point} from "./types.js" */

export const SMALLEST_PX = 12; // of any text, as --small in theme.css
const darkness = matchMedia("(prefers-color-scheme: dark)");
const COLOURS = [
  "card",
  "well",
  "ink",
  "soft",
  "accent",
  "snake",
  "snake-tail",
  "food",
  "danger",
  "plate",
];

/** @param {number} degrees */
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** @type {(from: string, to: string, part: number) => string} */
export function mix(from, to, part) {
  /** @type {(colour: string, at: number) => number} */
  const channel = (colour, at) => parseInt(colour.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map((at) =>
    Math.round(channel(from, at) * (1 - part) + channel(to, at) * part),
  );
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

// A canvas that keeps itself sharp and in the page's colours, and draws only when it must.
export class Surface {
  #isDue = false;
  #beganMs = 0;
  #takesMs = 0;
  width = 0;
  height = 0;
  font = "";
  remPx = 16;
  /** @type {Record<string, string>} */ colours = {};

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} draw
   */
  constructor(canvas, draw) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.draw = draw;
    new ResizeObserver(() => this.refresh()).observe(canvas);
    darkness.addEventListener("change", () => this.refresh());
  }

  // From 0 to 1 over the latest animation, slowing towards its end.
  get progress() {
    const time = this.#takesMs
      ? Math.min((performance.now() - this.#beganMs) / this.#takesMs, 1)
      : 1;
    return 1 - (1 - time) ** 2;
  }

  /** @param {number} takesMs */
  animate(takesMs) {
    this.#beganMs = performance.now();
    this.#takesMs = stillness.matches ? 0 : takesMs;
    this.refresh();
  }

  refresh() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      if (this.progress < 1) this.refresh();
      this.#paint();
    });
  }

  #paint() {
    const { canvas, pen } = this;
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    if (!this.width || !this.height) return;
    const style = getComputedStyle(canvas);
    this.colours = Object.fromEntries(
      COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]),
    );
    this.font = style.fontFamily;
    this.remPx = parseFloat(getComputedStyle(document.documentElement).fontSize);
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, {
      lineCap: "round",
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
    this.draw();
  }

  // The rest take points on the canvas.

  /**
   * @param {Point[]} points
   * @param {{fill?: string, stroke?: string, width?: number, alpha?: number, dash?: number[]}} style
   */
  path(points, { fill, stroke, width = 1, alpha = 1, dash = [] }) {
    const { pen } = this;
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    if (fill) pen.closePath();
    Object.assign(pen, {
      globalAlpha: alpha,
      fillStyle: fill,
      strokeStyle: stroke,
      lineWidth: width,
    });
    pen.setLineDash(dash);
    if (fill) pen.fill();
    if (stroke) pen.stroke();
    pen.globalAlpha = 1;
  }

  /** @type {(at: Point, radius: number, fill: string | CanvasGradient) => void} */
  disc([x, y], radius, fill) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fillStyle = fill;
    this.pen.fill();
  }

  /** @type {(at: Point, radius: number, colour: string) => void} */
  ball([x, y], radius, colour) {
    const shade = this.pen.createRadialGradient(x - radius / 3, y - radius / 2.5, 0, x, y, radius);
    shade.addColorStop(0, mix(colour, "#ffffff", 0.35));
    shade.addColorStop(0.6, colour);
    shade.addColorStop(1, mix(colour, "#000000", 0.16));
    this.disc([x, y], radius, shade);
  }

  /** @type {(at: Point, reach: number) => void} */
  cross([x, y], reach) {
    for (const { stroke, width } of [
      { stroke: this.colours.card, width: reach * 1.1 },
      { stroke: this.colours.danger, width: reach * 0.6 },
    ]) {
      for (const lean of [-reach, reach]) {
        this.path(
          [
            [x - reach, y - lean],
            [x + reach, y + lean],
          ],
          { stroke, width },
        );
      }
    }
  }

  /** @type {(at: Point, words: string | number, sizePx: number, fill: string, weight?: number) => void} */
  text([x, y], words, sizePx, fill, weight = 500) {
    this.pen.font = `${weight} ${Math.max(sizePx, SMALLEST_PX)}px ${this.font}`;
    this.pen.fillStyle = fill;
    this.pen.fillText(String(words), x, y);
  }
}

/**
 * Looks from above and from the right.
 * @param {Surface} surface
 * @param {{unitPx: number, yawDeg: number, pitchDeg: number, distance: number}} lens
 * @returns {(point: Point) => Point} [x, y, pixels a unit there, depth]
 */
export function camera(surface, { unitPx, yawDeg, pitchDeg, distance }) {
  const [yaw, pitch] = [radians(yawDeg), radians(pitchDeg)];
  return ([x, y, z]) => {
    const across = x * Math.cos(yaw) + z * Math.sin(yaw);
    const away = z * Math.cos(yaw) - x * Math.sin(yaw);
    const high = y * Math.cos(pitch) + away * Math.sin(pitch);
    const depth = away * Math.cos(pitch) - y * Math.sin(pitch);
    const scale = (unitPx * distance) / (distance + depth);
    return [surface.width / 2 + across * scale, surface.height / 2 - high * scale, scale, depth];
  };
}
