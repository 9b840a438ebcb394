// Keys, clicks and choices, each turned into one action.

import { STEPS } from "./cells.js";
import { $, $$, focusField, openDialog, showGame } from "./dom.js";
import { verdict } from "./verdict.js";

/**
 * @import {Actions} from "./actions.js"
 * @import {State} from "./state.js"
 */

/** @type {Record<string, number>} */
const REVIEW_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/**
 * A key is known by its place on the keyboard, whatever the layout types there.
 * @param {KeyboardEvent} event
 * @param {State} state
 * @returns {string | undefined} the program's name for it
 */
export function keyOf({ code, key, ctrlKey, metaKey, altKey }, { status: { keys } }) {
  return ctrlKey || metaKey || altKey ? undefined : (keys[code] ?? keys[key]);
}

/** @param {KeyboardEvent} event */
const isTyped = ({ key, ctrlKey, metaKey, altKey }) =>
  key.length === 1 && !(ctrlKey || metaKey || altKey);

/**
 * Whether the control that has the focus needs this key for itself.
 * @param {KeyboardEvent} event
 * @param {string | undefined} key
 */
function isTheControls({ target, key: sign }, key) {
  if (!(target instanceof HTMLElement)) return false;
  if (key === "go") return target.matches("button, [type=radio]:not(:checked)");
  return target.matches("input") && /^(Arrow|Page|Home|End)/.test(sign);
}

/**
 * @param {string | undefined} key
 * @param {State} state
 * @param {Actions} actions
 */
function actionFor(key, state, actions) {
  if (key === "go") return actions.space;
  if (key === "cube") return actions.toggleCube;
  if (key === "help") return () => $("help").click();
  if (key === "escape") return () => (actions.type(key), focusField());
  if (!key || key === "quit" || !state.hasControls) return null;
  return () => (focusField(), key in STEPS ? actions.steer(key) : actions.type(key));
}

/**
 * A flat game is too quick to wait for the finger to lift. Keys and screen readers only click.
 * @param {HTMLElement} button
 * @param {() => void} action
 */
function onPress(button, action) {
  let isDown = false;
  button.addEventListener("pointerdown", (event) => {
    isDown = event.button === 0 && !button.matches(":disabled");
    if (isDown) action();
  });
  button.addEventListener("click", (event) => {
    if (!isDown || event.detail === 0) action();
    isDown = false;
  });
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function connectControls(state, actions) {
  addEventListener("keydown", (event) => {
    if (state.mode === "table") return;
    if (!state.mode || state.status.trouble === "no_sound") return; // that key only wakes the sound
    const key = keyOf(event, state);
    if (openDialog() || isTheControls(event, key)) return;
    if (state.isPlaying && isTyped(event)) event.preventDefault(); // Firefox would search for it
    const moves = state.offersSteps && !event.altKey && !event.metaKey && REVIEW_STEPS[event.key];
    const action = moves ? () => actions.stepBy(moves) : actionFor(key, state, actions);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || moves) action();
  });

  addEventListener("keydown", (it) => state.mode && keyOf(it, state) && actions.use("keys"), true);
  addEventListener("pointerdown", (it) => it.pointerType === "touch" && actions.use("touch"), true);

  // After a click with the mouse, the keys are still the game's.
  $("main").addEventListener("click", ({ detail, target }) => {
    if (detail && target instanceof Element && target.closest("button, input, canvas"))
      focusField();
    // On a small screen the choices lie below the game.
    if (detail && target instanceof Element && target.matches("[name=rules]")) showGame();
  });

  for (const button of $$("#turns button"))
    onPress(button, () => actions.steer(button.dataset.way ?? ""));
  onPress($("one-button"), actions.go);
  for (const button of $$("#others button")) {
    const { key = "" } = button.dataset;
    button.onclick = key === "end" ? actions.end : () => actions.type(key);
  }

  // A click changes what this button does, so a double click counts once. Two moves are two moves.
  let clicked = "";
  $("go").onclick = ({ detail }) => {
    const action = verdict(state).button?.action;
    if (!action || (detail > 1 && !(action === "move" && clicked === "move"))) return;
    clicked = action;
    actions[action]();
  };
  $("show").onclick = actions.toggleCube;
  $("step-back").onclick = () => actions.stepBy(-1);
  $("step-on").onclick = () => actions.stepBy(1);
  const slider = /** @type {HTMLInputElement} */ ($("step"));
  slider.oninput = () => actions.stepTo(slider.valueAsNumber);

  $("choices").addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (!actions.choose(name, value)) $$("[name=rules]").forEach(untick);
  });
  /** @param {HTMLElement} radio */
  const untick = (radio) =>
    Object.assign(radio, { checked: radio.getAttribute("value") === state.status.rules });
}
