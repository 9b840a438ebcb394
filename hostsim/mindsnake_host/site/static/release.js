// Keeps the game for when there is no network, and changes to a new release between games.

import { $, reveal } from "./dom.js";
import { t } from "./language.js";
import { showNotice, state, update } from "./main.js";
import { TOP } from "./shelf.js";

const CHECK_EVERY_MS = 60_000;

let isOutdated = false;

async function checkRelease() {
  try {
    const workers = navigator.serviceWorker;
    (await workers.getRegistration(TOP))?.active?.postMessage(SITE.folder); // refills its cache
    await (await workers.register(`${TOP}offline.js`)).update();
  } catch {
    // Plain http, a private window, or no network. The game plays all the same.
  }
}

// Not before the game has started, or every file would be fetched twice at once.
export async function keepOffline() {
  if (history.state?.isUpdated) {
    history.replaceState(null, "");
    showNotice(t("loading.updated"));
  }
  await loading.keepParts();
  checkRelease();
  // A tab may stay in front for a whole day, and a game on the home screen may stay open for weeks.
  setInterval(checkRelease, CHECK_EVERY_MS);
  document.addEventListener("visibilitychange", checkRelease);
}

function change() {
  isOutdated = false;
  history.replaceState({ isUpdated: true }, "");
  location.reload();
}

// A reload would let go of a phone or a brick, so an update waits for the keys.
const mayChange = () => isOutdated && !state.isStarting && state.status.controls?.name === "keys";

export function showRelease() {
  if (isOutdated) reveal({ "new-release": !state.isPlaying });
  if (mayChange() && state.phase === "menu") change();
}

/**
 * A result that is on the screen may still be wanted, until its player asks for the next game.
 * @param {Event} event
 */
function changeInPlaceOfNextGame(event) {
  if (!(mayChange() && state.hasControls && state.phase === "review")) return;
  const control = /** @type {Element} */ (event.target).closest(
    "button, a, dialog, [type=radio]:not(:checked)",
  );
  if (event instanceof KeyboardEvent ? event.code !== "Space" || control : control !== $("go"))
    return;
  event.stopImmediatePropagation();
  change();
}

// A manifest names one address to start from, and a home screen must keep the link's own parts.
// manifest.json names none, so a browser that has already read it starts from the link as well.
function offerToInstall() {
  const icons = SITE.manifest.icons.map((it) => ({ ...it, src: new URL(it.src, TOP) }));
  const manifest = { ...SITE.manifest, icons, scope: TOP, start_url: TOP + location.search };
  const file = new Blob([JSON.stringify(manifest)], { type: "application/manifest+json" });
  document.querySelector("[rel=manifest]")?.setAttribute("href", URL.createObjectURL(file));
}

offerToInstall();
$("new-release").onclick = change;
for (const gesture of ["keydown", "click"])
  addEventListener(gesture, changeInPlaceOfNextGame, true);
navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  isOutdated = data !== SITE.folder;
  update();
});
