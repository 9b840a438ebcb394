// Where things are, for drawing and naming them.

/** @import {Frame, Point} from "./types.js" */

/** @type {Record<string, Point>} */
export const STEPS = {
  right: [1, 0, 0],
  left: [-1, 0, 0],
  up: [0, 1, 0],
  down: [0, -1, 0],
  farther: [0, 0, 1],
  closer: [0, 0, -1],
};

export const LAYERS = [1, 2, 3];
export const KEYS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @param {Point} size */
export const isFlat = (size) => size[2] === 1;
/** @type {(one: Point, other: Point) => boolean} */
export const same = (one, other) => one.every((at, axis) => at === other[axis]);
/** @type {(point: Point, step: Point, times?: number) => Point} */
export const along = (point, step, times = 1) => point.map((at, axis) => at + step[axis] * times);
/** @type {(from: Point, to: Point, part: number) => Point} */
export const between = (from, to, part) => from.map((at, axis) => at + (to[axis] - at) * part);

/** @param {Point} cell */
export const address = ([x, y, z]) => `${3 - y} ${3 * (2 - z) + x + 1}`;
/** @type {(layer: number, key: number) => Point} */
export const cellAt = (layer, key) => [(key - 1) % 3, 3 - layer, 2 - Math.floor((key - 1) / 3)];

/**
 * The cell that a fatal move was heading for. It may lie outside.
 * @param {Frame} frame
 */
export function crashCell({ crash, direction, body }) {
  return crash && direction ? along(body[0], STEPS[direction]) : null;
}

/**
 * @param {Frame} frame
 * @param {Point} cell
 */
export function holds(frame, cell) {
  const crashed = crashCell(frame);
  if (crashed && same(crashed, cell)) return "crash";
  const index = frame.body.findIndex((part) => same(part, cell));
  if (index >= 0) return index ? "body" : "head";
  if (frame.stones?.some((stone) => same(stone, cell))) return "stone";
  return frame.food.some((food) => same(food, cell)) ? "food" : null;
}
