// The robot's one playback, through Web Audio, and the screen reader's turn to speak.

import { $, element } from "./dom.js";

// A clip that comes this little before the last one ends is its sequel, delivered early.
const OVERLAP_S = 0.15;
// Longer than the gap between two clips of one speech.
const QUIET_MS = 400;
const KEPT_ANNOUNCEMENTS = 8;

// Each WAV file comes after four bytes of length.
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
  #context = null;
  #gain = null;
  #files = null;
  #buffers = new Map();
  #queue = Promise.resolve();
  #sources = new Set();
  #cuts = 0;
  #endsAtS = 0;
  #quietAtMs = 0;
  #waiting = null;
  #volume = 0.8;

  constructor(onChange, onTrouble) {
    this.onTrouble = onTrouble;
    // A browser lets a page sound only after a gesture.
    const wake = () => {
      if (navigator.userActivation?.hasBeenActive === false) return;
      if (!this.#context) {
        this.#context = new AudioContext();
        this.#context.onstatechange = onChange;
        this.#gain = new GainNode(this.#context, { gain: this.#volume });
        this.#gain.connect(this.#context.destination);
        onChange();
      }
      if (this.#context.state !== "running") this.#context.resume();
    };
    for (const gesture of ["keydown", "pointerup", "click"]) addEventListener(gesture, wake, true);
  }

  get isAwake() {
    return this.#context !== null;
  }

  set volumePercent(percent) {
    this.#volume = percent / 100;
    if (this.#gain) this.#gain.gain.value = this.#volume;
  }

  // Fetches the current voice, so that no clip is late when it is needed.
  load(clips) {
    this.#buffers = new Map();
    this.#files = fetch("voice")
      .then(async (response) => unpack(await response.arrayBuffer(), clips))
      .catch(() => new Map());
  }

  play(clip) {
    if (!this.#context) return;
    if (!this.#buffers.has(clip)) {
      const decoding = this.#files.then((files) => this.#context.decodeAudioData(files.get(clip)));
      this.#buffers.set(
        clip,
        decoding.catch(() => null),
      );
    }
    const [cuts, decoding] = [this.#cuts, this.#buffers.get(clip)];
    this.#quietAtMs = Math.max(this.#quietAtMs, performance.now() + QUIET_MS);
    this.#queue = this.#queue.then(async () => {
      const buffer = await decoding;
      if (!buffer) this.onTrouble("The voice did not load. Reload the page, or choose another.");
      else if (cuts === this.#cuts) this.#start(buffer);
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

  #start(buffer) {
    const nowS = this.#context.currentTime;
    if (this.#endsAtS > nowS + OVERLAP_S) this.#stop();
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    const startS = Math.max(nowS, this.#endsAtS);
    source.connect(this.#gain);
    source.onended = () => this.#sources.delete(source);
    source.start(startS);
    this.#sources.add(source);
    this.#endsAtS = startS + buffer.duration;
    this.#quietAtMs = performance.now() + (this.#endsAtS - nowS) * 1000 + QUIET_MS;
  }

  // For the screen reader, once the voice has finished. A newer text replaces one that waits.
  announce(text) {
    clearTimeout(this.#waiting);
    if (!text) return;
    if (performance.now() < this.#quietAtMs)
      this.#waiting = setTimeout(() => this.announce(text), 100);
    else this.announceNow(text);
  }

  announceNow(text, language = "en") {
    const log = $("announcements");
    log.append(element("p", { lang: language }, text));
    if (log.children.length > KEPT_ANNOUNCEMENTS) log.firstChild.remove();
  }
}
