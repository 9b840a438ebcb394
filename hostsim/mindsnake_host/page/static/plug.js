// A LEGO brick on a USB cable: finding it, opening it and letting it go. The program has the
// protocol, and the page only carries bytes.

import { $, $$, $dialog, focusField, reveal, write } from "./dom.js";
import { front, t } from "./language.js";
import { preferences, remember } from "./preferences.js";
import { pageTrouble } from "./presence.js";
import { keepAwake } from "./wake-lock.js";

/**
 * @import {Playback} from "./playback.js"
 * @import {State} from "./state.js"
 * @import {Cable, Device, Link} from "./types.js"
 */

export const LEGO = 0x0694;
// A browser that is forbidden to show its chooser answers at once. No person closes it this fast.
const NO_CHOOSER_MS = 250;
const LOCK_MS = 1000; // a tab that is just letting the brick go needs a moment
const UDEV_RULE = 'SUBSYSTEM=="usb|hidraw", ATTRS{idVendor}=="0694", TAG+="uaccess"';
const ALLOW = `echo '${UDEV_RULE}' | sudo tee /etc/udev/rules.d/70-mindsnake.rules && sudo udevadm control --reload`;

/** @param {string} trouble */
export const troubleText = (trouble) => (trouble ? t(`plug.${trouble}`, { command: ALLOW }) : "");

/**
 * A browser gives the same error for several causes, so the system is the best clue.
 * @param {string} kind
 */
function whyNotOpened(kind) {
  if (/Linux/.test(navigator.userAgent) && !/Android/.test(navigator.userAgent))
    return "no_permission";
  return kind === "nxt" && /Windows/.test(navigator.userAgent) ? "no_driver" : "in_use";
}

/** @returns {Promise<(() => void) | null>} what gives it back, or null if another tab has it */
const takeLock = () =>
  new Promise((answer) => {
    const hold = () => new Promise((free) => answer(() => free(null)));
    const signal = AbortSignal.timeout(LOCK_MS);
    navigator.locks.request("mindsnake-brick", { signal }, hold).catch(() => answer(null));
  });

export class Plug {
  /** @type {Map<string, Cable>} */ #cables = new Map();
  /** @type {{kind: string, cable: Cable, unlock: () => void, isTaken: boolean} | null} */
  #held = null;
  #jobs = Promise.resolve(); // opening and closing must not overlap
  #hasLooked = false;
  #prefersKeys = preferences().prefersKeys;
  #pageTrouble = "";

  /**
   * @param {State} state
   * @param {Link} link
   * @param {Playback} playback
   */
  constructor(state, link, playback) {
    this.state = state;
    this.link = link;
    this.playback = playback;
    for (const button of $$("[data-plug]"))
      button.onclick = () =>
        this.#ask(button.dataset.plug ?? "", Boolean(button.closest("dialog")));
    $("unplug").onclick = () => {
      this.#preferKeys(true);
      link.send("take_up", { controls: "keys" });
      focusField();
    };
    addEventListener("shown", () => this.#follow());
    document.addEventListener("visibilitychange", () => this.#follow());
  }

  /**
   * @param {string} kind
   * @param {Cable} cable
   */
  offer(kind, cable) {
    this.#cables.set(kind, cable);
    cable.api?.addEventListener("connect", () => ((this.#hasLooked = false), this.#follow()));
  }

  /** @param {boolean} prefersKeys whether a brick that was allowed is now left alone */
  #preferKeys(prefersKeys) {
    this.#prefersKeys = prefersKeys;
    remember({ prefersKeys });
  }

  /** @param {() => Promise<unknown>} job */
  #inTurn(job) {
    this.#jobs = this.#jobs.then(job).then(() => {}, reportError);
  }

  /** @param {string} trouble */
  #fail(trouble) {
    this.link.send("plug_failed", { trouble });
  }

  /**
   * The player has clicked on that kind of brick.
   * @param {string} kind
   * @param {boolean} isFirstVisit
   */
  async #ask(kind, isFirstVisit) {
    $dialog("how-to").close("plug");
    focusField();
    const cable = this.#cables.get(kind);
    if (!cable) return this.#fail("nxt_command");
    if (!cable.api) return this.#fail(isSecureContext ? "no_support" : "no_https");
    const askedMs = performance.now();
    let device = await cable.findAllowed().catch(() => undefined);
    device ??= await cable.choose().catch(() => undefined);
    if (!device)
      return this.#fail(performance.now() - askedMs < NO_CHOOSER_MS ? "blocked" : `no_${kind}`);
    this.#preferKeys(false);
    this.#inTurn(async () => {
      await this.#take(kind, cable, device);
      const hasLesson = this.state.status.choices?.rules.includes("lesson");
      if (this.#held && isFirstVisit && hasLesson) this.link.send("choose", { rules: "lesson" });
    });
  }

