// Who tells each fact: the robot's voice, or the screen reader. Never both, and never twice.

import { $, $dialog, openDialog } from "./dom.js";
import { t, tOr } from "./language.js";
import { troubleText } from "./plug.js";
import { foodWait, verdict } from "./verdict.js";
import * as words from "./words.js";

/**
 * @import {Playback} from "./playback.js"
 * @import {State} from "./state.js"
 * @import {End, GameEvent} from "./types.js"
 */

export class Reader {
  /** @type {End | null} */ #unsummed = null; // an ending to which the page has yet to add
  #isEndingTold = false;
  #summedPhase = ""; // the robot's own words about this phase would repeat the page's summary

  /**
   * @param {State} state
   * @param {Playback} playback
   */
  constructor(state, playback) {
    this.state = state;
    this.playback = playback;
    // The robot was quiet meanwhile. A dialog that has set something going leaves a returnValue.
    for (const dialog of [$dialog("how-to"), $dialog("leave")]) {
      dialog.addEventListener("close", () => {
        if (!dialog.returnValue && state.mode === "play") this.sumUp();
        dialog.returnValue = "";
      });
    }
  }

  // The robot keeps quiet while someone reads a dialog, or moves through the choices by keyboard.
  get #isMuted() {
    const { sound, mode, hasControls, isPlaying } = this.state;
    const isChoosing = !isPlaying && $("choices").querySelector(":focus-visible");
    const isBusy = openDialog() || isChoosing;
    const isSpare = mode === "play" ? !hasControls : mode === "demo" && document.hidden;
    return sound === "silent" || Boolean(isBusy) || isSpare;
  }

  get #robotTells() {
    const { isFlat, sound } = this.state;
    const { isAwake, isInterrupted } = this.playback;
    return !this.#isMuted && !isFlat && (sound === "reader" || (isAwake && !isInterrupted));
  }

  /** How things stand, and what Space does. */
  sumUp(preface = "", withHeadline = true) {
    const { headline, advice, stars, button } = verdict(this.state);
    const offer = !this.state.isPlugged && button?.key && `${button.key}: ${button.label}`;
    const steps = this.state.offersSteps && t("advice.steps");
    const earned = stars && tOr(`stars.${stars}`, "");
    this.#unsummed = null;
    this.#summedPhase = this.state.status.phase === "menu" ? "" : this.state.phase;
    this.playback.announce(
      words.sentences(preface, withHeadline && headline, advice, earned, offer, steps),
    );
  }

  // The robot says nothing of a game that the player has ended, not even that it set a record.
  #untoldEnding() {
    const end = this.#unsummed;
    if (end?.result !== "quit" || this.#isEndingTold) return "";
    const ending = t("headline.quit");
    return end.record ? t("headline.record", { ending }) : ending;
  }

  #takeLastRecord() {
    const told = this.#unsummed?.record ? this.#untoldEnding() : "";
    this.#unsummed = null;
    return told;
  }

  #takeEnding() {
    const ending = this.#untoldEnding();
    this.#isEndingTold ||= Boolean(ending);
    return ending && words.sentences(ending);
  }

  /** @param {GameEvent} event */
  hear(event) {
    const { state, playback } = this;
    const isUntold = !this.#robotTells;
    if (["press", "start", "resume", "menu"].includes(event.event)) this.#summedPhase = "";
    switch (event.event) {
      case "say": // a screen reader got the whole line when it first began
        return this.#say(event.clip, event.again ? [] : (event.line ?? [event.clip]));
      case "cut":
        return playback.cut();
      case "start":
        playback.forget();
        return playback.announce(
          words.sentences(this.#takeLastRecord(), state.ruleSet && foodWait(state.ruleSet)),
        );
      case "choice":
        if (state.isPlaying) break; // the lesson chooses the next game as it ends
        // The screen reader has just read the name, if a radio button was used.
        if (isUntold)
          this.sumUp(this.#takeLastRecord(), !$("choices").contains(document.activeElement));
        else playback.announce(this.#takeLastRecord());
        break;
      case "list":
        if (isUntold) playback.announce(words.itemName(event.item, state.status.voice));
        break;
      case "pause":
        if (event.reason !== "player" || openDialog()) break;
        if (isUntold) this.sumUp(state.isFlat ? words.picture(state.frame, state) : "");
        else if (state.waitsForSound) playback.announce(t("advice.no_sound"));
        break;
      case "resume":
        playback.announce(""); // a pause that is still waiting to be told is no longer true
        break;
      case "end":
        this.#unsummed = event;
        this.#isEndingTold = false;
        // After the other events of this message: their clips go first, and a choice overrules it.
        queueMicrotask(() => {
          if (state.phase === "review" && isUntold) this.sumUp();
        });
    }
  }

  /**
   * @param {string} clip
   * @param {string[]} line
   */
  #say(clip, line) {
    const { sound, status } = this.state;
    if (this.#isMuted) return;
    if (sound === "voice" || status.voice.tones.includes(clip)) return this.playback.play(clip);
    const summed = this.#summedPhase;
    const isSummed = summed === "review" || (summed === "paused" && clip.startsWith("pause"));
    if (!line.length || isSummed || clip.startsWith("plug_")) return;
    this.playback.announce(this.#takeEnding(), "ending");
    this.playback.announceNow(words.caption(line, this.state));
  }

  // The page's words for a brick's trouble have more detail than the robot's. Someone who is still
  // setting up needs that. In a game, the robot's few words are enough.
  tellTrouble() {
    const { sound, status, isPlugged, hasControls } = this.state;
    const isSaid = sound === "voice" && this.#robotTells && isPlugged;
    if (hasControls && !isSaid) this.playback.announce(troubleText(status.trouble ?? ""));
  }

  // The robot has said its last words after a game. Only what it has left out follows them.
  addToVerdict() {
    const { status, offersSteps } = this.state;
    if (status.phase === "menu") this.#summedPhase = "";
    if (status.phase !== "menu" || !offersSteps || !this.#unsummed || this.#isMuted) return;
    const [{ shown }, ending] = [this.#unsummed, this.#takeEnding()];
    this.#unsummed = null;
    this.playback.announce(words.sentences(ending, shown && t("story.shown"), t("advice.steps")));
  }
}
