// The robot's one playback, through Web Audio, and the screen reader's turn to speak.

import { $, element } from "./dom.js";

// A clip that comes this little before the last one ends is its sequel, delivered early.
const OVERLAP_S = 0.15;
// Longer than the gap between two clips of one speech.
const QUIET_MS = 400;
const WAKE_MS = 700;
const KEPT_ANNOUNCEMENTS = 8;

/**
 * Each sound file comes after four bytes of length.
 * @param {ArrayBuffer} bytes
 * @param {string[]} clips
 */
function unpack(bytes, clips) {
  let end = 0;
  return new Map(
    clips.map((clip) => {
      const start = end + 4;
      end = start + new DataView(bytes).getUint32(end);
      return [clip, bytes.slice(start, end)];
    }),
  );
}

export class Playback {
  /** @type {{context: AudioContext, gain: GainNode} | null} */ #output = null;
  /** @type {Promise<Map<string, ArrayBuffer>>} */ #files = Promise.resolve(new Map());
  /** @type {Map<string, Promise<AudioBuffer | null>>} */ #buffers = new Map();
  /** @type {Record<string, number>} */ #lengthsMs = {};
  #queue = Promise.resolve();
  /** @type {Set<AudioBufferSourceNode>} */ #sources = new Set();
  #cuts = 0;
  #endsAtS = 0;
  #quietAtMs = 0;
  /** @type {Map<string, string>} */ #waiting = new Map(); // for the screen reader, by topic
  #timer = 0;
  #volume = 0.8;
  #hasFailed = false; // a clip has, since the last gesture
  isInterrupted = false; // the system has taken the sound, as for a call
  /** @type {Promise<void> | null} */ waking = null; // a gesture is trying to get the sound back
  // A site says so here, since its download of a voice can take seconds.
  isVoiceOnTheWay = () => false;

  /**
   * @param {() => void} onChange it has woken, is cut off, or has loaded a voice
   * @param {() => void} onTrouble a clip cannot be played
   */
  constructor(onChange, onTrouble) {
    this.onChange = onChange;
    this.onTrouble = onTrouble;
    for (const gesture of ["keydown", "pointerup", "click"])
      addEventListener(gesture, () => this.#wake(), true);
  }

  // A browser lets a page sound only after a gesture. After a call, a context can stay stuck for
  // good, so a new one takes its place. During the call, that one does not start either.
  #wake() {
    if (navigator.userActivation?.hasBeenActive === false || this.waking) return;
    const hasChanged = this.#hasFailed || !this.#output;
    this.#hasFailed = false;
    if (!this.#output || this.isInterrupted) this.#output = this.#open();
    const { context } = this.#output;
    const started = context.state === "running" ? null : context.resume().catch(() => {});
    if (this.isInterrupted) {
      const waited = new Promise((go) => setTimeout(go, WAKE_MS));
      this.waking = Promise.race([started, waited]).then(() => {
        this.waking = null;
        this.#followContext();
      });
    }
    if (hasChanged) this.onChange();
  }

  #open() {
    this.cut();
    if (this.#output) this.#output.context.onstatechange = null;
    this.#output?.context.close().catch(() => {});
    const context = new AudioContext();
    const gain = new GainNode(context, { gain: this.#volume });
    gain.connect(context.destination);
    context.onstatechange = () => this.#followContext();
    return { context, gain };
  }

  #followContext() {
    this.isInterrupted = this.#output?.context.state !== "running";
    this.onChange();
  }

  get isAwake() {
    return this.#output !== null;
  }

  get cannotSound() {
    return this.isInterrupted || this.#hasFailed || this.isVoiceOnTheWay();
  }

  /** @param {number} percent */
  set volumePercent(percent) {
    this.#volume = percent / 100;
    if (this.#output) this.#output.gain.gain.value = this.#volume;
  }

  /**
   * Takes a whole voice, so that no clip is late when it is needed.
   * @param {import("./types.js").Voice} voice
   * @param {Promise<ArrayBuffer>} pack
   */
  load({ clips, lengths_ms: lengthsMs }, pack) {
    this.#buffers = new Map();
    this.#lengthsMs = lengthsMs;
    this.#files = pack.then((bytes) => unpack(bytes, clips)).catch(() => new Map());
    this.#files.then(this.onChange);
  }

  /** @param {string} clip */
  play(clip) {
    const [output, cuts] = [this.#output, this.#cuts];
    if (!output) return;
    const decoding =
      this.#buffers.get(clip) ??
      this.#files
        .then((files) => output.context.decodeAudioData(files.get(clip) ?? new ArrayBuffer(0)))
        .catch(() => null);
    this.#buffers.set(clip, decoding);
    this.#quietAtMs = Math.max(this.#quietAtMs, performance.now() + QUIET_MS);
    this.#queue = this.#queue.then(async () => {
      const buffer = await decoding;
      this.#hasFailed ||= !buffer;
      if (!buffer) this.onTrouble();
      else if (cuts === this.#cuts) this.#start(buffer, this.#lengthsMs[clip], output);
    });
  }

  cut() {
    this.#cuts += 1;
    this.#stop();
  }

  #stop() {
    for (const source of this.#sources) source.stop();
    this.#sources.clear();
    this.#endsAtS = 0;
    this.#quietAtMs = Math.min(this.#quietAtMs, performance.now() + QUIET_MS);
  }

  /**
   * @param {AudioBuffer} buffer
   * @param {number} lengthMs without the silence that some browsers add to an MP3
   * @param {{context: AudioContext, gain: GainNode}} output
   */
  #start(buffer, lengthMs, { context, gain }) {
    const nowS = context.currentTime;
    if (this.#endsAtS > nowS + OVERLAP_S) this.#stop();
    const source = new AudioBufferSourceNode(context, { buffer });
    const startS = Math.max(nowS, this.#endsAtS);
    source.connect(gain);
    source.onended = () => this.#sources.delete(source);
    source.start(startS);
    this.#sources.add(source);
    this.#endsAtS = startS + lengthMs / 1000;
    this.#quietAtMs = performance.now() + (this.#endsAtS - nowS) * 1000 + QUIET_MS;
  }

  /**
   * For the screen reader, once the voice has finished.
   * @param {string} text which replaces one that waits on the same topic
   */
  announce(text, topic = "state") {
    this.#waiting.delete(topic);
    if (text) this.#waiting.set(topic, text);
    this.#announceIfQuiet();
  }

  #announceIfQuiet() {
    clearTimeout(this.#timer);
    if (performance.now() >= this.#quietAtMs) this.announceNow();
    else if (this.#waiting.size) this.#timer = setTimeout(() => this.#announceIfQuiet(), 100);
  }

  // What was announced is no longer true.
  forget() {
    this.#waiting.delete("state");
    $("announcements").replaceChildren();
  }

  /** @param {string[]} texts They follow the texts that were waiting, so that the order holds. */
  announceNow(...texts) {
    const log = $("announcements");
    for (const text of [...this.#waiting.values(), ...texts]) {
      log.append(element("p", { lang: document.documentElement.lang }, text));
      if (log.children.length > KEPT_ANNOUNCEMENTS) log.children[0].remove();
    }
    this.#waiting.clear();
  }
}
