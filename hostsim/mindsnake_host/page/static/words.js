// The sentences that the page writes about a game. The robot's own speech comes from the voice.

import { address, isFlat } from "./cells.js";
import { t, tOr } from "./language.js";

/** @import {Board, Frame, Game, Log, Point, Voice} from "./types.js" */

/** @param {unknown[]} parts */
export const sentences = (...parts) =>
  parts
    .filter(Boolean)
    .map((part) => String(part).replace(/[^.!?…]$/, "$&."))
    .join(" ");

/** @param {number[]} numbers */
export const sum = (numbers = []) => numbers.reduce((total, it) => total + it, 0);

/** @param {string[]} faults */
export const faultText = (faults) => faults.map((it) => tOr(`fault.${it}`, it)).join(" ");

/** @param {Log} log */
export const gapText = (log) =>
  sentences(...Object.entries(log.gaps).map(([gap, lines]) => t(`log.${gap}`, { lines })));

/** @param {number} timeMs */
export function time(timeMs) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  const seconds = (timeMs / 1000).toLocaleString(document.documentElement.lang, digits);
  return t("page.seconds", { seconds });
}

/**
 * How long a game took: in seconds for a race, and otherwise in moves.
 * @param {{moves: number, time_ms?: number}} standing
 */
export function effort({ moves, time_ms: timeMs }) {
  if (timeMs) return time(timeMs);
  const form = new Intl.PluralRules(document.documentElement.lang).select(moves);
  return t(`story.moves_${form}`, { moves });
}

/**
 * @param {string[]} line
 * @param {{status: {voice: Voice}, isFly: boolean}} state
 */
export function caption(line, { status, isFly }) {
  const { captions, tones, numbers } = status.voice;
  /** @type {string[]} */
  const words = [];
  line.forEach((clip, at) => {
    const isRestOfNumber = numbers.includes(line[at - 1]) && /^\d+$/.test(clip); // 20 and 7 are 27
    if (isRestOfNumber) words.push(String(Number(words.pop()) + Number(clip)));
    else if (clip === "eat" && isFly) words.push(`♪ ${t("tone.caught")}`);
    else if (tones.includes(clip)) words.push(`♪ ${t(`tone.${clip}`)}`);
    else words.push(Object.hasOwn(captions, clip) ? captions[clip] : clip);
  });
  return words.join(" ").replaceAll(" ,", ",");
}

/** @type {(size: Point) => (cell: Point) => string} */
const namer = (size) =>
  isFlat(size) ? ([x, y]) => t("story.flat_cell", { column: x + 1, row: size[1] - y }) : address;

/**
 * Says in words all that the drawing shows.
 * @param {Frame} frame
 * @param {Board} board
 */
export function picture({ body, food, stones, crash }, { size, isFly }) {
  const name = namer(size);
  if (isFly) return crash ? "" : t("story.fly", { cell: name(body[0]) });
  const rest = body.length > 1 && t("story.body", { cells: body.slice(1).map(name).join(", ") });
  return sentences(
    t("story.head", { cell: name(body[0]) }),
    isFlat(size) ? t("story.length", { length: body.length }) : rest,
    stones?.length && t("story.stones", { cells: stones.map(name).join("; ") }),
    food.length ? t("story.food", { cells: food.map(name).join("; ") }) : t("story.no_food"),
  );
}

/**
 * @param {Frame} frame
 * @param {Board} board
 */
export function moveText({ number, direction, body, crash, ate, level = 1, beginsRound }, board) {
  const cell = namer(board.size)(body[0]);
  if (beginsRound) return t("story.round", { level, cell });
  if (number === 0) return t("story.start", { cell });
  const way = t(direction ? `way.${direction}` : "story.onward");
  return t(`story.${crash ?? (ate ? "meal" : "move")}`, { number, way, cell });
}

/**
 * @param {Game} game
 * @param {Board} board
 */
export function outcome({ end, size, frames }, { isFly }) {
  const last = frames[frames.length - 1];
  const cost = effort({ moves: last.number - (last.crash ? 1 : 0), time_ms: end?.time_ms });
  const score = end?.score ?? last.score;
  if (isFly) return t("story.score", { score: score ?? 0 });
  if (isFlat(size) && score !== undefined) return t("story.score_in", { score, effort: cost });
  return t("story.length_in", { length: end?.length ?? last.body.length, effort: cost });
}

/**
 * An item of the robot's list, as the robot names it.
 * @param {string} item
 * @param {Voice} voice
 */
export const itemName = (item, { captions }) =>
  (captions[`name_${item}`] ?? captions[`pace_${item}`] ?? item).replace(/\.$/, "");
