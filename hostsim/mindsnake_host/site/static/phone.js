// The phone as the head: its sensor, and a screen of three areas. controls/phone.py does the rest.

import { $, $$, element, focusField, openDialog, reveal, write } from "./dom.js";
import { t } from "./language.js";
import { link, playback, showNotice, state } from "./main.js";
import { pageTrouble } from "./presence.js";
import { isFramed } from "./outlets.js";
import { keepAwake } from "./wake-lock.js";
import * as words from "./words.js";

const FIRST_READING_MS = 1500;
const STILL_MS = 250;
const HOLD_MS = 800;
// What the three areas do.
const LABELS = {
  list: ["phone.before", "button.choose", "phone.next"],
  beat: ["key.food", "button.pause", "key.head"],
  paused: ["key.food", "button.go_on", "key.head"],
  moves: ["key.food", "button.move", "key.head"],
  levels: ["phone.level", "phone.level", "phone.level"],
  start: ["button.play", "button.play", "button.play"],
  fly: ["button.pause", "robot.out", "button.pause"],
  flyPaused: ["button.pause", "button.go_on", "button.pause"],
  aiming: ["phone.repeat", "button.go_on", "phone.repeat"],
  lost: ["phone.repeat", "phone.repeat", "phone.repeat"],
  silent: ["page.unmute", "page.unmute", "page.unmute"],
};

/** @type {{alpha: number, beta: number} | null} */ let reading = null;
let isHeld = false;
let sentMs = 0;
let toldTrouble = "";
let losesGame = false; // the program chooses another in place of a flat one

function sendReading() {
  if (!isHeld || !reading) return;
  sentMs = performance.now();
  link.send("tilt", reading);
}

// A phone that lies still reports no orientation, but its motion shows that the sensor is alive.
const onMotion = () => performance.now() - sentMs > STILL_MS && sendReading();

/** @param {DeviceOrientationEvent} event */
function onOrientation({ alpha, beta }) {
  if (alpha !== null && beta !== null) reading = { alpha, beta };
  sendReading();
}

/** @returns {Promise<string>} the entry that says why there is no sensor, or nothing */
async function openSensor() {
  if (!isSecureContext) return "phone.no_https";
  const sensor = /** @type {any} */ (window.DeviceOrientationEvent);
  if (!sensor) return "phone.no_sensor";
  // A browser that asks does so only within a tap.
  if ((await sensor.requestPermission?.().catch(() => "denied")) === "denied")
    return "phone.no_permission";
  addEventListener("deviceorientation", onOrientation);
  addEventListener("devicemotion", onMotion);
  for (let waitedMs = 0; !reading && waitedMs < FIRST_READING_MS; waitedMs += 50)
    await new Promise((go) => setTimeout(go, 50));
  if (!reading) closeSensor();
  return reading ? "" : "phone.no_sensor";
}

function closeSensor() {
  removeEventListener("deviceorientation", onOrientation);
  removeEventListener("devicemotion", onMotion);
  reading = null;
}

/** @param {string} [rules] the game to choose, before the robot tells of the phone */
export async function takeUpPhone(rules) {
  keepAwake(true); // within the tap, since the player may take long to allow the sensor
  const fault = await openSensor();
  // A frame that forbids the sensor looks just like a phone that has none, or that was refused it.
  if (fault)
    showNotice(
      `${t(isFramed && isSecureContext ? "phone.framed" : fault)} ${t("phone.use_touch")}`,
    );
  isHeld = !fault && state.hasControls;
  if (!isHeld) return putDown();
  toldTrouble = "";
  losesGame = state.isFlat && !rules;
  if (rules) link.send("choose", { rules });
  link.send("take_up", { controls: "phone" });
  sendReading();
}

function tellTrouble() {
  const trouble = pageTrouble(state, playback);
  if (!isHeld || trouble === toldTrouble) return;
  toldTrouble = trouble;
  link.send("page", { trouble });
}

function putDown() {
  isHeld = false;
  closeSensor();
  keepAwake(false);
}

function waitsFor() {
  if (toldTrouble === "no_sound") return "phone.no_sound";
  return state.status.controls?.is_lost ? "phone.lost" : "phone.aim";
}

// Between a contest's races, holding the right area hands them in.
function offersHandIn() {
  const { logged, controls } = /** @type {SiteStatus} */ (state.status);
  return Boolean(logged.races) && !state.isPlaying && !controls?.is_leaving;
}

