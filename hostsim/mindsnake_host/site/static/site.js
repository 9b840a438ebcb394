// Starts the page as a site, and adds the site's own buttons and the addresses that they open.

import { $, $$, $dialog, focusField, reveal, write } from "./dom.js";
import { addToTable, chosen, dropped } from "./drops.js";
import { followGame, needsHomeScreen, openRecords, saveRecords, takeCutShort } from "./keeping.js";
import { t } from "./language.js";
import { playback, plug, showNotice, start, state, update } from "./main.js";
import { NxtCable } from "./nxt-cable.js";
import { isFramed, openOwnTab } from "./outlets.js";
import { showPhone, takeUpPhone } from "./phone.js";
import { PythonLink } from "./python-link.js";
import { keepOffline, showRelease } from "./release.js";
import { askGroup, copyResult, openLog, saveLog } from "./share.js";
import { TOP } from "./shelf.js";

const program = start(PythonLink);
playback.isVoiceOnTheWay = () => state.isPlaying && program.voicesOnTheWay > 0;
plug.offer("nxt", new NxtCable(program));
// What a teacher's link has asked for stays, whichever game is chosen here.
const KEPT_PARTS = ["voice", "pace", "list"];
let modeBefore = "";
let cutShort = takeCutShort(); // how far a game had got when the page was left

function follow() {
  playback.cut();
  cutShort = takeCutShort();
  program.visit();
}

// As the program has read them, even from a link that a mail has mangled.
const linkParts = () => /** @type {SiteStatus} */ (state.status).link_parts;

/**
 * @param {Record<string, string>} parts
 * @param {Record<string, string>} [left] the parts to which "Back to the game" leads
 */
function go(parts, left) {
  const kept = Object.entries(linkParts()).filter(([it]) => KEPT_PARTS.includes(it));
  const query = new URLSearchParams({ ...parts, ...Object.fromEntries(kept) });
  history.pushState({ left }, "", `${TOP}?${query}`.replace(/[?=]$/, ""));
  follow();
}

// By the player's own calendar, as in 20261203.
function today() {
  const now = new Date();
  return String(now.getFullYear() * 10000 + (now.getMonth() + 1) * 100 + now.getDate());
}

function backToTheGame() {
  if (!("demo" in linkParts())) return (history.replaceState(null, ""), follow());
  const parts = { ...(history.state?.left ?? linkParts()) };
  delete parts.demo;
  go(parts);
}

const isBusy = () => state.mode === "play" && state.isPlaying; // most deeds would end the game

/** @param {import("./drops.js").Named[]} files */
function rank(files) {
  if (isBusy()) return showNotice(t("site.busy"));
  playback.cut();
  $dialog("how-to").close();
  if (!state.status.table) history.pushState({ isTable: true }, "");
  return addToTable(program, files);
}

/**
 * @param {string} id of a file input
 * @param {(files: File[]) => unknown} take
 */
function onFiles(id, take) {
  const input = /** @type {HTMLInputElement} */ ($(id));
  input.onchange = async () => {
    if (input.files?.length) await take([...input.files]);
    input.value = ""; // or the same file could not be chosen again
  };
}

/** @type {Record<string, () => unknown>} */
const DEEDS = {
  today: () => go({ contest: today() }),
  demo: () => go({ demo: "" }, linkParts()), // not on a contest's course, which it would show
  home: () => go({}),
  back: backToTheGame,
  phone: takeUpPhone,
  copy: () => copyResult(program),
  save: () => saveLog(program),
  "hand-in": () => saveLog(program),
  group: () => askGroup(program),
  open: () => $("log-file").click(),
  "save-records": () => saveRecords(program),
  "open-records": () => $("records-file").click(),
  table: () => rank([]),
  "add-files": () => $("table-files").click(),
  "add-folder": () => $("table-folder").click(),
  "own-tab": openOwnTab,
};

// A link's mission is only the first, so a reload must not go back to it.
function keepMissionInAddress() {
  const address = new URL(location.href);
  const mission = String(state.status.mission || "");
  if (!mission || (address.searchParams.get("mission") ?? mission) === mission) return;
  if (!("mission" in linkParts())) return; // the page has refused that part, and says so
  address.searchParams.set("mission", mission);
  history.replaceState(history.state, "", address);
}

