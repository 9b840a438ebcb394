// Brings the document into line with the state.

import { BoardView } from "./board.js";
import { isFlat } from "./cells.js";
import { Countdown } from "./countdown.js";
import { CubeView } from "./cube.js";
import { $, element, reveal, write } from "./dom.js";
import { HeadView } from "./head.js";
import { Layers } from "./layers.js";
import { verdict } from "./verdict.js";
import * as words from "./words.js";

const LONG_CAPTION = 22;
const TAGLINES = { demo: "A bot plays by ear", view: "Live from the brick" };
const BRICK_LABELS = {
  menu: { left: "Level 1", centre: "Level 2", right: "Level 3", up: "Practice" },
  game: {
    left: "Food?",
    centre: "Pause",
    right: "Head?",
    up: "Louder",
    down: "Quieter",
    back: "End",
  },
  unused: { down: "Set-up", back: "End" },
};

export class Screen {
  #cube = new CubeView($("cube"));
  #layers = new Layers($("layers"));
  #countdown = new Countdown();
  #head;

  constructor(state, actions) {
    this.state = state;
    this.board = new BoardView($("board"), actions.tap);
    this.#head = new HeadView($("head"), actions.place);
  }

  update(isAwake) {
    const { state } = this;
    const notice = state.trouble || state.notice || state.status.log?.notices.join(" ");
    write($("notice"), notice ?? "");
    reveal({ notice, main: state.mode });
    if (!state.mode) return;
    reveal({ unmute: !isAwake && state.mode === "demo" && state.sound !== "silent" });
    $("main").dataset.phase = state.phase;
    $("main").classList.toggle("watching", state.mode !== "play");
    $("main").classList.toggle("flat", state.isFlat);
    $("main").classList.toggle("wide", state.size[0] > state.size[1]);
    if (state.mode !== "play")
      write($("tagline"), TAGLINES[state.mode] ?? `Replay of ${state.status.log.name}`);
    this.#showTally();
    this.#showField();
    this.#showSpeech();
    this.#showReview();
    this.#showVerdict();
    this.#showRobot();
    this.#showChoices();
  }

