// The time to the next beat, as a bar, a ring and a number.

import { $, stillness, write } from "./dom.js";
import { t } from "./language.js";

/** @import {Clock} from "./types.js" */

const URGENT_MS = 1000;
const FRAME_MS = 25;

export class Countdown {
  /** @type {Clock | null} */ #clock = null;
  #runs = false;
  #leftMs = 0;
  #sinceMs = 0;
  #timer = 0;

  /**
   * @param {Clock | null} clock the latest clock event
   * @param {boolean} isHeld stops it for a reason that has no event
   */
  show(clock, isHeld) {
    this.#leftMs = clock === this.#clock ? this.#nowLeftMs() : (clock?.left_ms ?? 0);
    this.#sinceMs = performance.now();
    this.#clock = clock;
    this.#runs = Boolean(clock?.runs) && !isHeld;
    this.#draw();
  }

  #nowLeftMs() {
    return Math.max(this.#leftMs - (this.#runs ? performance.now() - this.#sinceMs : 0), 0);
  }

  #draw() {
    const [clock, leftMs] = [this.#clock, this.#nowLeftMs()];
    const seconds = Math.ceil(leftMs / 1000);
    const shownMs = stillness.matches ? seconds * 1000 : leftMs;
    const part = clock ? Math.min(shownMs / clock.move_ms, 1) : 0;
    for (const id of ["beat", "ring"]) $(id).style.setProperty("--left", String(part));
    write($("seconds"), clock ? t("page.seconds", { seconds }) : "");
    $("stage").classList.toggle("waits", !this.#runs);
    $("stage").classList.toggle("urgent", this.#runs && leftMs < URGENT_MS);
    clearTimeout(this.#timer);
    const nextMs = stillness.matches ? (leftMs % 1000) + 1 : FRAME_MS;
    if (this.#runs && leftMs > 0) this.#timer = setTimeout(() => this.#draw(), nextMs);
  }
}
