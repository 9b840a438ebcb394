// The cube in 3D: three glass floors, with the snake and the food, or the fly, on them.

import { KEYS, LAYERS, STEPS, along, between, cellAt, crashCell, holds } from "./cells.js";
import { Surface, camera, mix } from "./scene.js";

/**
 * @import {Frame, Point} from "./types.js"
 * @typedef {{at: Point, draw: (seen: Point) => void}} Thing
 */

// The floors are drawn further apart than the keys, so that none hides the one below.
const STOREY = 1.5;
const FLOOR = -0.26;
const BEADS_A_CELL = 9;
const CRAWL_MS = 280;
const DIGIT = 0.35; // of a cell's width: a class can read it from a projector
// prettier-ignore
const STONE = [[-0.34, 0.2], [-0.29, -0.1], [-0.08, -0.27], [0.2, -0.2], [0.35, 0.06], [0.27, 0.27], [-0.15, 0.3]];
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** @param {Point} cell */
const place = ([x, y, z]) => [x - 1, (y - 1) * STOREY + 0.15, z - 1];
/** @type {(centre: Point, reach: number) => Point[]} */
const square = (centre, reach) => CORNERS.map(([x, z]) => along(centre, [x, 0, z], reach));
/** @param {Point} cell */
const floorUnder = (cell) => along(place(cell), [0, FLOOR, 0]);

