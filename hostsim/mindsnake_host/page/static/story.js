// What the events have told so far. It records what happened, and decides nothing.

/** @import {Aim, Clock, Frame, Game, GameEvent, List, Start} from "./types.js" */

const KEPT_FRAMES = 5000;
const KEPT_LINES = 5;
// The endings that come with a last move.
const CRASHES = ["wall", "tail", "stone", "missed"];
const NOTHING_NEW = { ate: false, beginsRound: false, heard: [] };

/** @param {string[]} line */
const isAddress = (line) => line.length === 2 && line.every((clip) => /^\d$/.test(clip));

/**
 * The body is said cell by cell, and is kept as one line, so that all of it stays in view.
 * @param {string[][]} lines
 * @param {string[]} line
 * @param {number} kept
 */
function withLine(lines, line, kept) {
  const last = lines.at(-1) ?? [];
  if (isAddress(line) && (["head", "stones"].includes(last[0]) || isAddress(last.slice(0, 2))))
    return [...lines.slice(0, -1), [...last, ",", ...line]];
  return [...lines, line].slice(-kept);
}

export class Story {
  /** @type {Game | null} */ game = null;
  /** @type {Aim | null} */ aim = null;
  /** @type {Clock | null} */ clock = null;
  /** @type {List | null} */ list = null;
  /** @type {string[]} */ faults = [];
  /** @type {string[][]} */ lines = [];
  isPaused = false;
  isPlanning = false; // a mission's beat waits for the player to start it

  // A live game may go on for ever, so only its later frames are kept.
  constructor(keepsEveryFrame = false) {
    this.keptFrames = keepsEveryFrame ? Infinity : KEPT_FRAMES;
  }

  /** @param {GameEvent} event */
  hear(event) {
    switch (event.event) {
      case "start":
        return this.#start(event);
      case "faults":
        this.faults = event.faults;
        break;
      case "list":
        this.list = event;
        break;
      case "menu":
      case "setup":
      case "resume":
        this.list = null;
        break;
      case "choice": // between games, the player is then done with the last one
        if (this.game && !this.game.end) break;
        this.game = null;
        this.lines = [];
        break;
      case "say":
        return this.#say(event.line ?? [event.clip]);
    }
    if (this.game && !this.game.end) this.#follow(this.game, event);
  }

  /**
   * @param {Game} game
   * @param {GameEvent} event
   */
  #follow(game, event) {
    const frame = game.frames[game.frames.length - 1];
    /** @param {Partial<Frame>} changes */
    const addFrame = (changes) => {
      const number = frame.number + 1;
      game.frames.push({ ...frame, number, aim: this.aim, ...NOTHING_NEW, ...changes });
      if (game.frames.length > this.keptFrames) game.frames.shift();
    };
    switch (event.event) {
      case "aim":
        this.aim = event;
        if (!frame.aim) Object.assign(frame, { aim: event, direction: event.direction });
        break;
      case "food":
        frame.food = event.cells;
        break;
      case "level":
        frame.level = event.level;
        break;
      case "round": {
        const { level, body, score } = event;
        const round = { number: frame.number, level, body, score, beginsRound: true };
        if (frame.number === 0 || frame.beginsRound) Object.assign(frame, round);
        else addFrame(round);
        break;
      }
      case "move": {
        const { body, direction, score } = event;
        addFrame({ body, direction, score, ate: body.length > frame.body.length });
        break;
      }
      case "clock":
        this.clock = event;
        break;
      case "pause":
      case "resume":
        this.isPaused = event.event === "pause";
        this.isPlanning = event.event === "pause" && event.reason === "plan";
        break;
      case "end":
        if (CRASHES.includes(event.result))
          addFrame({ crash: event.result, direction: event.direction ?? this.aim?.direction });
        game.end = event;
        this.clock = null;
    }
  }

  /** @param {Start} start */
  #start({ rules, level, body, size = [3, 3, 3], contest, mission, fewest, stones }) {
    const frame = { number: 0, level, body, food: [], stones, score: 0 };
    this.game = { rules, size, contest, mission, fewest, frames: [frame], end: null };
    this.clock = this.list = null;
    this.isPaused = false;
    this.lines = [];
  }

  /** @param {string[]} line */
  #say(line) {
    if (!line.length || line[0] === "soon") return; // the countdown shows that one
    this.lines = withLine(this.lines, line, KEPT_LINES);
    const frame = this.game?.frames.at(-1);
    if (frame && !this.game?.end && line[0] !== "tick")
      frame.heard = withLine(frame.heard ?? [], line, 2 * KEPT_LINES);
  }
}
