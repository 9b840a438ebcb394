// A flat game's board. In the game y runs upwards.

import { STEPS, between, crashCell } from "./cells.js";
import { stillness } from "./dom.js";
import { Surface, mix } from "./scene.js";

/**
 * @import {Frame, Point} from "./types.js"
 * @typedef {{frame: Frame, size: Point, control?: string, heading?: string}} View
 */

const MARGIN_PX = 16;
const FLASH_MS = 250;
// Longer than the gap between flashes, so with reduced motion three flashes are one steady red.
const STEADY_FLASH_MS = 600;
const LAMPS = {
  board: "#10161c",
  off: "#232d37",
  body: "#2fc47f",
  head: "#c8ffe0",
  food: "#ffb02e",
  flash: "#ff3b3b",
};

export class BoardView {
  #surface;
  /** @type {View} */
  #view = { frame: { number: 0, body: [[0, 0, 0]], food: [] }, size: [1, 1, 1] };
  #flashTimer = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(across: number, down: number) => void} onTap
   */
  constructor(canvas, onTap) {
    this.#surface = new Surface(canvas, () => this.#draw());
    canvas.onpointerdown = ({ offsetX, offsetY, button }) => {
      if (!canvas.classList.contains("tappable") || button) return;
      const { left, top, width, height } = this.#bounds();
      // A tap beside the board counts as one on its nearest edge.
      /** @param {number} part */
      const within = (part) => Math.min(Math.max(part, 0), 1);
      onTap(within((offsetX - left) / width), within((offsetY - top) / height));
    };
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    this.#surface.refresh();
  }

  flash() {
    const surface = this.#surface;
    /** @param {boolean} isOn */
    const light = (isOn) => {
      surface.canvas.classList.toggle("flashing", isOn);
      surface.refresh();
    };
    clearTimeout(this.#flashTimer);
    this.#flashTimer = setTimeout(
      () => light(false),
      stillness.matches ? STEADY_FLASH_MS : FLASH_MS,
    );
    light(true);
  }

  #bounds() {
    const { clientWidth, clientHeight } = this.#surface.canvas;
    const [columns, rows] = this.#view.size;
    const cellPx = Math.min(
      (clientWidth - 2 * MARGIN_PX) / columns,
      (clientHeight - 2 * MARGIN_PX) / rows,
    );
    const [width, height] = [columns * cellPx, rows * cellPx];
    return {
      left: (clientWidth - width) / 2,
      top: (clientHeight - height) / 2,
      width,
      height,
      cellPx,
    };
  }

  #draw() {
    const surface = this.#surface;
    const { frame, size, control } = this.#view;
    const { left, top, width, height, cellPx } = this.#bounds();
    /** @param {Point} cell */
    const at = ([x, y]) => [left + (x + 0.5) * cellPx, top + height - (y + 0.5) * cellPx];
    const corners = [
      [left, top],
      [left + width, top],
      [left + width, top + height],
      [left, top + height],
    ];
    const cells = Array.from({ length: size[0] * size[1] }, (_, index) => [
      index % size[0],
      Math.floor(index / size[0]),
    ]);
    if (control === "one_button") {
      surface.path(corners, { fill: LAMPS.board, stroke: LAMPS.off, width: 6 });
      this.#drawLamps(cells, at, cellPx);
    } else {
      const { card, plate, snake } = surface.colours;
      surface.path(corners, { fill: card, stroke: plate, width: 4 });
      surface.path(corners, { fill: mix(card, snake, 0.05) });
      surface.pen.fillStyle = mix(card, snake, 0.11);
      for (const cell of cells.filter(([x, y]) => (x + y) % 2)) {
        surface.pen.fillRect(at(cell)[0] - cellPx / 2, at(cell)[1] - cellPx / 2, cellPx, cellPx);
      }
      for (const corner of control === "taps" ? [0, 1] : []) {
        surface.path([corners[corner], corners[corner + 2]], {
          stroke: plate,
          width: 1.5,
          dash: [4, 6],
        });
      }
      this.#drawSnake(at, cellPx);
    }
    const crashed = crashCell(frame);
    if (crashed) surface.cross(at(between(frame.body[0], crashed, 0.6)), Math.max(cellPx * 0.3, 5));
  }

  /** @type {(cells: Point[], at: (cell: Point) => Point, cellPx: number) => void} */
  #drawLamps(cells, at, cellPx) {
    const surface = this.#surface;
    const { body, food } = this.#view.frame;
    /** @type {(lamps: Point[], colour: string, glowPx: number) => void} */
    const light = (lamps, colour, glowPx) => {
      Object.assign(surface.pen, { shadowColor: colour, shadowBlur: glowPx });
      for (const cell of lamps) surface.disc(at(cell), cellPx * 0.36, colour);
    };
    if (surface.canvas.classList.contains("flashing")) return light(cells, LAMPS.flash, 0);
    light(cells, LAMPS.off, 0);
    light(food, LAMPS.food, cellPx * 0.4);
    light(body, LAMPS.body, cellPx * 0.4);
    light([body[0]], LAMPS.head, 0);
  }

  /** @type {(at: (cell: Point) => Point, cellPx: number) => void} */
  #drawSnake(at, cellPx) {
    const surface = this.#surface;
    const {
      frame: { body, food },
      heading,
    } = this.#view;
    const { colours } = surface;
    for (const cell of food) surface.ball(at(cell), cellPx * 0.42, colours.food);
    for (let index = body.length - 1; index > 0; index -= 1) {
      const stroke = mix(colours.snake, colours["snake-tail"], index / body.length);
      surface.path([at(body[index]), at(body[index - 1])], { stroke, width: cellPx * 0.74 });
    }
    surface.disc(at(body[0]), cellPx * 0.5, colours.snake);
    const [[x, y], [dx, dy]] = [body[0], STEPS[heading ?? "right"]];
    for (const side of [-0.2, 0.2]) {
      /** @param {number} ahead */
      const eye = (ahead) => at([x + dx * ahead + dy * side, y + dy * ahead + dx * side]);
      surface.disc(eye(0.1), cellPx * 0.16, "#ffffff");
      surface.disc(eye(0.15), cellPx * 0.09, "#101820");
    }
  }
}
