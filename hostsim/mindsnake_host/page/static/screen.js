// Brings the document into line with the state.

import { BoardView } from "./board.js";
import { showChoices } from "./choices.js";
import { Countdown } from "./countdown.js";
import { CubeView } from "./cube.js";
import { $, $$, $canvas, element, reveal, write } from "./dom.js";
import { HeadView } from "./head.js";
import { t, tOr } from "./language.js";
import { Layers } from "./layers.js";
import { verdict } from "./verdict.js";
import * as words from "./words.js";

/**
 * @import {Actions} from "./actions.js"
 * @import {State} from "./state.js"
 */

const LONG_CAPTION = 22;
const STARS = 3;
const MOST_IN_TWO_COLUMNS = 10;

// A head that is turned round and round has counts that nobody can read.
/** @param {number} countDeg */
const angle = (countDeg) => `${countDeg - 360 * Math.round(countDeg / 360)}°`;

export class Screen {
  #cube = new CubeView($canvas("cube"));
  #layers = new Layers($("layers"));
  #countdown = new Countdown();
  #head;

  /**
   * @param {State} state
   * @param {Actions} actions
   */
  constructor(state, actions) {
    this.state = state;
    this.actions = actions;
    this.board = new BoardView($canvas("board"), actions.tap);
    this.#head = new HeadView($canvas("head"), actions.place);
  }

  /** @param {boolean} isAwake whether the browser lets the page sound */
  update(isAwake) {
    const { state } = this;
    const notice = state.failure || (state.trouble ? t(state.trouble) : state.notice);
    for (const node of $$("#notice, dialog .notice")) write(node, notice); // a dialog mutes the rest
    const hasGame = state.mode && state.mode !== "table";
    reveal({ notice, main: hasGame, help: hasGame });
    if (!state.mode) return;
    reveal({ unmute: !isAwake && state.mode === "demo" && state.sound !== "silent" });
    $("main").dataset.phase = state.phase;
    $("main").classList.toggle("watching", state.mode !== "play");
    $("main").classList.toggle("flat", state.isFlat);
    $("main").classList.toggle("headless", !state.hasHead);
    write($("tagline"), t(`page.tagline_${state.mode}`, { name: state.status.log?.name ?? "" }));
    this.#showTally();
    this.#showField();
    this.#showList();
    this.#showSpeech();
    this.#showReview();
    this.#showVerdict();
    this.#showRobot();
    this.#showKeys();
    showChoices(state);
  }

