// A game with a clock never runs while its player cannot steer it or hear it.
// The program keeps the same rule for a tab that has gone, and for a computer that has slept.

import { $, openDialog } from "./dom.js";

/**
 * @import {Actions} from "./actions.js"
 * @import {Playback} from "./playback.js"
 * @import {State} from "./state.js"
 */

/**
 * For a player who does not look at the page. The robot must not ask for a press that its player
 * cannot hear, or that a hidden tab is too slow to answer.
 * @param {State} state
 * @param {Playback} playback
 */
export function pageTrouble(state, playback) {
  const isMute = state.sound === "voice" && (!playback.isAwake || playback.cannotSound);
  return document.hidden ? "hidden" : isMute ? "no_sound" : "";
}

/**
 * @param {State} state
 * @param {Playback} playback
 * @param {Actions} actions
 */
export function watchPresence(state, playback, actions) {
  const areKeysElsewhere = () =>
    !document.hasFocus() || $("choices").contains(document.activeElement);
  const cannotSteer = () =>
    document.hidden || openDialog() || (!state.isPlugged && areKeysElsewhere());
  const cannotHear = () => playback.cannotSound && state.needsSound;

  function check() {
    if (!state.hasControls || !state.ruleSet?.has_clock) return;
    const mayRun = state.phase === "playing" || state.isStarting;
    if (mayRun && (cannotSteer() || cannotHear())) actions.pause();
  }

  // "shown" follows all news, since a game may start or go on while its player is away.
  for (const change of ["blur", "focusin", "visibilitychange", "shown"])
    addEventListener(change, check);
}
