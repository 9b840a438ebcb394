// The served page's link to the program: a WebSocket. It keeps trying to reconnect, so an open tab
// finds a program that has been restarted.

import { browserLanguage, front } from "./language.js";

/** @import {News} from "./types.js" */

const GOING_AWAY = 1001;
const TRY_AGAIN_LATER = 1013;
const RETRY_MS = 700;
const TRIES_BEFORE_STOPPED = 5;
const SECRET = location.pathname.split("/")[1];

// Once our program has stopped, another user's may take its port, and must not be sent the secret.
async function isOurProgram() {
  const challenge = crypto.randomUUID();
  const proof = await (await fetch(`/knock?${challenge}`)).arrayBuffer();
  const bytes = (text = "") => new TextEncoder().encode(text);
  const kind = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", bytes(SECRET), kind, false, ["verify"]);
  return crypto.subtle.verify(kind, key, proof, bytes(`${location.port || 80} ${challenge}`));
}

export class SocketLink {
  /** @type {WebSocket | null} */ #socket = null;
  #run = "";
  #failures = 0;
  #silenceMs = 0;
  #watchdog = 0;

  /**
   * @param {(message: News | {notice: string}) => void} onMessage
   * @param {(entry: string) => void} onTrouble gets the entry of words that describes a lost link
   */
  constructor(onMessage, onTrouble) {
    this.onMessage = onMessage;
    this.onTrouble = onTrouble;
    this.#open();
  }

  /** @param {string} what */
  send(what, fields = {}) {
    if (this.#socket?.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify({ do: what, ...fields }));
  }

  /** @param {string} name */
  async voice(name) {
    return (await fetch(`voice?${new URLSearchParams({ name })}`)).arrayBuffer();
  }

  #open() {
    const query = new URLSearchParams({ language: browserLanguage, front, run: this.#run });
    this.#socket = new WebSocket(`ws://${location.host}/${SECRET}/socket?${query}`);
    this.#socket.onclose = ({ code }) => this.#closed(code);
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#failures = 0;
      this.#run = message.status?.run ?? this.#run;
      this.#silenceMs = message.status?.silence_ms ?? this.#silenceMs;
      clearTimeout(this.#watchdog);
      this.#watchdog = setTimeout(() => this.onTrouble("notice.stalled"), this.#silenceMs);
      this.onMessage(message);
    };
  }

  #closed(code = 0) {
    clearTimeout(this.#watchdog);
    this.#failures += code === GOING_AWAY ? TRIES_BEFORE_STOPPED : 1;
    const trouble = this.#failures < TRIES_BEFORE_STOPPED ? "notice.lost" : "notice.stopped";
    this.onTrouble(code === TRY_AGAIN_LATER ? "notice.full" : trouble);
    setTimeout(() => this.#reconnect(), RETRY_MS);
  }

  // After failed sockets, Firefox delays new ones in every tab. So check with a plain request that
  // the program is back, and only then open a socket.
  #reconnect() {
    // The server takes only a few tabs, so a hidden tab waits until it is visible again.
    if (document.hidden) setTimeout(() => this.#reconnect(), RETRY_MS);
    else
      isOurProgram().then(
        (isOurs) => (isOurs ? this.#open() : this.#closed()),
        () => this.#closed(),
      );
  }
}