  #showTally() {
    const { frame, isFlat, isFly, hasHead, ruleSet, rules, status, story, mode } = this.state;
    const record = status.records?.[rules];
    const isScored = ruleSet?.is_scored ?? isFlat;
    const contest = ruleSet?.is_race ? (story.game?.contest ?? status.contest ?? null) : null;
    const { time_ms: timeMs } = story.game?.end ?? {};
    const running = this.state.isPlaying ? t("page.seconds", { seconds: status.race_s }) : "–";
    const hasGoal = ruleSet && hasHead && !ruleSet.is_lesson;
    write($("level"), frame.level ?? 1);
    write($("contest"), contest ?? "");
    write($("length"), frame.body.length);
    write($("goal"), hasGoal ? t("page.goal", { length: ruleSet.goal }) : "");
    write($("score"), frame.score ?? "–");
    write($("time"), timeMs ? words.time(timeMs) : running);
    write($("record-name"), t(contest === null ? "page.record" : "page.course_best"));
    write($("record"), (isScored ? record?.score : record?.length) ?? "–");
    const effort = record && !isScored && words.effort(record);
    write($("record-effort"), effort ? t("page.record_in", { effort }) : "");
    $("record-effort").classList.toggle("needed", Boolean(record?.time_ms));
    const { isMission } = this.state;
    const { fewest, frames = [] } = story.game ?? {};
    write($("mission"), this.state.mission ?? "");
    write($("moves"), frame.number - (frame.crash ? 1 : 0));
    write($("fewest"), fewest ? t("page.fewest", { moves: fewest }) : "");
    write($("all-stars"), words.sum(status.stars));
    $("show").ariaChecked = String(this.state.isCubeSwitchedOn);
    reveal({
      "contest-entry": contest !== null,
      "level-entry": ruleSet ? ruleSet.levels > 1 || isFly : !isFlat,
      "length-entry": !isFly && !isMission,
      "mission-entry": isMission,
      "moves-entry": isMission && frames.length,
      "stars-entry": isMission && mode === "play",
      "score-entry": isScored,
      "time-entry": ruleSet?.is_race || timeMs,
      "record-entry": mode === "play" && !ruleSet?.is_lesson && !isMission,
      show: !isFlat && mode !== "replay",
    });
  }

  #showField() {
    const { frame, isFlat, size, control, heading, showsCube, hasControls, phase } = this.state;
    const { hasHead, isFly } = this.state;
    const isDrawn = showsCube && !isFlat;
    reveal({ cube: !isFlat, board: isFlat, layers: isDrawn, compass: hasHead && !showsCube });
    $("field").classList.toggle("paused", phase === "paused" && isFlat);
    $("board").classList.toggle("tappable", control === "taps" && hasControls);
    if (isFlat) this.board.show({ frame, size, control, heading });
    else this.#cube.show(isDrawn ? frame : null, heading, isFly);
    this.#layers.show(isDrawn ? frame : null);
    write($("heading"), heading ? t(`way.${heading}`) : "");
    write($("picture"), isFlat || showsCube ? words.picture(frame, this.state) : t("page.hidden"));
  }

  #showList() {
    const { story, status, listsMissions } = this.state;
    const { items = [], item: current } = story.list ?? {};
    reveal({ list: story.list });
    $("list").classList.toggle("many", items.length > MOST_IN_TWO_COLUMNS || listsMissions);
    $("list").classList.toggle("numbers", listsMissions);
    if ($("list").children.length !== items.length)
      $("list").replaceChildren(...items.map(() => element("button", { tabIndex: -1 })));
    $$("#list button").forEach((button, index) => {
      write(button, words.itemName(items[index], status.voice));
      button.ariaCurrent = String(items[index] === current);
      button.onclick = ({ detail }) => detail > 1 || this.actions.pick(items[index]);
    });
  }

  #showSpeech() {
    const { story, status, isFlat, offersSteps, trouble, ruleSet } = this.state;
    const captions = story.lines.map((line) => words.caption(line, this.state));
    const latest = captions.pop() ?? "";
    const earlier = captions.filter((text) => text.length <= LONG_CAPTION).join("  ·  ");
    const isLong = latest.length > LONG_CAPTION;
    // The review takes the captions' place, unless they are all that the player gets of the robot.
    const needsCaptions = this.state.mode === "play" && this.state.sound === "silent";
    reveal({
      speech: !isFlat && (!offersSteps || needsCaptions),
      beat: !offersSteps,
      earlier: !isLong && !offersSteps,
    });
    write($("caption"), latest);
    write($("earlier"), earlier);
    $("caption").dataset.clip = story.lines.at(-1)?.[0] ?? "";
    $("caption").classList.toggle("long", isLong || offersSteps);
    $("stage").classList.toggle("clockless", ruleSet?.has_clock === false || this.state.isFly);
    this.#countdown.show(isFlat ? null : story.clock, Boolean(status.is_held || trouble));
  }

  #showReview() {
    const { frame, frames, stepIndex, isFlat, offersSteps } = this.state;
    reveal({ review: offersSteps });
    if (!offersSteps) return;
    const move = words.moveText(frame, this.state);
    const heard = isFlat ? [] : (frame.heard ?? []);
    const lines = heard.map((line) => words.caption(line, this.state)).join(" · ");
    Object.assign($("step"), { max: frames.length - 1, value: stepIndex });
    $("step").ariaValueText = words.sentences(move, words.picture(frame, this.state));
    write($("step-text"), lines ? `${move} ${t("story.heard", { lines })}` : move);
  }

  #showVerdict() {
    const { headline, advice, mood = "", stars = 0, button } = verdict(this.state);
    write($("headline"), headline);
    write($("advice"), advice);
    $("verdict").dataset.mood = mood;
    write($("stars"), "★".repeat(Math.min(stars, STARS)).padEnd(STARS, "☆"));
    $("stars").ariaLabel = tOr(`stars.${stars}`, String(stars));
    reveal({ stars, go: button, "go-key": button?.key });
    write($("go-label"), button?.label ?? "");
    write($("go-key"), button?.key ?? "");
  }

  #showRobot() {
    const { hasHead, rules, head, mode, status, isHeadInThePast } = this.state;
    const isPlayer = mode === "play";
    const isDraggable = isPlayer && !this.state.isPlugged;
    const isPosedByKeys = status.controls?.is_dragged === false;
    write($("robot-title"), hasHead ? t("robot.title") : this.state.titleOf(rules));
    const ownControl = tOr(`${isPlayer ? "control" : "about"}.${rules}`, "");
    write($("own-control"), this.state.isPlugged ? t("advice.fly_brick") : ownControl);
    reveal({ gimbal: hasHead, "own-control": !hasHead, "drag-hint": isDraggable && hasHead });
    $("head").classList.toggle("draggable", isDraggable);
    this.#head.show(head, isHeadInThePast || !status.head || isPosedByKeys);
    reveal({ battery: isPlayer && this.state.story.faults.includes("battery") });
    write($("count-a"), angle(head.a));
    write($("count-b"), angle(head.b));
    write($("points"), t(`way.${head.direction}`));
  }

  #showKeys() {
    const { isFlat, isFly, head, heading, mode, hasControls, isPlaying, phase } = this.state;
    const { hasHead, hasOneButton } = this.state;
    const isPlayer = mode === "play";
    const spoken = { list: !isFlat, quieter: !isFlat, louder: !isFlat };
    /** @type {Record<string, boolean>} */
    const has = { ...spoken, food: hasHead, head: hasHead, escape: isFlat, end: true };
    write($("one-button-sign"), isFly ? "!" : "↻");
    write($("one-button-label"), t(isFly ? "robot.out" : "robot.turn"));
    write($("end-label"), t(phase === "list" ? "key.close" : "key.end"));
    reveal({
      turns: isPlayer && !hasOneButton && !this.state.isPlugged,
      "one-button": isPlayer && hasOneButton,
      others: isPlayer,
    });
    for (const id of ["turns", "others", "one-button"])
      $(id).toggleAttribute("disabled", !hasControls);
    for (const button of $$("#turns button"))
      button.ariaCurrent = String(button.dataset.way === (isFlat ? heading : head.direction));
    for (const button of $$("#others button")) {
      const { key = "" } = button.dataset;
      const works = phase === "list" ? key === "end" : isPlaying || key === "list";
      button.hidden = !has[key];
      button.ariaDisabled = String(!works);
    }
  }
}
