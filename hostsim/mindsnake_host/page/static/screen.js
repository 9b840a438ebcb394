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
    const notice = state.trouble ? t(state.trouble) : state.notice;
    write($("notice"), notice);
    reveal({ notice, main: state.mode, help: state.mode });
    if (!state.mode) return;
    reveal({ unmute: !isAwake && state.mode === "demo" && state.sound !== "silent" });
    $("main").dataset.phase = state.phase;
    $("main").classList.toggle("watching", state.mode !== "play");
    $("main").classList.toggle("flat", state.isFlat);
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
    const { frame, isFlat, ruleSet, rules, status, story, mode, isCubeSwitchedOn } = this.state;
    const record = status.records?.[rules];
    const timeMs = story.game?.end?.time_ms;
    const hasGoal = ruleSet && !isFlat && !ruleSet.is_lesson;
    write($("level"), frame.level ?? 1);
    write($("length"), frame.body.length);
    write($("goal"), hasGoal ? t("page.goal", { length: ruleSet.goal }) : "");
    write($("score"), frame.score ?? "–");
    write($("time"), words.time(timeMs ?? 0));
    write($("record"), (isFlat ? record?.score : record?.length) ?? "–");
    const effort = record && !isFlat && words.effort(record);
    write($("record-effort"), effort ? t("page.record_in", { effort }) : "");
    $("show").ariaChecked = String(isCubeSwitchedOn);
    reveal({
      "level-entry": ruleSet ? ruleSet.levels > 1 : !isFlat,
      "score-entry": isFlat,
      "time-entry": timeMs !== undefined,
      "record-entry": mode === "play" && !ruleSet?.is_lesson,
      show: !isFlat && mode !== "replay",
    });
  }

  #showField() {
    const { frame, isFlat, size, control, heading, showsCube, hasControls, phase } = this.state;
    const isDrawn = showsCube && !isFlat;
    reveal({ cube: !isFlat, board: isFlat, layers: isDrawn, compass: !isFlat && !showsCube });
    $("field").classList.toggle("paused", phase === "paused" && isFlat);
    $("board").classList.toggle("tappable", control === "taps" && hasControls);
    if (isFlat) this.board.show({ frame, size, control, heading });
    else this.#cube.show(isDrawn ? frame : null, heading);
    this.#layers.show(isDrawn ? frame : null);
    write($("heading"), heading ? t(`way.${heading}`) : "");
    write($("picture"), isFlat || showsCube ? words.picture(frame, size) : t("page.hidden"));
  }

  #showList() {
    const { story, status } = this.state;
    const { items = [], item: current } = story.list ?? {};
    reveal({ list: story.list });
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
    const captions = story.lines.map((line) => words.caption(line, status.voice));
    const latest = captions.pop() ?? "";
    const earlier = captions.filter((text) => text.length <= LONG_CAPTION).join("  ·  ");
    const isLong = latest.length > LONG_CAPTION;
    reveal({ speech: !isFlat && !offersSteps, earlier: !isLong });
    write($("caption"), latest);
    write($("earlier"), earlier);
    $("caption").dataset.clip = story.lines.at(-1)?.[0] ?? "";
    $("caption").classList.toggle("long", isLong);
    $("stage").classList.toggle("clockless", ruleSet?.has_clock === false);
    this.#countdown.show(isFlat ? null : story.clock, Boolean(status.is_held || trouble));
  }

  #showReview() {
    const { status, frame, frames, stepIndex, size, isFlat, offersSteps } = this.state;
    reveal({ review: offersSteps });
    if (!offersSteps) return;
    const move = words.moveText(frame, size);
    const heard = isFlat ? [] : (frame.heard ?? []);
    const lines = heard.map((line) => words.caption(line, status.voice)).join(" · ");
    Object.assign($("step"), { max: frames.length - 1, value: stepIndex });
    $("step").ariaValueText = words.sentences(move, words.picture(frame, size));
    write($("step-text"), lines ? `${move} ${t("story.heard", { lines })}` : move);
  }

  #showVerdict() {
    const { headline, advice, mood = "", button } = verdict(this.state);
    write($("headline"), headline);
    write($("advice"), advice);
    $("verdict").dataset.mood = mood;
    reveal({ go: button, "go-key": button?.key });
    write($("go-label"), button?.label ?? "");
    write($("go-key"), button?.key ?? "");
  }

  #showRobot() {
    const { isFlat, rules, head, mode, status, isHeadInThePast } = this.state;
    const isPlayer = mode === "play";
    write($("robot-title"), isFlat ? this.state.titleOf(rules) : t("robot.title"));
    write($("own-control"), tOr(`${isPlayer ? "control" : "about"}.${rules}`, ""));
    reveal({ gimbal: !isFlat, "own-control": isFlat, "drag-hint": isPlayer && !isFlat });
    $("head").classList.toggle("draggable", isPlayer);
    this.#head.show(head, isHeadInThePast || !status.head);
    write($("count-a"), `${head.a}°`);
    write($("count-b"), `${head.b}°`);
    write($("points"), t(`way.${head.direction}`));
  }

  #showKeys() {
    const { isFlat, head, heading, mode, control, hasControls, isPlaying, phase } = this.state;
    const isPlayer = mode === "play";
    const hasOneButton = control === "one_button";
    reveal({
      turns: isPlayer && !hasOneButton,
      "one-button": isPlayer && hasOneButton,
      others: isPlayer,
    });
    for (const id of ["turns", "others", "one-button"])
      $(id).toggleAttribute("disabled", !hasControls);
    for (const button of $$("#turns button"))
      button.ariaCurrent = String(button.dataset.way === (isFlat ? heading : head.direction));
    for (const button of $$("#others button")) {
      const { key } = button.dataset;
      const works = phase === "list" ? key === "end" : isPlaying || key === "list";
      button.hidden = key !== "end" && isFlat !== (key === "pause");
      button.ariaDisabled = String(!works);
    }
  }
}