  async #findAllowed() {
    for (const [kind, cable] of this.#cables) {
      const device = cable.api && (await cable.findAllowed().catch(() => undefined));
      if (device && !this.#held && this.state.hasControls) return this.#take(kind, cable, device);
    }
  }

  /** @type {(kind: string, cable: Cable, device: Device) => Promise<void>} */
  async #take(kind, cable, device) {
    const unlock = this.#held?.unlock ?? (await takeLock());
    if (!unlock) return this.#fail("in_use");
    try {
      await cable.open(device);
    } catch (error) {
      if (!this.#held) unlock();
      const isClaimed = error instanceof DOMException && error.name === "NetworkError";
      const why = whyNotOpened(kind);
      return this.#fail(isClaimed && why === "no_permission" ? "in_use" : why);
    }
    this.#held = { kind, cable, unlock, isTaken: false };
    this.#pageTrouble = "";
    $dialog("how-to").close("plug");
    this.link.send("take_up", { controls: kind });
    this.#tellPageTrouble();
    cable.begin();
    keepAwake(true);
  }

  async #letGo() {
    const held = this.#held;
    this.#held = null;
    if (!held) return;
    keepAwake(false);
    await held.cable.close();
    held.unlock();
  }

  #tellPageTrouble() {
    const trouble = pageTrouble(this.state, this.playback);
    if (trouble === this.#pageTrouble) return;
    this.#pageTrouble = trouble;
    this.link.send("page", { trouble });
  }

  // The program decides whether the brick is still in use: the player may have left it, or the
  // page may have gone on to another game, which then finds the brick again.
  #follow() {
    const { state } = this;
    if (!state.mode) return;
    const [held, controls] = [this.#held, state.status.controls?.name];
    if (held && state.hasControls && controls === held.kind) {
      held.isTaken = true;
      this.#tellPageTrouble();
    } else if (held && (held.isTaken || !state.hasControls)) {
      this.#hasLooked = false;
      this.#inTurn(async () => held === this.#held && (await this.#letGo(), this.#follow()));
    } else if (!held && !this.#hasLooked && !this.#prefersKeys) {
      this.#hasLooked = state.hasControls && controls !== "phone" && !state.isFlat;
      if (this.#hasLooked) this.#inTurn(() => this.#findAllowed());
    }
    this.#show();
  }

  /** @param {string} trouble */
  #warn(trouble) {
    this.playback.cut();
    if (this.state.sound === "voice") this.playback.play("plug_care");
    else this.playback.announceNow(troubleText(trouble));
  }

  #show() {
    const { mode, hasControls, isPlugged, isFlat, isPlaying, status } = this.state;
    // A program that has gone without a word can no longer keep the brick's menu frozen.
    const isAbandoned = Boolean(this.state.trouble) && isPlugged;
    const trouble = isAbandoned ? "out_of_reach" : (status.has_controls && status.trouble) || "";
    if (isAbandoned && $("plug-trouble").textContent !== troubleText(trouble)) this.#warn(trouble);
    const needsClick = !isPlugged || !["", "hidden", "no_sound"].includes(trouble);
    const name = status.controls?.name.toUpperCase() ?? "";
    write($("plug-text"), isPlugged ? t("plug.using", { name }) : t("plug.offer"));
    write($("plug-trouble"), troubleText(trouble));
    const isOffered = mode === "play" && hasControls && !(isFlat && isPlaying);
    reveal({ plug: isOffered, unplug: isPlugged, "plug-trouble": trouble });
    // On a computer, a browser that reaches no brick can be changed for one that does.
    const isPossible = front === "keys" || [...this.#cables.values()].some(({ api }) => api);
    document.body.classList.toggle("no-bricks", !isPossible);
    for (const button of $$("#plug [data-plug]"))
      button.hidden = !needsClick || (isPlugged && button.dataset.plug !== status.controls?.name);
  }
}
