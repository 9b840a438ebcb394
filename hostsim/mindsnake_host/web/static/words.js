// The page's own wording. What the robot says is the voice's.

import { address, isFlat } from "./cells.js";

// For each rule set: a line about it and, for a flat one, its own control.
const RULES = new Map(
  Object.entries({
    standard: ["Three levels, by ear alone"],
    original: ["The NXT program's timing"],
    endless: ["On until the cube is full"],
    practice: ["No clock, and no dying"],
    matrix: [
      "8×8 lights and one button",
      "The button, or Space, makes a quarter turn clockwise. The arrow keys work too.",
    ],
    plc: [
      "16×16, and twenty levels",
      "Steer with the four buttons, or with the arrow keys.",
    ],
    touch: [
      "24×30, steered by taps",
      "Tap the board's top, bottom, left or right zone. The arrow keys work too.",
    ],
    feast: [
      "40×20: eat all twenty",
      "Steer with the arrow keys. Turning back on yourself is fatal.",
    ],
  }),
);

const TONES = new Map(
  Object.entries({
    tick: "tick",
    eat: "eaten",
    expire: "food gone",
    fanfare: "fanfare",
    crash: "crash",
    volume: "volume",
  }),
);

const FAULTS = new Map(
  Object.entries({
    motor_a: "No motor on port A.",
    motor_b: "No motor on port B.",
    link: "The link to the brick is lost.",
    counts: "The motors' counts have jumped.",
    battery: "The battery is low.",
  }),
);

export const ENDINGS = { wall: "Hit the wall", tail: "Hit the tail", win: "Won", quit: "Ended" };

export const blurb = (rules) => RULES.get(rules)?.[0] ?? "";
export const ownControl = (rules) => RULES.get(rules)?.[1] ?? "";
export const isTone = (clip) => TONES.has(clip);
export const faultText = (faults) => faults.map((it) => FAULTS.get(it) ?? it).join(" ");
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function caption(line, { captions }) {
  const word = (clip) => (Object.hasOwn(captions, clip) ? captions[clip] : clip);
  return line.map((clip) => (isTone(clip) ? `♪ ${TONES.get(clip)}` : word(clip))).join(" ");
}

const namer = (size) =>
  isFlat(size) ? ([x, y]) => `column ${x + 1}, row ${size[1] - y}` : address;

// All that the drawing shows.
export function picture({ body, food }, size) {
  const name = namer(size);
  const rest = body.length > 1 ? ` Body ${body.slice(1).map(name).join(", ")}.` : "";
  const snake = isFlat(size) ? ` Length ${body.length}.` : rest;
  const meals = food.length ? `Food ${food.map(name).join("; ")}.` : "No food.";
  return `Head ${name(body[0])}.${snake} ${meals}`;
}

export function moveText({ number, direction, body, crash, ate }, size) {
  const head = namer(size)(body[0]);
  if (number === 0) return `The start, at ${head}.`;
  if (crash) return `Move ${number}: ${direction ?? "on"} from ${head}, into the ${crash}.`;
  return `Move ${number}: ${direction} to ${head}${ate ? ", and a meal" : ""}.`;
}

export function outcome({ end, size, frames }) {
  const last = frames.at(-1);
  const moves = count(last.number - (last.crash ? 1 : 0), "move");
  const score = end?.score ?? last.score;
  const length = end?.length ?? last.body.length;
  return `${isFlat(size) && score !== undefined ? `Score ${score}` : `Length ${length}`} in ${moves}.`;
}
