// A game's result as a line of text, and its log as a file.

import { $, element } from "./dom.js";
import { t } from "./language.js";
import { showNotice, state } from "./main.js";
import { TOP } from "./shelf.js";
import * as words from "./words.js";

const MAX_LOG_MB = 8; // a browser is slower than `mindsnake replay`, and cannot be stopped
const DOWNLOAD_MS = 60000;

const logged = () => /** @type {SiteStatus} */ (state.status).logged;

export async function copyResult() {
  const { game } = state.story;
  if (!game) return;
  const number = String(logged().course);
  const result = words.sentences($("headline").textContent, words.outcome(game, state));
  const line = t("site.result", { number, result, link: `${TOP}?contest=${number}` });
  try {
    await navigator.clipboard.writeText(line);
    showNotice(t("site.copied"));
  } catch {
    prompt(t("site.not_copied"), line); // plain http has no clipboard
  }
}

/** @param {string} log */
export function saveLog(log) {
  const { rules, course } = logged();
  const download = `${["mindsnake", rules, course].filter((it) => it !== null).join("-")}.jsonl`;
  const href = URL.createObjectURL(new Blob([log], { type: "application/octet-stream" }));
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  showNotice(t("site.saved", { name: download }));
}

/**
 * @param {SiteLink} program
 * @param {File} file
 * @returns {Promise<[string, Record<string, string | number>] | null>} the words for a refusal
 */
export async function openLog(program, file) {
  const { name, size } = file;
  if (size > MAX_LOG_MB * 1e6) return ["site.large_log", { name, size: MAX_LOG_MB }];
  const isLog = await program.openLog(file).catch(() => false);
  return isLog ? null : ["site.bad_log", { name }];
}