function show() {
  if (!state.mode) return;
  const { link_faults: faults, logged } = /** @type {SiteStatus} */ (state.status);
  const { mode, phase, hasControls } = state;
  /** @type {Record<string, unknown>} */
  const isOffered = {
    today: linkParts().contest !== today() || mode !== "play",
    demo: mode !== "demo" && !state.isPlugged,
    open: !state.isPlugged,
    home: mode === "play" && "contest" in linkParts(),
    back: mode !== "play",
    phone: hasControls && !state.isPlugged,
    save: logged.rules && !logged.races,
    "hand-in": logged.races,
    group: logged.group,
    "open-records": !state.isPlugged,
    table: !state.isPlugged && !state.status.table,
    "own-tab": isFramed,
  };
  const sparesGame = (deed = "") => deed.startsWith("save") || (deed === "phone" && !state.isFlat);
  for (const button of $$("[data-does]")) {
    const deed = button.dataset.does ?? "";
    button.hidden = deed in isOffered && !isOffered[deed];
    button.toggleAttribute("disabled", isBusy() && !sparesGame(deed));
  }
  // A pupil with a teacher's link would take this button for the class's race.
  if (["contest", "rules", "mission"].some((it) => it in linkParts()))
    $$("#site-bar [data-does=today]")[0].hidden = true;
  keepMissionInAddress();
  if (faults.length && $("link-faults").textContent !== faults.join(" "))
    playback.announceNow(faults.join(" "));
  write($("link-faults"), faults.join(" "));
  const hasRaced =
    phase === "review" ? typeof logged.course === "number" : phase === "menu" && logged.races;
  reveal({
    "site-bar": true,
    "table-add": true,
    "link-faults": faults.length && !state.story.game,
    share: hasControls && hasRaced,
  });
  reveal({
    "more-busy": isBusy(),
    "home-screen": needsHomeScreen,
    "learn-by-phone": !$("how-to-start").hidden,
  });
  showPhone();
  showRelease();
  followGame();
  if (cutShort) {
    const result = cutShort;
    cutShort = "";
    showNotice(t("site.cut_short", { result }));
  }
  if (mode !== modeBefore) {
    modeBefore = mode;
    state.wantsCube = state.status.shows_cube;
    update();
  }
}

$("help").after($("site-bar"));
$("verdict").after($("share"));
$("table-top").after($("table-add"));
$("how-to-start").before($("learn-by-phone"));
// On a phone, the offer of a brick would push the lesson's button down.
if (matchMedia("(pointer: coarse)").matches) $("how-to").append($("how-to-plug"));
for (const button of $$("[data-does]"))
  button.onclick = () => {
    $dialog("more").close();
    if (button.dataset.does !== "copy") focusField();
    DEEDS[button.dataset.does ?? ""]();
  };
$("more-open").onclick = () => $dialog("more").showModal();
$("more-close").onclick = () => $dialog("more").close();
$("learn-by-phone").onclick = () => {
  $dialog("how-to").close("learn");
  takeUpPhone("lesson");
};
new MutationObserver(show).observe($("how-to-start"), { attributeFilter: ["hidden"] });
onFiles("log-file", async ([file]) => (await openLog(program, file)) && playback.cut());
onFiles("records-file", async ([file]) => {
  const outcome = await openRecords(program, file);
  if (!isBusy()) follow(); // so that the page shows them
  showNotice(outcome);
});
onFiles("table-files", (files) => rank(chosen(files)));
onFiles("table-folder", (files) => rank(chosen(files)));
// Without this, a browser would leave the game to show the file.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", async (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (state.mode) rank(await dropped(event.dataTransfer));
});
addEventListener("popstate", () => (history.state?.isTable ? addToTable(program, []) : follow()));
addEventListener("shown", show);
program.started.then(
  () => program.voice(state.status.voice.name).finally(keepOffline),
  () => {}, // the loader says why
);
