// Joins the link, the state, the playback and the screen. The game itself runs in the program.

import { makeActions } from "./actions.js";
import { connectControls } from "./controls.js";
import { $, $dialog, focusField, openDialog, showGame } from "./dom.js";
import { Ev3Cable } from "./ev3-cable.js";
import { browserLanguage, t, useLanguage } from "./language.js";
import { HowTo } from "./how-to.js";
import { Playback } from "./playback.js";
import { Plug } from "./plug.js";
import { preferences } from "./preferences.js";
import { watchPresence } from "./presence.js";
import { Reader } from "./reader.js";
import { Screen } from "./screen.js";
import { State } from "./state.js";
import { Story } from "./story.js";
import { TableView } from "./table.js";
import * as words from "./words.js";

/**
 * @import {Actions} from "./actions.js"
 * @import {Link, News, Status} from "./types.js"
 */

const NOTICE_MS = 8000;

useLanguage(browserLanguage);
export const state = new State();
export const playback = new Playback(update, () => showNotice(t("notice.no_voice")));
const reader = new Reader(state, playback);
/** @type {Link} */ export let link;
/** @type {Plug} */ export let plug;
/** @type {Ev3Cable} */ let ev3Cable;
/** @type {Actions} */ let actions;
/** @type {Screen} */ let screen;
/** @type {HowTo} */ let howTo;
/** @type {TableView} */ let table;
let noticeTimer = 0;

/**
 * Starts the page, with the kind of link that reaches its program.
 * @template {Link} Kind
 * @param {new (onMessage: typeof receive, onTrouble: typeof showTrouble) => Kind} LinkClass
 */
export function start(LinkClass) {
  const made = new LinkClass(receive, showTrouble);
  link = made;
  actions = makeActions(state, link, playback, { update, showNotice });
  screen = new Screen(state, actions);
  table = new TableView(state, link);
  howTo = new HowTo(state, actions);
  plug = new Plug(state, link, playback);
  ev3Cable = new Ev3Cable(link);
  plug.offer("ev3", ev3Cable);
  connectControls(state, actions);
  watchPresence(state, playback, actions);
  return made;
}

// Redraws the page. The parts that a site adds redraw themselves on the "shown" event.
export function update() {
  state.isSoundInterrupted = playback.isInterrupted;
  screen.update(playback.isAwake);
  table.show();
  actions.reportCube();
  dispatchEvent(new Event("shown"));
}

/** @param {string} text */
export function showNotice(text) {
  state.notice = text;
  playback.announce(text, "notice");
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    state.notice = "";
    update();
  }, NOTICE_MS);
  update();
  (openDialog()?.querySelector(".notice") ?? $("notice")).scrollIntoView({ block: "nearest" });
}

/** @param {string} entry */
function showTrouble(entry) {
  if (entry === state.trouble) return;
  state.trouble = entry;
  if (!state.status.failure) playback.announce(t(entry)); // a bot's failure has said it all
  update();
}

/** @param {News | {notice: string}} message */
function receive(message) {
  if ("notice" in message) return showNotice(message.notice);
  const { status, reset, events } = message;
  for (const request of message.to_brick) ev3Cable.write(request);
  const { status: before, trouble, isPlaying: wasPlaying } = state;
  if (!(trouble || reset || events.length || Object.keys(status).length)) return; // nothing to draw
  const isFresh = Boolean(status.run); // a new connection gets the whole status
  state.status = /** @type {Status} */ (isFresh ? status : { ...before, ...status });
  state.trouble = "";
  if (status.voice) {
    useLanguage(status.voice.language);
    if (!["replay", "table"].includes(state.mode))
      playback.load(status.voice, link.voice(status.voice.name));
    if (!isFresh) actions.sampleVoice();
  }
  if (status.volume_percent !== undefined) playback.volumePercent = status.volume_percent;
  if (reset) {
    actions.stopRunning();
    state.story = new Story(state.mode === "replay");
    state.step = state.mode === "replay" ? 0 : null;
  }
  for (const event of events) {
    state.story.hear(event);
    if (reset) continue; // events from before this tab connected are not read aloud
    if (event.event === "start") Object.assign(state, { step: null, notice: "" });
    if (["start", "resume"].includes(event.event) && state.hasControls) {
      showGame();
      if (state.isPlugged) openDialog()?.close("plug"); // a brick's buttons work behind a dialog
    }
    // One look at the cube must not cost a group its next race too.
    if (event.event === "end" && state.status.contest !== null && state.mode === "play")
      state.wantsCube = state.status.shows_cube;
    if (event.event === "flash") screen.board.flash();
    reader.hear(event);
  }
  if (status.failure) playback.announce(state.failure, "notice");
  if (status.trouble) reader.tellTrouble();
  if (status.phase && !reset) reader.addToVerdict();
  const isTold = !reset && events.some(({ event }) => event === "pause");
  if (isFresh && status.run !== before.run) arrive(Boolean(before.run), wasPlaying);
  else if (!isTold && !state.failure && (trouble || "has_controls" in status))
    reader.sumUp(trouble && t("notice.back"));
  update();
}

/**
 * @param {boolean} isRestart
 * @param {boolean} wasPlaying
 */
function arrive(isRestart, wasPlaying) {
  const { taught, sound } = preferences();
  const { status, mode } = state;
  state.sound = status.sound ?? (mode === "view" ? "silent" : sound); // a brick speaks for itself
  state.wantsCube = status.shows_cube;
  $dialog("leave").close("restart");
  state.notice = "";
  playback.announce(""); // such as that the program has stopped
  if (isRestart) showNotice(t(wasPlaying ? "notice.game_lost" : "notice.restarted"));
  update();
  if (mode === "table") return;
  const isNew = !taught && (state.status.mission ?? 1) <= 1;
  if (isNew && state.hasHead && state.phase === "menu" && howTo.offersLesson)
    return howTo.welcome();
  focusField();
  reader.sumUp(status.log ? words.gapText(status.log) : "");
}