  #showTally() {
    const { frame, isFlat, ruleSet, rules, status, mode, phase, isCubeSwitchedOn } = this.state;
    const record = status.records?.[rules];
    write($("level"), frame.level);
    write($("length"), frame.body.length);
    write($("goal"), ruleSet && !isFlat ? ` of ${ruleSet.goal}` : "");
    write($("score"), frame.score ?? "–");
    write($("record"), (isFlat ? record?.score : record?.length) ?? "–");
    write($("record-moves"), record && !isFlat ? ` in ${words.count(record.moves, "move")}` : "");
    $("show").setAttribute("aria-checked", isCubeSwitchedOn);
    reveal({
      "level-entry": ruleSet ? ruleSet.levels > 1 : !isFlat,
      "score-entry": isFlat,
      "record-entry": mode === "play",
      show: !isFlat && mode !== "replay",
    });
    $("field").classList.toggle("paused", phase === "paused" && isFlat);
  }

  #showField() {
    const { frame, isFlat, size, control, heading, showsCube, hasControls } = this.state;
    const isDrawn = showsCube && !isFlat;
    reveal({ cube: !isFlat, board: isFlat, layers: isDrawn, compass: !isFlat && !showsCube });
    $("board").classList.toggle("tappable", control === "taps" && hasControls);
    if (isFlat) this.board.show(frame, size, control, heading);
    else this.#cube.show(isDrawn ? frame : null, heading);
    this.#layers.show(isDrawn ? frame : null);
    write($("heading"), heading ?? "");
    write($("picture"), isFlat || showsCube ? words.picture(frame, size) : "The cube is hidden.");
  }

  #showSpeech() {
    const { story, status, isFlat, phase, trouble } = this.state;
    const captions = story.lines.map((line) => words.caption(line, status.voice));
    const latest = captions.pop() ?? "";
    reveal({ speech: !isFlat && phase !== "review" });
    write($("caption"), latest);
    write($("earlier"), captions.filter((text) => text.length <= LONG_CAPTION).join("  ·  "));
    $("speech").lang = status.voice.language;
    $("caption").dataset.clip = story.lines.at(-1)?.[0] ?? "";
    $("caption").classList.toggle("long", latest.length > LONG_CAPTION);
    this.#countdown.show(isFlat ? null : story.clock, Boolean(status.is_held || trouble));
  }

  #showReview() {
    const { story, status, frame, size, offersSteps } = this.state;
    reveal({ review: offersSteps });
    if (!offersSteps) return;
    const move = words.moveText(frame, size);
    const heard = isFlat(size) ? [] : frame.heard.map((line) => words.caption(line, status.voice));
    Object.assign($("step"), { max: story.game.frames.length - 1, value: this.state.stepIndex });
    $("step").setAttribute("aria-valuetext", `${move} ${words.picture(frame, size)}`);
    write($("step-text"), heard.length ? `${move} Then heard: ${heard.join(" · ")}` : move);
  }

  #showVerdict() {
    const { headline, advice, mood = "", button } = verdict(this.state);
    write($("headline"), headline);
    write($("advice"), advice);
    $("verdict").dataset.mood = mood;
    reveal({ go: button, "go-key": button?.[2] });
    write($("go-label"), button?.[0] ?? "");
    write($("go-key"), button?.[2] ?? "");
  }

  #showRobot() {
    const { isFlat, rules, head, heading, mode, hasControls, isPlaying, isPractice, phase } =
      this.state;
    const { control } = this.state;
    const isPlayer = mode === "play";
    write($("robot-title"), isFlat ? this.state.titleOf(rules) : "The robot");
    write($("own-control"), isPlayer ? words.ownControl(rules) : words.blurb(rules));
    reveal({
      gimbal: !isFlat,
      "own-control": isFlat,
      turns: isPlayer && (control === "head" || control === "arrows"),
      "one-button": isPlayer && control === "one_button",
      zones: isPlayer && control === "taps",
      brick: isPlayer && !isFlat,
      "flat-keys": isPlayer && isFlat,
      "drag-hint": isPlayer && !isFlat,
    });
    $("head").classList.toggle("draggable", isPlayer);
    this.#head.show(head, !this.state.status.head);
    write($("count-a"), `${head.a}°`);
    write($("count-b"), `${head.b}°`);
    write($("points"), head.direction);
    $("turns").disabled = $("brick").disabled = $("one-button").disabled = !hasControls;
    for (const button of $("turns").querySelectorAll("button")) {
      button.setAttribute(
        "aria-current",
        button.dataset.way === (isFlat ? heading : head.direction),
      );
    }
    const labels = { ...BRICK_LABELS[isPlaying ? "game" : "menu"] };
    if (isPlaying && isPractice) labels.centre = "Move";
    if (phase === "paused") labels.centre = "Go on";
    for (const button of $("brick").querySelectorAll("button")) {
      const name = button.dataset.button;
      write(button.querySelector("span"), labels[name] ?? BRICK_LABELS.unused[name]);
      button.setAttribute("aria-disabled", !labels[name]);
    }
  }

  #showChoices() {
    const { status, mode, hasControls, sound } = this.state;
    const isPlayer = mode === "play";
    reveal({
      "game-choices": isPlayer,
      levels: isPlayer,
      "voice-choice": isPlayer,
      "sound-choice": mode !== "replay",
      "log-choice": mode === "replay",
    });
    $("sound").value = sound;
    if (mode === "replay") {
      const name = ({ rules, result, length }, index) =>
        `${index + 1}. ${this.state.titleOf(rules)}: ${(words.ENDINGS[result] ?? "unfinished").toLowerCase()}, length ${length}`;
      if (!$("log-game").length)
        status.log.games.forEach((game, index) =>
          $("log-game").add(new Option(name(game, index), index)),
        );
    }
    if (!isPlayer) return;
    if (!$("voice").length) this.#listChoices();
    for (const [name, { size }] of Object.entries(status.rule_sets)) {
      const record = status.records[name];
      write($(`best-${name}`), record ? `best ${isFlat(size) ? record.score : record.length}` : "");
    }
    // Only a change is applied, so that a choice on its way to the program is not undone.
    const chosen = JSON.stringify([status.rules, status.level, status.voice.name]);
    if (chosen !== this.chosen) {
      this.chosen = chosen;
      document.querySelector(`[name="rules"][value="${status.rules}"]`).checked = true;
      document.querySelector(`[name="level"][value="${status.level}"]`).checked = true;
      $("voice").value = status.voice.name;
    }
    const { size, has_clock: hasClock } = status.rule_sets[status.rules];
    $("cube-rules").disabled = $("flat-rules").disabled = $("voice").disabled = !hasControls;
    $("levels").disabled = !hasControls || isFlat(size) || !hasClock;
  }

  #listChoices() {
    const { voices, rule_sets: ruleSets } = this.state.status;
    for (const name of voices) $("voice").add(new Option(name, name));
    for (const [name, { size }] of Object.entries(ruleSets)) {
      $(isFlat(size) ? "flat-rules" : "cube-rules").append(
        element(
          "label",
          {},
          element("input", { type: "radio", name: "rules", value: name }),
          element("b", {}, this.state.titleOf(name)),
          " ",
          element("small", {}, words.blurb(name)),
          " ",
          element("span", { className: "best", id: `best-${name}` }),
        ),
      );
    }
  }
}
