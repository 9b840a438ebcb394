// Keeps a browser from losing a player's records, and tells of a game that a reload has cut short.

import { t } from "./language.js";
import { showNotice, state } from "./main.js";
import { download } from "./outlets.js";
import { TOP } from "./shelf.js";

const MAX_FILE_MB = 8;
const CUT_SHORT = `mindsnake-cut-short:${TOP.pathname}`;

// Safari deletes a site's storage after a week, but not that of an app on the home screen. Only
// Safari has `standalone`.
export const needsHomeScreen = /** @type {any} */ (navigator).standalone === false;
let hasAskedToLast = false;
let standing = "";

/** @param {SiteLink} program */
export function saveRecords(program) {
  const name = "mindsnake-records.json";
  download(name, program.ask("records_file"), t("site.saved", { name }));
}

/**
 * @param {SiteLink} program
 * @param {File} file
 * @returns {Promise<string>} the words that tell how it went
 */
export async function openRecords(program, file) {
  const isLarge = file.size > MAX_FILE_MB * 1e6;
  const entry = isLarge
    ? "site.bad_records"
    : program.ask("open_records", await program.bytesOf(file));
  if (["site.records_opened", "site.other_group"].includes(entry)) askToLast();
  return t(entry, { name: file.name });
}

// Firefox asks the player, so this waits until there is something to lose, and no game is on.
function askToLast() {
  if (hasAskedToLast) return;
  hasAskedToLast = true;
  navigator.storage?.persist?.().catch(() => {});
}

/** @param {(storage: Storage) => unknown} use */
function withTabsStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // Storage is switched off, and the program says so.
  }
}

// The tab remembers how far its game has got, until that game ends in the usual way.
export function followGame() {
  const { mode, isPlaying, story, frame, ruleSet, hasControls } = state;
  const isAtStake = mode === "play" && isPlaying && !ruleSet?.is_lesson;
  const measure = { score: frame.score ?? 0, length: frame.body.length };
  const now = isAtStake ? t(ruleSet?.is_scored ? "story.score" : "story.length", measure) : "";
  if (now !== standing) withTabsStorage((it) => it.setItem(CUT_SHORT, (standing = now)));
  if (!(hasControls && story.game?.end?.record) || hasAskedToLast) return;
  askToLast();
  if (needsHomeScreen) showNotice(t("site.home_screen"));
}

/** @returns {string} how far a game that was cut short had got, once */
export function takeCutShort() {
  let result = "";
  withTabsStorage((it) => {
    result = it.getItem(CUT_SHORT) ?? "";
    it.removeItem(CUT_SHORT);
  });
  standing = "";
  return result;
}
