// The page's words, from the table of the voice's language.

import { $$, write } from "./dom.js";

/** @type {Record<string, Record<string, string>>} */
const TABLES = await (await fetch("words.json")).json();

export const browserLanguage =
  navigator.languages.map((tag) => tag.split("-")[0]).find((it) => Object.hasOwn(TABLES, it)) ??
  "en";

let table = TABLES.en;

// What the player has. With "touch", an entry's twin, such as advice.beat_touch, stands for it.
export let front = matchMedia("(pointer: coarse)").matches ? "touch" : "keys";

/**
 * @param {string} entry
 * @param {Record<string, string | number>} fields
 */
export const t = (entry, fields = {}) =>
  tOr(entry, entry).replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));

/**
 * For an entry that a log or a pupil's rule set names, and that may not exist.
 * @param {string} entry
 * @param {string} otherwise
 */
export const tOr = (entry, otherwise) => table[`${entry}_${front}`] ?? table[entry] ?? otherwise;

/** @param {string} language */
export const nameOf = (language) => TABLES[language]["language.name"];

/** @param {string} language */
export function useLanguage(language) {
  table = TABLES[language];
  document.documentElement.lang = language;
  for (const node of $$("h1, kbd")) node.translate = false;
  useFront(front);
}

/** @param {string} name */
export function useFront(name) {
  front = document.body.dataset.front = name;
  for (const node of $$("[data-text]")) write(node, t(node.dataset.text ?? ""));
  for (const node of $$("[data-label]")) node.ariaLabel = t(node.dataset.label ?? "");
}
