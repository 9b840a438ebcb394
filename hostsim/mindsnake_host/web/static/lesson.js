// How to play: a first visit's offer of the spoken lesson, three cards on the cube, one on flat games.

import { STEPS, address, along, cellAt } from "./cells.js";
import { keyOf } from "./controls.js";
import { CubeView } from "./cube.js";
import { $, $$, $canvas, $dialog, focusField, reveal, write } from "./dom.js";
import { t, tOr } from "./language.js";
import { Layers } from "./layers.js";
import { remember } from "./preferences.js";
import { sentences } from "./words.js";

/**
 * @import {Actions} from "./actions.js"
 * @import {State} from "./state.js"
 * @import {Point} from "./types.js"
 */

const CENTRE = cellAt(2, 5);
const FOOD = "1 3";
const CUBE_CARDS = ["cells", "ways", "mind"];

export class Lesson {
  #card = "";
  #typedLayer = 0;
  #holdsDemo = false;
  #cube = new CubeView($canvas("lesson-cube"));
  #layers = new Layers($("lesson-layers"), (layer, key) => this.#pick(layer, key));

  /**
   * @param {State} state
   * @param {Actions} actions
   */
  constructor(state, actions) {
    this.state = state;
    const dialog = $dialog("lesson");
    /** @param {number} cards */
    const turnBy = (cards) => this.#turnTo(CUBE_CARDS[CUBE_CARDS.indexOf(this.#card) + cards]);
    $("help").onclick = () => {
      this.#holdsDemo = state.mode === "demo" && !state.status.is_held;
      if (this.#holdsDemo) actions.hold(true);
      if (state.isRunningThrough) actions.runThrough();
      actions.pause();
      this.#turnTo(state.isFlat ? "flat" : CUBE_CARDS[0]);
    };
    $("lesson-close").onclick = $("lesson-done").onclick = () => dialog.close();
    $("lesson-back").onclick = () => turnBy(-1);
    $("lesson-next").onclick = $("lesson-pictures").onclick = () => turnBy(1);
    $("lesson-start").onclick = () => {
      dialog.close("learn");
      actions.learn();
    };
    for (const button of $$("#lesson-keys button"))
      button.onclick = () => this.#point(button.dataset.way ?? "");
    dialog.onkeydown = (event) => this.#type(event);
    dialog.onclose = () => {
      if (this.#holdsDemo) actions.hold(false);
      this.#holdsDemo = false;
      if (this.#card !== "flat" && state.mode === "play") remember({ taught: true });
      focusField();
    };
  }

  // Whether the robot's spoken lesson could start now.
  get isOffered() {
    const { hasControls, isPlaying, status } = this.state;
    return hasControls && !isPlaying && Boolean(status.choices?.rules.includes("learn"));
  }

  welcome() {
    this.#turnTo("welcome");
  }

  /** @param {string} card */
  #turnTo(card) {
    const index = CUBE_CARDS.indexOf(card);
    const hasPicture = card === "cells" || card === "ways";
    const starts = this.isOffered && (card === "welcome" || card === "mind");
    const control = card === "flat" && tOr(`control.${this.state.rules}`, "");
    this.#card = card;
    write($("lesson-title"), t(`lesson.${card}_title`));
    write($("lesson-text"), sentences(t(`lesson.${card}_text`), control));
    write($("lesson-task"), hasPicture ? t(`lesson.${card}_task`) : "");
    write(
      $("lesson-count"),
      index < 0 ? "" : t("lesson.count", { card: index + 1, cards: CUBE_CARDS.length }),
    );
    write($("lesson-close"), t(card === "welcome" ? "lesson.skip" : "lesson.close"));
    reveal({
      "lesson-picture": hasPicture,
      "lesson-layers": card === "cells",
      "lesson-keys": card === "ways",
      "lesson-questions": card === "mind",
      "lesson-reader": card === "welcome" || card === "mind",
      "lesson-back": index > 0,
      "lesson-next": hasPicture,
      "lesson-pictures": card === "welcome",
      "lesson-start": starts,
      "lesson-done": !hasPicture && !starts,
    });
    this.#show([CENTRE], []);
    if (!$dialog("lesson").open) return $dialog("lesson").showModal();
    $("lesson-title").blur(); // so that a screen reader reads the new card
    $("lesson-title").focus();
  }

  /**
   * @param {Point[]} body
   * @param {Point[]} food
   * @param {string} [heading]
   */
  #show(body, food, heading) {
    this.#cube.show({ number: 0, body, food }, heading);
    this.#layers.show({ number: 0, body, food });
    for (const button of $$("#lesson-keys button"))
      button.ariaCurrent = String(button.dataset.way === heading);
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const key = keyOf(event, this.state) ?? "";
    const digit = Number(/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1]);
    event.stopPropagation(); // a key that closes the dialog is not the game's too
    if (key === "go" && event.target === $("lesson-title")) {
      event.preventDefault();
      $$("#lesson .primary:not([hidden])")[0].click();
    } else if (this.#card === "ways" && key in STEPS) {
      event.preventDefault();
      this.#point(key);
    } else if (this.#card === "cells" && digit) {
      const layer = this.#typedLayer;
      this.#typedLayer = !layer && digit <= 3 ? digit : 0;
      if (layer) this.#pick(layer, digit);
    }
  }

  /**
   * @param {number} layer
   * @param {number} key
   */
  #pick(layer, key) {
    const cell = `${layer} ${key}`;
    const where = t("lesson.where", { cell, layer: t(`layer.${layer}`), key: t(`cell.${key}`) });
    write($("lesson-task"), t(cell === FOOD ? "lesson.right" : "lesson.wrong", { where }));
    this.#show([CENTRE], cell === address(CENTRE) ? [] : [cellAt(layer, key)]);
  }

  /** @param {string} direction */
  #point(direction) {
    const cell = along(CENTRE, STEPS[direction]);
    write($("lesson-task"), t("lesson.leads", { way: t(`way.${direction}`), cell: address(cell) }));
    this.#show([cell, CENTRE], [], direction);
  }
}
