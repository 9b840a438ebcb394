// The site's link to the program, which runs in this tab on Pyodide. It runs on the main thread,
// where it can reach localStorage. A worker keeps no better time, and needs a quarter more memory.

import { browserLanguage, front, nameOf, t } from "./language.js";
import { state } from "./main.js";
import { startPython } from "./python.js";
import { racesShelf, shelf } from "./shelf.js";

/** @import {News} from "./types.js" */

const STEP_MS = 10;

const asked = () => JSON.stringify([...new URLSearchParams(location.search)]);

const storedVoice = () => JSON.parse(JSON.parse(shelf.read())["settings.json"] ?? "{}").voice;

// A guess, so that the download can start early. The program makes the real choice.
const likelyVoice = () =>
  new URLSearchParams(location.search).get("voice") ?? storedVoice() ?? browserLanguage;

export class PythonLink {
  /** @type {any} */ #python = null;
  /** @type {Record<string, any> | null} */ #program = null;
  /** @type {Map<string, Promise<Blob>>} */ #voices = new Map();
  voicesOnTheWay = 0;

  /**
   * @param {(message: News | {notice: string}) => void} onMessage
   * @param {(entry: string) => void} onTrouble
   */
  constructor(onMessage, onTrouble) {
    this.onMessage = onMessage;
    this.onTrouble = onTrouble;
    this.started = this.#start();
    this.started.catch((error) => loading.fail("loading.broken", error));
  }

  async #start() {
    // The loader downloads the voice while Python starts, since the network is idle then.
    const voice = Promise.resolve()
      .then(() => this.#fetchVoice(likelyVoice()))
      .catch(() => {}); // the page asks again, for the voice that the program chooses
    this.#python = await startPython();
    const { Program } = this.#python.pyimport("mindsnake_host.site.program");
    const program = Program("/tmp", [shelf, racesShelf], browserLanguage, front, asked());
    // Each look at a Python method makes a proxy, so the busy ones are looked up once.
    const { advance, hear } = program;
    this.#program = { advance, hear, whole: program };
    this.#python.runPython("import gc; gc.freeze(); gc.enable()"); // see precompile.mjs
    await voice; // or a game could start with no sound
    await loading.end();
    this.#sendFirstMessage();
    let beforeMs = Date.now(); // performance.now would stand still while the computer sleeps
    const step = () => {
      const nowMs = Date.now();
      const elapsedMs = Math.max(nowMs - beforeMs, 0);
      beforeMs = nowMs;
      this.#tell(this.#call("advance", elapsedMs));
    };
    setInterval(step, STEP_MS);
  }

  /**
   * @param {string} method
   * @param {unknown[]} values
   */
  #call(method, ...values) {
    try {
      return this.#program && (this.#program[method] ?? this.#program.whole[method])(...values);
    } catch (error) {
      this.#stop(error);
    }
  }

  /** @param {unknown} error a fault in the program, which cannot go on after it */
  #stop(error) {
    this.#program = null;
    this.onTrouble("site.stopped");
    throw error;
  }

  /** @param {string | undefined} text */
  #tell(text) {
    if (text) this.onMessage(JSON.parse(text));
  }

  /** @param {string} what */
  send(what, fields = {}) {
    this.#tell(this.#call("hear", JSON.stringify({ do: what, ...fields })));
  }

  /** @param {string} name */
  async voice(name) {
    this.voicesOnTheWay += 1;
    try {
      const pack = await this.#fetchVoice(name).catch(() => this.#useAnotherVoice(name));
      return await pack.arrayBuffer();
    } finally {
      this.voicesOnTheWay -= 1;
    }
  }

  /** @param {string} name */
  #fetchVoice(name) {
    if (!Object.hasOwn(SITE.voices, name)) throw new Error(`There is no voice ${name}`);
    const pack = this.#voices.get(name) ?? loading.part(SITE.voices[name]);
    this.#voices.set(name, pack);
    pack.catch(() => this.#voices.delete(name));
    return pack;
  }

  /**
   * The game goes on in a voice that this tab has used, or else in any that it can get.
   * @param {string} missing
   */
  async #useAnotherVoice(missing) {
    for (const name of new Set([...this.#voices.keys(), ...Object.keys(SITE.voices)])) {
      const pack = name !== missing && (await this.#fetchVoice(name).catch(() => null));
      if (!pack) continue;
      if (state.status.voice.name === missing) {
        // A demo takes no choices, so it starts again.
        if (state.mode === "play") this.send("choose", { voice: name });
        else this.#call("visit", front, JSON.stringify([...JSON.parse(asked()), ["voice", name]]));
        this.#sendFirstMessage();
        const voice = Object.hasOwn(SITE.words, missing) ? nameOf(missing) : missing;
        this.onMessage({ notice: t("loading.no_voice", { voice }) });
      }
      return pack;
    }
    throw new Error("No voice can be loaded");
  }

  /**
   * @param {object} cable
   * @returns {Promise<void>} which ends when the player has put the brick down
   */
  async playNxt(cable) {
    try {
      await this.#program?.whole.play_nxt.callPromising(cable);
    } catch (error) {
      this.#stop(error);
    }
  }

  // Starts the game or the demo that the address now asks for.
  visit() {
    this.#call("visit", front, asked());
    this.#sendFirstMessage();
  }

  // The page shows its first message silently, so send that before the robot's greeting.
  #sendFirstMessage() {
    this.#tell(this.#call("advance", 0));
  }

  /**
   * Calls a method of site/program.py, and shows what has changed.
   * @param {string} method
   * @param {unknown[]} values
   */
  ask(method, ...values) {
    const answer = this.#call(method, ...values);
    this.#sendFirstMessage();
    return answer;
  }

  /** @param {File} file One that has gone since it was chosen is as good as empty. */
  async bytesOf(file) {
    return this.#python.toPy(await file.arrayBuffer().catch(() => new ArrayBuffer(0)));
  }
}
