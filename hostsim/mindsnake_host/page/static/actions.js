// All that the viewer can do.

import { $, $dialog, focusField, showGame, write } from "./dom.js";
import { front, t, useFront } from "./language.js";
import { remember } from "./preferences.js";
import { verdict } from "./verdict.js";
import * as words from "./words.js";

/**
 * @import {Playback} from "./playback.js"
 * @import {State} from "./state.js"
 * @import {Game, Link} from "./types.js"
 * @typedef {ReturnType<typeof makeActions>} Actions
 */

const RUN_THROUGH_MS = { cube: 900, flat: 120 };

/**
 * @param {State} state
 * @param {Link} link
 * @param {Playback} playback
 * @param {{update: () => void, showNotice: (text: string) => void}} page
 */
export function makeActions(state, link, playback, { update, showNotice }) {
  let runTimer = 0;
  /** @type {Game | null} */
  let reportedGame = null;
  const lastStep = () => state.frames.length - 1;

  /** @param {string} what */
  function send(what, fields = {}) {
    if (state.hasControls) link.send(what, fields);
  }

  /** @param {string} key as the program names it */
  function type(key) {
    // A game that went on before the sound is back would pause again.
    const waking = state.needsSound && state.phase !== "playing" && playback.waking;
    if (waking) waking.then(() => type(key));
    else if (key === "go" && state.waitsForSound) playback.announce(t("advice.no_sound"));
    else send("type", { key });
  }

  /** @param {number} index */
  function moveTo(index) {
    if (state.isStarting) send("pause"); // the viewer wants the review after all
    state.step = Math.min(Math.max(index, 0), lastStep());
    update();
  }

  /** @param {boolean} isRunning */
  function run(isRunning) {
    clearInterval(runTimer);
    state.isRunningThrough = isRunning;
    if (!isRunning) return;
    if (state.stepIndex === lastStep()) state.step = 0;
    const stepOn = () => {
      if (state.stepIndex + 1 >= lastStep()) run(false);
      moveTo(state.stepIndex + 1);
      if (!state.isFlat) playback.announce(words.moveText(state.frame, state));
    };
    runTimer = setInterval(stepOn, RUN_THROUGH_MS[state.isFlat ? "flat" : "cube"]);
  }

  function enterField() {
    focusField();
    showGame();
  }

  // The head is about to turn, so it must not stand for a move of the last game.
  function leaveThePast() {
    if (state.phase === "review") state.step = null;
  }

  const actions = {
    type,
    pause: () => send("pause"),
    move: () => type("go"),
    hold: (held = !state.status.is_held) => link.send("hold", { held }),
    stopRunning: () => run(false),
    /** @type {(across: number, down: number) => void} */
    tap: (across, down) => send("tap", { across, down }),

    go() {
      if ($("choices").contains(document.activeElement)) focusField(); // or it would pause again
      if (state.story.list) actions.pick(state.story.list.item);
      else type("go");
    },

    // The button lies among those that a player taps without looking, so it asks first.
    end() {
      if (state.phase === "list") type("end");
      else if (state.isPlaying) askToLeave(t("choice.leave_end"), () => type("end"));
    },

    /** @param {string} item of the robot's list */
    pick(item) {
      const pick = () => send("pick", { item });
      const rules = words.itemName(item, state.status.voice);
      if (!state.isPlaying || ["go_on", "help"].includes(item)) pick();
      else if (["skip", "mission"].includes(item)) askToLeave(t("choice.leave_end"), pick);
      else askToLeave(t(item === "pace" ? "choice.leave_pace" : "choice.leave", { rules }), pick);
    },

    /** @param {string} name "keys" or "touch", whichever the player has just used */
    use(name) {
      if (name === front) return;
      useFront(name);
      if (state.mode === "play") link.send("use", { front });
      update();
    },

    // A result says that the cube was shown, in whichever tab.
    reportCube() {
      const { mode, story } = state;
      if (mode !== "play" || story.game === reportedGame) return;
      if (!state.isPlaying || !state.showsCube || state.isFlat) return;
      reportedGame = story.game;
      link.send("draw_cube");
      if (story.game?.contest !== undefined) showNotice(t("notice.no_place"));
    },

    /** @param {string} direction */
    steer(direction) {
      leaveThePast();
      type(direction);
    },

    /** @type {(a: number, b: number) => void} */
    place(a, b) {
      leaveThePast();
      send("drag", { a, b });
    },

    runThrough() {
      run(!state.isRunningThrough);
      update();
    },

    start() {
      type("start");
      enterField();
    },

    learn() {
      chooseRules("lesson");
      actions.start();
    },

    takeOver() {
      link.send("take_over");
      enterField();
    },

    // In a player's tab the program knows best what Space means now.
    space() {
      const { button } = verdict(state);
      if (state.hasControls) actions.go();
      else if (button?.key) actions[button.action]();
      if (state.mode !== "replay") enterField();
    },

    toggleCube() {
      if (state.isFlat || state.mode === "replay") return;
      if (state.isPractice) state.wantsCubeInPractice = !state.wantsCubeInPractice;
      else state.wantsCube = !state.wantsCube;
      if (state.wantsCube && !state.isPlaying && typeof state.status.contest === "number")
        showNotice(t("notice.no_place"));
      if (state.isPlaying)
        playback.announce(state.showsCube ? words.picture(state.frame, state) : t("page.hidden"));
      update();
    },

    /** @param {number} index The slider speaks for itself. */
    stepTo(index) {
      run(false);
      moveTo(index);
    },

    /** @param {number} moves */
    stepBy(moves) {
      actions.stepTo(state.stepIndex + moves);
      const { frame } = state;
      playback.announce(words.sentences(words.moveText(frame, state), words.picture(frame, state)));
    },

    sampleVoice() {
      playback.cut();
      if (state.sound === "voice" && state.hasControls) playback.play("hello");
    },

    /**
     * @param {string} name of a group of radio buttons
     * @param {string} value
     * @returns {boolean} false if the choice waits for an answer
     */
    choose(name, value) {
      if (name === "rules" && state.isPlaying) {
        askToLeave(t("choice.leave", { rules: state.titleOf(value) }), () => chooseRules(value));
        return false;
      }
      if (name === "sound") chooseSound(value);
      else if (name === "rules") chooseRules(value);
      else if (name === "game") link.send("open", { game: Number(value) });
      else send("choose", { [name]: ["level", "mission"].includes(name) ? Number(value) : value });
      return true;
    },
  };

  /** @param {string} rules */
  function chooseRules(rules) {
    playback.cut();
    send("choose", { rules });
  }

  /**
   * @param {string} question
   * @param {() => void} leave
   */
  function askToLeave(question, leave) {
    const dialog = $dialog("leave");
    write($("leave-question"), question);
    $("leave-no").onclick = () => dialog.close();
    $("leave-yes").onclick = () => {
      dialog.close("yes");
      showGame();
      leave();
    };
    dialog.onclose = focusField;
    dialog.showModal();
  }

  /** @param {string} sound */
  function chooseSound(sound) {
    state.sound = sound;
    actions.sampleVoice();
    if (state.mode !== "view") remember({ sound });
    update();
  }

  return actions;
}
