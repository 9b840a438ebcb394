// All that the page knows: the program's status, the story so far and the viewer's own choices.

import { isFlat } from "./cells.js";
import { Story } from "./story.js";

export class State {
  status = {};
  story = new Story();
  trouble = ""; // with the link
  notice = "";
  sound = "voice";
  wantsCube = false;
  wantsCubeInPractice = true;
  step = null; // the frame under review; null is the last
  isRunningThrough = false; // a replay that steps by itself
  endedAtMs = -Infinity;

  get mode() {
    return this.status.mode;
  }

  get hasControls() {
    return Boolean(this.status.has_controls) && !this.trouble;
  }

  get rules() {
    return this.story.game?.rules ?? this.status.rules ?? "standard";
  }

  // A log may name rules that this program does not have.
  get ruleSet() {
    return Object.hasOwn(this.status.rule_sets, this.rules)
      ? this.status.rule_sets[this.rules]
      : null;
  }

  get control() {
    return this.ruleSet?.control;
  }

  titleOf(rules) {
    return Object.hasOwn(this.status.rule_sets, rules) ? this.status.rule_sets[rules].title : rules;
  }

  get size() {
    return this.story.game?.size ?? this.ruleSet.size;
  }

  get isFlat() {
    return isFlat(this.size);
  }

  get isPractice() {
    return this.ruleSet?.has_clock === false;
  }

  get phase() {
    const { game, pausedBy } = this.story;
    if (!game) return "menu";
    if (game.end || this.mode === "replay") return "review";
    return pausedBy ? "paused" : "playing";
  }

  get isPlaying() {
    return this.phase === "playing" || this.phase === "paused";
  }

  // Stepping back is for the cube. A flat game's board and controls stay put for the next game.
  get offersSteps() {
    return this.phase === "review" && (!this.isFlat || this.mode === "replay");
  }

  get stepIndex() {
    return this.step ?? this.story.game.frames.length - 1;
  }

  get frame() {
    if (this.story.game) return this.story.game.frames[this.stepIndex];
    return {
      number: 0,
      level: this.status.level ?? 1,
      body: this.ruleSet.body,
      food: [],
      score: 0,
    };
  }

  get heading() {
    if (this.phase === "review") return this.frame.direction;
    if (this.isPlaying) return this.story.aim?.direction;
    if (!this.isFlat) return this.status.head?.direction;
    return this.ruleSet.heading;
  }

  get head() {
    const aim = this.mode === "replay" ? this.frame.aim : this.story.aim;
    const head = this.status.head ?? aim ?? { a: 0, b: 0, direction: "right" };
    // In a game the direction is steering's, which waits for the head to come to rest.
    return this.isPlaying && aim ? { ...head, direction: aim.direction } : head;
  }

  get isCubeSwitchedOn() {
    return this.isPractice && this.phase !== "review" ? this.wantsCubeInPractice : this.wantsCube;
  }

  get showsCube() {
    return !this.isPlaying || this.isCubeSwitchedOn;
  }
}