function labels() {
  const { phase, ruleSet, isPlaying, isFly, status } = state;
  if (toldTrouble === "no_sound") return LABELS.silent;
  if (status.phase === "halt") return waitsFor() === "phone.aim" ? LABELS.aiming : LABELS.lost;
  if (isFly && phase === "paused") return LABELS.flyPaused;
  if (phase === "list" || phase === "paused") return LABELS[phase];
  if (isPlaying && isFly) return LABELS.fly;
  if (isPlaying) return ruleSet?.has_clock ? LABELS.beat : LABELS.moves;
  return (ruleSet?.levels ?? 0) > 1 ? LABELS.levels : LABELS.start;
}

export function showPhone() {
  const { controls, phase: robotsPhase } = state.status;
  const wasOn = !$("phone").hidden;
  const isOn = controls?.name === "phone";
  reveal({ phone: isOn });
  document.body.classList.toggle("by-phone", isOn);
  if (wasOn && !isOn) (putDown(), focusField());
  if (!isOn) return;
  if (!wasOn) {
    openDialog()?.close("phone"); // the robot is silent behind a dialog
    $$("#phone [data-area]")[1].focus();
  }
  tellTrouble();
  const isLeaving = controls.is_leaving;
  const trouble = isLeaving ? t("phone.leaving") : robotsPhase === "halt" && t(waitsFor());
  const holds = isLeaving
    ? ["", "", t("phone.hold_to_leave")]
    : [
        t("phone.hold_to_leave"),
        robotsPhase === "halt" ? "" : t("phone.hold_for_list"),
        offersHandIn() ? t("phone.hold_to_hand_in") : "",
      ];
  const notice = $("notice").hidden ? "" : $("notice").textContent;
  const { phase, story, head, hasHead } = state;
  const result = story.game?.end && words.outcome(story.game, state);
  const goal =
    (phase === "menu" || phase === "review") && words.sentences(result, t("phone.start"));
  write($("phone-way"), hasHead ? t(`way.${head.direction}`) : "");
  write($("phone-headline"), $("headline").textContent ?? "");
  write($("phone-caption"), notice || trouble || goal || ($("caption").textContent ?? ""));
  $$("#phone span").forEach((node, at) =>
    write(node, t(labels()[at], { level: Math.min(Math.max(state.firstLevel + at - 1, 1), 3) })),
  );
  $$("#phone small").forEach((node, at) => write(node, holds[at]));
  $("phone").dataset.mood = $("verdict").dataset.mood;
  if (!wasOn && losesGame) showNotice(t("site.other_game", { game: state.titleOf(state.rules) }));
}

// A phone that is pointed about makes its screen turn. The areas must stay under the same thumb.
function holdUpright() {
  // An upright iPad gives 90 as its screen's angle, but its sensor goes by window.orientation.
  const angle = window.orientation ?? screen.orientation?.angle ?? 0;
  $("phone").style.rotate = `${-angle}deg`;
  $("phone").classList.toggle("turned", angle % 180 !== 0);
}

for (const button of $$("#phone [data-area]")) {
  button.append(element("small"));
  let timer = 0;
  let wakesSound = false; // such a tap is no press, since the robot could not ask for it
  let handsIn = false; // when the thumb lifts, since a browser allows a download only then
  const cancel = () => (clearTimeout(timer), (timer = 0));
  /** @param {boolean} isLong */
  const press = (isLong) => {
    cancel();
    handsIn = isLong && button.dataset.area === "right" && offersHandIn();
    if (!handsIn) link.send("thumb", { area: button.dataset.area, is_held: isLong });
  };
  // Not a click, which a thumb that slides does not make. Keys and screen readers only click.
  button.onpointerdown = () => {
    cancel();
    timer = setTimeout(press, HOLD_MS, true);
    handsIn = false;
    wakesSound = toldTrouble === "no_sound";
  };
  button.onpointerup = () => {
    if (handsIn) $$("[data-does=hand-in]")[0].click();
    else if (timer && !wakesSound) press(false);
    handsIn = false;
    cancel();
  };
  button.onpointercancel = cancel;
  button.onclick = (event) => event.detail || press(false);
  button.oncontextmenu = (event) => event.preventDefault();
}
// Only a screen reader or a keyboard reaches this button. A thumb holds the left area.
$("phone-leave").onclick = () => link.send("take_up", { controls: "keys" });
document.addEventListener("visibilitychange", tellTrouble);
addEventListener("orientationchange", holdUpright);
screen.orientation?.addEventListener("change", holdUpright);
holdUpright();
// Or iOS's silent switch would mute the game, which is all sound.
Object.assign(/** @type {any} */ (navigator).audioSession ?? {}, { type: "playback" });
