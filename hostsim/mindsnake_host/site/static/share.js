// A game's result as a line of text, and its log as a file. In a contest, both have all its races.

import { $, $dialog, focusField, openDialog, write } from "./dom.js";
import { t } from "./language.js";
import { playback, showNotice, state } from "./main.js";
import { copy, download } from "./outlets.js";
import { TOP } from "./shelf.js";
import * as words from "./words.js";

const MAX_LOG_MB = 8; // a browser is slower than `mindsnake replay`, and cannot be stopped

const logged = () => /** @type {SiteStatus} */ (state.status).logged;

/** @param {string} clip for a player who points the phone, and may have shut eyes */
function sayToPhone(clip) {
  if (state.status.controls?.name !== "phone" || state.sound !== "voice") return;
  playback.cut();
  playback.play(clip);
}

/** @param {SiteLink} program */
export function copyResult(program) {
  const race = JSON.parse(program.ask("result"));
  const { course: number = 0, group } = logged();
  const { length, attempt, attempts } = race;
  const result = words.sentences(
    group,
    t("story.length_in", { length, effort: words.effort(race) }),
    t(`table.${race.controls}`) + (attempt ? `, ${t("table.attempt", { attempt, attempts })}` : ""),
    race.shown && t("story.shown"),
  );
  const line = t("site.result", {
    number: String(number),
    result,
    link: `${TOP}?contest=${number}`,
  });
  return copy(line, t("site.copied"));
}

/** @param {SiteLink} program */
export function saveLog(program) {
  const { rules, course, races, group } = logged();
  if (races && !program.ask("knows_group")) return askGroup(program);
  const parts = ["mindsnake", rules, course, ...(group ?? "").split(/[^\p{L}\p{N}]+/u)];
  const name = `${parts.filter((it) => it || it === 0).join("-")}.jsonl`;
  download(name, program.ask("log"), t(races ? "site.handed_in" : "site.saved", { name }));
  if (races && !openDialog()) sayToPhone("phone_saved");
}

/** @param {SiteLink} program */
export function askGroup(program) {
  const [dialog, input] = [$dialog("group"), /** @type {HTMLInputElement} */ ($("group-name"))];
  const handIn = () => {
    program.ask("name_group", input.value);
    if (!input.value.trim() || !logged().group) return write($("group-fault"), t("site.no_group"));
    dialog.close();
    saveLog(program);
  };
  write($("group-fault"), "");
  input.value = logged().group ?? "";
  // Not a form, which a school portal's frame may forbid.
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation(); // or the same key would start a race
    handIn();
  };
  $("group-done").onclick = handIn;
  $("group-close").onclick = () => dialog.close();
  dialog.onclose = focusField;
  dialog.showModal();
  sayToPhone("phone_group");
}

/**
 * @param {SiteLink} program
 * @param {File} file
 * @returns {Promise<boolean>} whether it is a log
 */
export async function openLog(program, file) {
  const { name, size } = file;
  const isLarge = size > MAX_LOG_MB * 1e6;
  const isLog = !isLarge && program.ask("open_log", name, await program.bytesOf(file));
  if (!isLog)
    showNotice(t(isLarge ? "site.large_log" : "site.bad_log", { name, size: MAX_LOG_MB }));
  return isLog;
}
