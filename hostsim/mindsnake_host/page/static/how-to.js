// How to play: a first visit's offer of the spoken lesson, three cards on the snake in the
// cube, and one on each other kind of game.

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

export class HowTo {
  #card = "";
  #typedLayer = 0;
  #holdsDemo = false;
  #cube = new CubeView($canvas("how-to-cube"));
  #layers = new Layers($("how-to-layers"), (layer, key) => this.#pick(layer, key));

  /**
   * @param {State} state
   * @param {Actions} actions
   */
  constructor(state, actions) {
    this.state = state;
    const dialog = $dialog("how-to");
    /** @param {number} cards */
    const turnBy = (cards) => this.#turnTo(CUBE_CARDS[CUBE_CARDS.indexOf(this.#card) + cards]);
    $("help").onclick = () => {
      this.#holdsDemo = state.mode === "demo" && !state.status.is_held;
      if (this.#holdsDemo) actions.hold(true);
      if (state.isRunningThrough) actions.runThrough();
      this.#turnTo(state.hasHead ? CUBE_CARDS[0] : state.isFlat ? "flat" : "fly");
    };
    $("how-to-close").onclick = $("how-to-done").onclick = () => dialog.close();
    $("how-to-back").onclick = () => turnBy(-1);
    $("how-to-next").onclick = $("how-to-pictures").onclick = () => turnBy(1);
    $("how-to-start").onclick = () => {
      dialog.close("learn");
      actions.learn();
    };
    $("how-to-keys").append(...$$("#turns button").map((button) => button.cloneNode(true)));
    for (const button of $$("#how-to-keys button"))
      button.onclick = () => this.#point(button.dataset.way ?? "");
    dialog.onkeydown = (event) => this.#type(event);
    dialog.onclose = () => {
      if (this.#holdsDemo) actions.hold(false);
      this.#holdsDemo = false;
      if (state.hasHead && state.mode === "play") remember({ taught: true });
      focusField();
    };
  }

  // Whether the robot's spoken lesson could start now.
  get offersLesson() {
    const { hasControls, isPlaying, status } = this.state;
    return hasControls && !isPlaying && Boolean(status.choices?.rules.includes("lesson"));
  }

  welcome() {
    this.#turnTo("welcome");
  }

  /** @param {string} card */
  #turnTo(card) {
    const index = CUBE_CARDS.indexOf(card);
    const hasPicture = card === "cells" || card === "ways";
    const starts = this.offersLesson && (card === "welcome" || card === "mind");
    const control = index < 0 && tOr(`control.${this.state.rules}`, "");
    this.#card = card;
    write($("how-to-title"), t(`how_to.${card}_title`));
    write($("how-to-text"), sentences(t(`how_to.${card}_text`), control));
    write($("how-to-task"), hasPicture ? t(`how_to.${card}_task`) : "");
    write(
      $("how-to-count"),
      index < 0 ? "" : t("how_to.count", { card: index + 1, cards: CUBE_CARDS.length }),
    );
    write($("how-to-close"), t(card === "welcome" ? "how_to.skip" : "how_to.close"));
    reveal({
      "how-to-picture": hasPicture,
      "how-to-layers": card === "cells",
      "how-to-keys": card === "ways",
      "how-to-questions": card === "mind",
      "how-to-reader": card === "welcome" || card === "mind",
      "how-to-back": index > 0,
      "how-to-next": hasPicture,
      "how-to-pictures": card === "welcome",
      "how-to-start": starts,
      "how-to-plug": card === "welcome",
      "how-to-done": !hasPicture && !starts,
    });
    this.#show([CENTRE], []);
    if (!$dialog("how-to").open) return $dialog("how-to").showModal();
    $("how-to-title").blur(); // so that a screen reader reads the new card
    $("how-to-title").focus();
  }

  /**
   * @param {Point[]} body
   * @param {Point[]} food
   * @param {string} [heading]
   */
  #show(body, food, heading) {
    this.#cube.show({ number: 0, body, food }, heading);
    this.#layers.show({ number: 0, body, food });
    for (const button of $$("#how-to-keys button"))
      button.ariaCurrent = String(button.dataset.way === heading);
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const key = keyOf(event, this.state) ?? "";
    const digit = Number(/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1]);
    event.stopPropagation(); // a key that closes the dialog is not the game's too
    if (key === "go" && event.target === $("how-to-title")) {
      event.preventDefault();
      $$("#how-to .primary:not([hidden])")[0].click();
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
    const where = t("how_to.where", { cell, layer: t(`layer.${layer}`), key: t(`cell.${key}`) });
    write($("how-to-task"), t(cell === FOOD ? "how_to.right" : "how_to.wrong", { where }));
    this.#show([CENTRE], cell === address(CENTRE) ? [] : [cellAt(layer, key)]);
  }

  /** @param {string} direction */
  #point(direction) {
    const cell = along(CENTRE, STEPS[direction]);
    write($("how-to-task"), t("how_to.leads", { way: t(`way.${direction}`), cell: address(cell) }));
    this.#show([cell, CENTRE], [], direction);
  }
}