export class CubeView {
  #surface;
  /** @param {Point} point */ #see = (point) => point;
  /** @type {Frame | null} */ #frame = null;
  /** @type {Point | undefined} */ #leftBehind;
  #heading = "";
  #isFly = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#surface = new Surface(canvas, () => this.#draw());
  }

  /** @param {Frame | null} frame Without one, only the cube's outline is drawn. */
  show(frame, heading = "", isFly = false) {
    const before = this.#frame;
    const isSame =
      frame?.body === before?.body &&
      frame?.food === before?.food &&
      frame?.crash === before?.crash;
    if (isSame && heading === this.#heading && isFly === this.#isFly) return;
    if (frame?.body !== before?.body) {
      const crawls = frame && before && frame.number === before.number + 1;
      this.#leftBehind = crawls && !frame.ate ? before.body.at(-1) : undefined;
      this.#surface.animate(crawls ? CRAWL_MS : 0);
    }
    [this.#frame, this.#heading, this.#isFly] = [frame && { ...frame }, heading, isFly];
    this.#surface.refresh();
  }

  #draw() {
    const surface = this.#surface;
    const unitPx = Math.min(surface.width / 5.2, surface.height / 5.15);
    this.#see = camera(surface, { unitPx, yawDeg: 17, pitchDeg: 23, distance: 22 });
    const frame = this.#frame;
    if (!frame) return this.#drawOutline();
    this.#drawPosts();
    const things = [
      ...this.#snake(frame),
      ...this.#food(frame),
      ...this.#stones(frame),
      ...this.#arrow(frame),
    ];
    things.sort((one, other) => this.#see(other.at)[3] - this.#see(one.at)[3]);
    /** @param {Thing} thing */
    const layerOf = ({ at }) =>
      LAYERS.find((layer) => at[1] >= floorUnder(cellAt(layer, 5))[1]) ?? 3;
    for (const layer of [...LAYERS].reverse()) {
      this.#drawFloor(layer, frame);
      for (const thing of things) if (layerOf(thing) === layer) thing.draw(this.#see(thing.at));
    }
    const crashed = crashCell(frame);
    if (crashed) {
      const reach = ["tail", "stone"].includes(frame.crash ?? "") ? 1 : 0.62;
      surface.cross(this.#see(place(between(frame.body[0], crashed, reach))), unitPx * 0.18);
    }
  }

  #drawOutline() {
    const style = { stroke: this.#surface.colours.plate, width: 1.5, alpha: 0.5, dash: [2, 7] };
    const [bottom, top] = [-1.6, 1.6].map((y) => square([0, y, 0], 1.6).map(this.#see));
    for (const face of [bottom, top]) this.#surface.path([...face, face[0]], style);
    bottom.forEach((corner, index) => this.#surface.path([corner, top[index]], style));
  }

  #drawPosts() {
    const [top, bottom] = [1, 3].map((layer) =>
      square(floorUnder(cellAt(layer, 5)), 1.5).map(this.#see),
    );
    const style = { stroke: this.#surface.colours.plate, alpha: 0.35 };
    bottom.forEach((corner, index) => this.#surface.path([corner, top[index]], style));
  }

  /** @type {(layer: number, frame: Frame) => void} */
  #drawFloor(layer, frame) {
    const surface = this.#surface;
    const { plate, soft, snake, food, danger } = surface.colours;
    const middle = floorUnder(cellAt(layer, 5));
    const edge = square(middle, 1.5).map(this.#see);
    surface.path([...edge, edge[0]], { stroke: plate, alpha: 0.7 });
    for (const key of KEYS) {
      const cell = cellAt(layer, key);
      const thing = holds(frame, cell);
      const tint = thing && { head: snake, body: snake, food, stone: soft, crash: danger }[thing];
      const tile = square(floorUnder(cell), 0.45).map(this.#see);
      surface.path(tile, { fill: tint ?? plate, alpha: tint ? 0.35 : 0.16 });
      const at = this.#see(floorUnder(cell));
      if (!tint) surface.text(at, key, at[2] * DIGIT, soft);
    }
    const label = this.#see(along(middle, [-1.78, 0.3, -1.5]));
    surface.text(label, layer, label[2] * 0.5, soft, 700);
  }

  // The body is a row of beads, which slides along its own track during a move.
  /** @param {Frame} frame */
  #snake({ body }) {
    const surface = this.#surface;
    const track = [...body, this.#leftBehind ?? body[body.length - 1]].map(place);
    const lag = 1 - surface.progress;
    const count = (body.length - 1) * BEADS_A_CELL;
    /** @param {number} cells */
    const onTrack = (cells) => {
      const index = Math.min(Math.floor(cells), body.length - 1);
      return between(track[index], track[index + 1], cells - index);
    };
    /** @type {Thing[]} */
    const beads = [{ at: onTrack(lag), draw: () => this.#drawHead(onTrack(lag)) }];
    if (this.#isFly)
      return [{ at: onTrack(lag), draw: (/** @type {Point} */ at) => this.#drawFly(at) }];
    for (let bead = 3; bead <= count; bead += 1) {
      const colour = mix(surface.colours.snake, surface.colours["snake-tail"], bead / count);
      const radius = 0.22 - (0.09 * bead) / count + (bead % BEADS_A_CELL ? 0 : 0.035);
      beads.push({
        at: onTrack(bead / BEADS_A_CELL + lag),
        draw: (at) => surface.ball(at, radius * at[2], colour),
      });
    }
    return beads;
  }

  /** @param {Point} seen */
  #drawFly([x, y, scale]) {
    const surface = this.#surface;
    for (const side of [-1, 1])
      surface.ball([x + side * 0.23 * scale, y - 0.17 * scale], 0.17 * scale, "#a9d4f2");
    surface.ball([x, y], 0.2 * scale, surface.colours.soft);
    for (const side of [-1, 1])
      surface.disc([x + side * 0.09 * scale, y], 0.07 * scale, surface.colours.food);
  }

  /** @param {Point} centre */
  #drawHead(centre) {
    const surface = this.#surface;
    const [x, y, scale] = this.#see(centre);
    const ahead = this.#see(along(centre, STEPS[this.#heading] ?? [0, 0, 0], 0.1));
    const [dx, dy] = [ahead[0] - x, ahead[1] - y];
    surface.ball([x, y], 0.33 * scale, surface.colours.snake);
    for (const side of [-0.115, 0.115]) {
      const eye = [x + dx * 0.9 + side * scale, y + dy * 0.9 - 0.08 * scale];
      surface.disc(eye, 0.095 * scale, "#ffffff");
      surface.disc([eye[0] + dx * 0.4, eye[1] + dy * 0.4], 0.05 * scale, "#101820");
    }
  }

  /** @param {Frame} frame */
  #food({ food }) {
    const surface = this.#surface;
    /** @param {Point} seen */
    const draw = ([x, y, scale]) => {
      surface.ball([x, y], 0.24 * scale, surface.colours.food);
      const leaf = [
        [x, y - 0.2 * scale],
        [x + 0.08 * scale, y - 0.32 * scale],
      ];
      surface.path(leaf, { stroke: surface.colours.accent, width: 0.07 * scale });
    };
    return food.map((cell) => ({ at: place(cell), draw }));
  }

  /** @param {Frame} frame */
  #stones({ stones = [] }) {
    const surface = this.#surface;
    /** @param {Point} seen */
    const draw = ([x, y, scale]) => {
      const outline = STONE.map(([across, down]) => [x + across * scale, y + down * scale]);
      surface.path(outline, { fill: surface.colours.soft });
      surface.path([...outline.slice(1, 4), [x, y]], { fill: "#ffffff", alpha: 0.25 });
    };
    return stones.map((cell) => ({ at: place(cell), draw }));
  }

  // The way that the next move will go.
  /** @param {Frame} frame */
  #arrow(frame) {
    const surface = this.#surface;
    if (!this.#heading || frame.crash || surface.progress < 1) return [];
    const [head, step] = [place(frame.body[0]), STEPS[this.#heading]];
    if (holds(frame, along(frame.body[0], step)) === "food") return []; // it would cover it
    const draw = () => {
      const [[x, y, scale], ahead] = [head, along(head, step)].map(this.#see);
      const angle = Math.atan2(ahead[1] - y, ahead[0] - x);
      /** @type {(reach: number, turn: number) => Point} */
      const out = (reach, turn) => [
        x + reach * scale * Math.cos(angle + turn),
        y + reach * scale * Math.sin(angle + turn),
      ];
      surface.path([out(0.48, -0.26), out(0.6, 0), out(0.48, 0.26)], {
        stroke: surface.colours.ink,
        width: 0.05 * scale,
      });
    };
    return [{ at: along(head, [0, 0.01, -2]), draw }];
  }
}
