// All that the viewer can do.

import { $ } from "./dom.js";
import { remember } from "./preferences.js";
import { verdict } from "./verdict.js";
import * as words from "./words.js";

// A press this soon after the end was meant for the game, and must not start the next one.
const AFTERMATH_MS = 600;
const RUN_THROUGH_MS = { cube: 900, flat: 120 };

export function makeActions(state, link, playback, update) {
  let runTimer = null;
  const send = (what, fields) => state.hasControls && link.send(what, fields);
  const isAftermath = () =>
    state.phase === "review" && performance.now() - state.endedAtMs < AFTERMATH_MS;
  const lastStep = () => state.story.game.frames.length - 1;

  function moveTo(index) {
    state.step = Math.min(Math.max(index, 0), lastStep());
    update();
  }

  function run(isRunning) {
    clearInterval(runTimer);
    state.isRunningThrough = isRunning;
    if (isRunning) {
      if (state.stepIndex === lastStep()) state.step = 0;
      runTimer = setInterval(
        () => {
          moveTo(state.stepIndex + 1);
          if (!state.isFlat) playback.announce(words.moveText(state.frame, state.size));
          if (state.stepIndex === lastStep()) run(false);
        },
        RUN_THROUGH_MS[state.isFlat ? "flat" : "cube"],
      );
    }
    update();
  }

  function enterField() {
    $("field").focus({ preventScroll: true });
    $("stage").scrollIntoView({ block: "nearest" });
  }

  const actions = {
    press: (button) => send("press", { button }),
    place: (a, b) => send("place", { a, b }),
    tap: (across, down) => isAftermath() || send("tap", { across, down }),
    choose: (choice) => send("choose", choice),
    centre: () => actions.press("centre"),
    hold: () => link.send("hold", { held: !state.status.is_held }),
    runThrough: () => run(!state.isRunningThrough),

    steer(direction) {
      if (!state.isFlat) send("point", { direction });
      else if (direction !== "farther" && direction !== "closer" && !isAftermath())
        actions.press(direction);
    },

    pause() {
      if (state.phase === "playing" || (state.isFlat && state.phase === "review"))
        actions.press("pause");
    },

    start() {
      send("start");
      enterField();
    },

    practise() {
      if (state.isFlat) actions.choose({ rules: "practice" });
      actions.press("up");
      enterField();
    },

    takeOver() {
      link.send("take_over");
      enterField();
    },

    go() {
      const { button } = verdict(state);
      if (button) actions[button[1]]();
    },

    goByKey() {
      if (verdict(state).button?.[2] && !isAftermath()) actions.go();
    },

    toggleCube() {
      if (state.isFlat || state.mode === "replay") return;
      if (state.isPractice && state.phase !== "review")
        state.wantsCubeInPractice = !state.wantsCubeInPractice;
      else state.wantsCube = !state.wantsCube;
      if (state.isPlaying)
        playback.announce(
          state.showsCube ? words.picture(state.frame, state.size) : "The cube is hidden.",
        );
      update();
    },

    // The slider speaks for itself.
    stepTo(index) {
      run(false);
      moveTo(index);
    },

    stepBy(moves) {
      actions.stepTo(state.stepIndex + moves);
      playback.announce(
        `${words.moveText(state.frame, state.size)} ${words.picture(state.frame, state.size)}`,
      );
    },

    openGame(game) {
      run(false);
      link.send("open", { game });
    },

    chooseSound(sound) {
      state.sound = sound;
      playback.cut();
      if (state.mode !== "view") remember({ sound });
      update();
    },
  };
  return actions;
}
