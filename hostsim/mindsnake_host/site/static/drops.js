// Gives the program the files and folders that a teacher drops on the page, or chooses.

import { $, write } from "./dom.js";
import { t } from "./language.js";

/** @typedef {[string, File]} Named A file, with its path from the folder that was dropped. */

const MOST_COUNTED = 1001; // the program refuses so many, so the rest need not be looked for

/**
 * @param {any} entry a FileSystemEntry
 * @param {Named[]} found
 */
async function collect(entry, found) {
  if (found.length >= MOST_COUNTED || entry.name.startsWith(".")) return;
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return void found.push([entry.fullPath.slice(1), file]);
  }
  const reader = entry.createReader();
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await next(); batch.length; batch = await next())
    for (const inner of batch) await collect(inner, found);
}

/**
 * @param {DataTransfer} transfer which is empty once its event is over
 * @returns {Promise<Named[]>}
 */
export async function dropped({ items }) {
  /** @type {Named[]} */
  const found = [];
  const things = [...items].map((it) => it.webkitGetAsEntry() ?? it.getAsFile());
  for (const thing of things) {
    if (thing instanceof File) found.push([thing.name, thing]);
    else if (thing) await collect(thing, found);
  }
  return found;
}

/** @type {(files: Iterable<File>) => Named[]} */
export const chosen = (files) => [...files].map((it) => [it.webkitRelativePath || it.name, it]);

/**
 * @param {SiteLink} program
 * @param {Named[]} files
 */
export async function addToTable(program, files) {
  const drops = program.ask("open_table");
  for (const [at, [name, file]] of (drops.expect(files.length) ? files : []).entries()) {
    write($("table-drop"), t("table.reading", { number: at + 1, count: files.length }));
    if (drops.wants(name, file.size)) drops.add(name, await program.bytesOf(file));
  }
  write($("table-drop"), t("table.drop"));
  program.ask("open_table");
}
