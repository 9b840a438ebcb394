// Joins the link, the state, the playback and the screen. The game itself runs in the program.

import { makeActions } from "./actions.js";
import { connectControls } from "./controls.js";
import { $ } from "./dom.js";
import { Lesson } from "./lesson.js";
import { Link } from "./link.js";
import { preferences } from "./preferences.js";
import { Screen } from "./screen.js";
import { Playback } from "./playback.js";
import { State } from "./state.js";
import { Story } from "./story.js";
import { verdict } from "./verdict.js";
import * as words from "./words.js";

const NOTICE_MS = 8000;

const state = new State();
const playback = new Playback(update, showNotice);
const link = new Link(receive, showTrouble);
const actions = makeActions(state, link, playback, update);
const screen = new Screen(state, actions);
const lesson = new Lesson(state, actions);
let noticeTimer = null;
connectControls(state, actions);

function update() {
  screen.update(playback.isAwake);
}

function showNotice(text) {
  state.notice = text;
  playback.announce(text);
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => ((state.notice = ""), update()), NOTICE_MS);
  update();
}

function showTrouble(text) {
  if (text === state.trouble) return;
  state.trouble = text;
  playback.announce(text);
  update();
}

function receive({ notice, status, reset, events }) {
  if (notice) return showNotice(notice);
  const [isFirst, before] = [!state.mode, state.status];
  state.status = { ...before, ...status };
  if (status.voice) playback.load(status.voice.clips);
  if (status.volume_percent !== undefined) playback.volumePercent = status.volume_percent;
  if (reset) {
    state.story = new Story(state.mode === "replay");
    state.step = state.mode === "replay" ? 0 : null;
  }
  for (const event of events) {
    state.story.hear(event);
    if (!reset) react(event); // what a tab catches up on is not news
  }
  if (isFirst) arrive();
  else if (before.has_controls !== state.status.has_controls) announceVerdict();
  else if (
    state.phase === "menu" &&
    state.hasControls &&
    status.head &&
    status.head.direction !== before.head.direction
  ) {
    announceVerdict(`The head points ${status.head.direction}.`); // the voice names turns only in a game
  }
  update();
}

function arrive() {
  const { taught, sound } = preferences();
  state.sound = state.mode === "view" ? "silent" : sound; // the brick speaks for itself
  state.wantsCube = state.status.shows_cube;
  update();
  if (!taught && state.hasControls && !state.isFlat && state.phase === "menu") return lesson.open();
  $("field").focus({ preventScroll: true });
  announceVerdict(state.status.log?.notices.join(" "));
}

function announceVerdict(preface = "") {
  const { headline, advice, button } = verdict(state);
  const offer = button?.[2] ? `${button[2]}: ${button[0]}.` : "";
  const review = state.offersSteps ? "The left and right arrows step through the moves." : "";
  playback.announce(
    `${preface} ${headline.replace(/\w$/, "$&.")} ${advice} ${offer} ${review}`.trim(),
  );
}

function react(event) {
  switch (event.event) {
    case "start":
      Object.assign(state, { step: null, wantsCubeInPractice: true, notice: "" });
      playback.announce("");
      break;
    case "end":
      state.endedAtMs = performance.now();
      // After the clips that came with this event have begun, so that it waits for them.
      queueMicrotask(announceVerdict);
      break;
    case "pause":
      if (state.isFlat) playback.announce(`Paused. ${words.picture(state.frame, state.size)}`);
      break;
    case "flash":
      screen.board.flash();
      break;
    case "cut":
      playback.cut();
      break;
    case "say":
      say(event);
  }
}

function say({ clip, line = [clip] }) {
  // The menu keeps quiet while someone reads the lesson or moves through the choices.
  const isBusy =
    $("lesson").open || (!state.isPlaying && $("choices").querySelector(":focus-visible"));
  if (state.sound === "silent" || isBusy || (state.mode === "play" && !state.hasControls)) return;
  const { voice } = state.status;
  if (state.sound === "voice" || words.isTone(clip)) playback.play(clip);
  else if (line.length) playback.announceNow(words.caption(line, voice), voice.language);
}
