// Keys, clicks and choices, each turned into one action.

import { $ } from "./dom.js";

const WAYS = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  w: "farther",
  s: "closer",
  PageUp: "farther",
  PageDown: "closer",
};
const BUTTONS = {
  1: "left",
  2: "centre",
  3: "right",
  "+": "up",
  "=": "up",
  "-": "down",
  Backspace: "back",
};
const QUESTIONS = { f: "left", h: "right" };
const REVIEW_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

// On a layout without Latin letters, a letter is known by its place on the keyboard.
function keyOf({ key, code }) {
  if (key.length > 1) return key;
  return key > "\x7f" && code.startsWith("Key") ? code.at(-1).toLowerCase() : key.toLowerCase();
}

export const wayOf = (event) => WAYS[keyOf(event)];

function actionFor(event, state, actions) {
  const key = keyOf(event);
  const isButtonTurn =
    state.control === "one_button" && state.phase === "playing" && state.hasControls;
  if (key === " " || key === "Enter") return isButtonTurn ? actions.centre : actions.goByKey;
  if (key === "c") return actions.toggleCube;
  if (state.offersSteps && key in REVIEW_STEPS) return () => actions.stepBy(REVIEW_STEPS[key]);
  if (!state.hasControls) return null;
  if (key in WAYS) return () => actions.steer(WAYS[key]);
  if (key === "Backspace") return () => actions.press("back");
  if (state.isFlat) return null;
  if (key in QUESTIONS) return state.isPlaying ? () => actions.press(QUESTIONS[key]) : null;
  return key in BUTTONS ? () => actions.press(BUTTONS[key]) : null;
}

export function connectControls(state, actions) {
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!state.mode || $("lesson").open || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") {
      actions.pause();
      return $("field").focus();
    }
    const isActivation = key === " " || key === "Enter";
    if (target.matches("select, [type=radio]") || (target.matches("button") && isActivation))
      return;
    if (target === $("step") && !isActivation) return;
    const action = actionFor(event, state, actions);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || (state.offersSteps && key in REVIEW_STEPS)) action();
  });

  // After a click with the mouse, the keys are still the game's.
  const refocus = () => $("field").focus({ preventScroll: true });
  $("main").addEventListener("click", (event) => {
    if (
      event.detail &&
      event.pointerType !== "touch" &&
      event.target.closest("button, input, canvas")
    )
      refocus();
  });

  // A flat game is too quick to wait for the finger to lift. Keys and screen readers only click.
  const onPress = (button, action) => {
    let isDown = false;
    button.addEventListener("pointerdown", (event) => {
      isDown = event.button === 0 && !button.matches(":disabled");
      if (isDown) action();
    });
    button.addEventListener("click", (event) => {
      if (!isDown || event.detail === 0) action();
      isDown = false;
    });
  };
  for (const button of $("turns").querySelectorAll("button"))
    onPress(button, () => actions.steer(button.dataset.way));
  onPress($("one-button"), actions.centre);
  for (const button of $("brick").querySelectorAll("button"))
    button.onclick = () => actions.press(button.dataset.button);
  $("go").onclick = actions.go;
  $("show").onclick = actions.toggleCube;
  $("step-back").onclick = () => actions.stepBy(-1);
  $("step-on").onclick = () => actions.stepBy(1);
  $("step").oninput = () => actions.stepTo($("step").valueAsNumber);

  $("choices").addEventListener("focusin", actions.pause);
  $("choices").addEventListener("change", ({ target: { id, name, value } }) => {
    if (id === "sound") actions.chooseSound(value);
    else if (id === "log-game") actions.openGame(Number(value));
    else actions.choose({ [name || id]: name === "level" ? Number(value) : value });
  });
  document.addEventListener("visibilitychange", () => document.hidden && actions.pause());
}
