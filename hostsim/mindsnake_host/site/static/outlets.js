// The ways out of the page: a download, the clipboard, a tab of its own. A school portal's frame
// may forbid each, and then the player gets the text to copy.

import { $, $dialog, element, focusField, write } from "./dom.js";
import { t } from "./language.js";
import { showNotice } from "./main.js";

const DOWNLOAD_MS = 60000;

const field = /** @type {HTMLTextAreaElement} */ ($("by-hand-text"));
export const isFramed = window.self !== window.top;

// A sandbox drops a download in silence, even in a tab that it has opened. But every sandbox
// forbids setting the domain, and that does throw.
function isSandboxed() {
  try {
    document.domain = location.hostname;
    return false;
  } catch {
    return true;
  }
}

/**
 * @param {string} why
 * @param {string} text
 */
function offerText(why, text) {
  write($("by-hand-why"), why);
  showNotice(""); // an earlier "Copied" is not about this text
  field.value = text;
  $dialog("by-hand").showModal();
  field.select();
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} success what to tell the player
 */
export function download(name, text, success) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  if (isSandboxed()) offerText(t("site.not_saved", { name }), text);
  else showNotice(success);
}

/**
 * @param {string} text
 * @param {string} success what to tell the player
 */
export async function copy(text, success) {
  try {
    await navigator.clipboard.writeText(text);
    showNotice(success);
  } catch {
    offerText(t("site.not_copied"), text); // plain http has no clipboard either
  }
}

export function openOwnTab() {
  // A tab that a sandbox opens may be in the sandbox too. One that the player opens never is.
  if (isSandboxed() || !window.open(location.href)) offerText(t("site.no_tab"), location.href);
}

// Unlike navigator.clipboard, this old command works on plain http and in any frame.
$("by-hand-copy").onclick = () => {
  field.select();
  showNotice(t(document.execCommand("copy") ? "site.text_copied" : "site.copy_refused"));
};
$("by-hand-close").onclick = () => $dialog("by-hand").close();
$dialog("by-hand").onclose = focusField;
