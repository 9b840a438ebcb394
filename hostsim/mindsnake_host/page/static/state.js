// All that the page knows: the program's status, the story so far and the viewer's own choices.

import { isFlat } from "./cells.js";
import { t, tOr } from "./language.js";
import { Story } from "./story.js";

/** @import {Aim, Frame, RuleSet, Status} from "./types.js" */

export class State {
  status = /** @type {Status} */ ({}); // empty until the program first answers
  story = new Story();
  trouble = ""; // with the link: the entry that says what it is
  notice = "";
  sound = "voice";
  isSoundInterrupted = false;
  wantsCube = false;
  wantsCubeInPractice = true;
  /** @type {number | null} */ step = null; // the frame under review; null is the last
  isRunningThrough = false; // a replay that steps by itself

  get mode() {
    return this.status.mode;
  }

  get hasControls() {
    return Boolean(this.status.has_controls) && !this.trouble;
  }

  // It stays on the page after the program has stopped.
  get failure() {
    return this.status.failure ? `${t("notice.bot_failed")}\n${this.status.failure}` : "";
  }

  get needsSound() {
    return this.sound !== "silent" && !this.isFlat;
  }

  get waitsForSound() {
    return this.isSoundInterrupted && this.needsSound && this.phase === "paused";
  }

  get rules() {
    return this.story.game?.rules ?? this.status.rules ?? "standard";
  }

  /**
   * A log may name rules that this program does not have.
   * @param {string} rules
   * @returns {RuleSet | null}
   */
  ruleSetOf(rules) {
    return Object.hasOwn(this.status.rule_sets, rules) ? this.status.rule_sets[rules] : null;
  }

  /** @param {string} rules */
  titleOf(rules) {
    return tOr(`title.${rules}`, this.ruleSetOf(rules)?.title ?? rules);
  }

  get ruleSet() {
    return this.ruleSetOf(this.rules);
  }

  get control() {
    return this.ruleSet?.control;
  }

  get hasHead() {
    return (this.control ?? "head") === "head" && !this.isFlat;
  }

  get isMission() {
    return Boolean(this.ruleSet?.is_mission);
  }

  // The robot's list is open, and its items are the missions' numbers.
  get listsMissions() {
    return /^\d/.test(this.story.list?.item ?? "");
  }

  // The number of the mission that is on the screen, or else of the next one.
  get mission() {
    return this.story.game?.mission ?? this.status.mission;
  }

  // One button, and no snake.
  get isFly() {
    return this.control === "button";
  }

  get hasOneButton() {
    return this.isFly || this.control === "one_button";
  }

  get size() {
    return this.story.game?.size ?? this.status.rule_sets[this.rules].size;
  }

  get isFlat() {
    return isFlat(this.size);
  }

  get isPlaying() {
    return Boolean(this.story.game && !this.story.game.end) && this.mode !== "replay";
  }

  get phase() {
    const { game, list, isPaused } = this.story;
    if (list) return "list";
    if (this.isPlaying) return isPaused ? "paused" : "playing";
    return game && !this.waitsForBrick ? "review" : "menu";
  }

  get isPlugged() {
    return Boolean(this.status.controls?.is_plugged);
  }

  // The robot cannot go on until its link, a motor or a pose of its head is there.
  get waitsForBrick() {
    return this.isPlugged && ["halt", "setup", "rest_pose"].includes(this.status.phase ?? "");
  }

  // The player has asked for the next game, which waits until the verdict has been heard.
  get isStarting() {
    return this.status.phase === "starting";
  }

  get hasLearnt() {
    return Boolean(this.ruleSet?.is_lesson) && this.story.game?.end?.result === "win";
  }

  // A flat game's board and controls stay put for the next game, and so do a lesson's last words.
  get offersSteps() {
    return this.phase === "review" && (!(this.isFlat || this.hasLearnt) || this.mode === "replay");
  }

  // The other games all start on level 1.
  get offersLevels() {
    const ruleSet = this.ruleSetOf(this.status.rules ?? "");
    return ruleSet?.control === "head" && ruleSet.levels > 1;
  }

  get firstLevel() {
    return (this.offersLevels && this.status.level) || 1;
  }

  /** @returns {Frame[]} */
  get frames() {
    if (this.story.game) return this.story.game.frames;
    const { body } = this.status.rule_sets[this.rules];
    return [{ number: 0, level: this.firstLevel, body, food: [], score: 0 }];
  }

  get stepIndex() {
    return Math.min(this.step ?? Infinity, this.frames.length - 1);
  }

  get frame() {
    return this.frames[this.stepIndex];
  }

  // The way that the snake goes next.
  get heading() {
    if (this.isFly) return undefined;
    if (this.isPlaying) return this.story.aim?.direction;
    if (!this.story.game) return this.ruleSet?.heading ?? this.status.head?.direction;
    const next = this.frames.at(this.stepIndex + 1);
    return next?.direction ?? (this.isFlat || this.frame.crash ? this.frame.direction : undefined);
  }

  // In a review, the robot's head stands as it did for the next move.
  get isHeadInThePast() {
    return this.phase === "review" && this.step !== null;
  }

  /** @returns {Aim} */
  get head() {
    const { aim } = this.story;
    const then = this.isHeadInThePast && (this.frames.at(this.stepIndex + 1) ?? this.frame).aim;
    const head = then || (this.status.head ?? aim ?? { a: 0, b: 0, direction: "right" });
    // In a game the direction is steering's, which waits for the head to come to rest.
    return this.isPlaying && aim ? { ...head, direction: aim.direction } : head;
  }

  // Practice and the lesson have a switch of their own, which starts on.
  get isPractice() {
    return this.mode === "play" && Boolean(this.ruleSet?.is_forgiving);
  }

  get isCubeSwitchedOn() {
    return this.isPractice ? this.wantsCubeInPractice : this.wantsCube;
  }

  get showsCube() {
    return !this.isPlaying || this.isCubeSwitchedOn;
  }
}
