// A class's results, large enough for a projector. The program ranks them.

import { $, element, focusField, reveal, write } from "./dom.js";
import { t } from "./language.js";

/**
 * @import {State} from "./state.js"
 * @import {Link, Standings, Table, TablePlayer, TableRow} from "./types.js"
 */

const FEWEST_LINES = 6; // so that a short table is not huge
const MOST_LINES = 12;
const COLUMN_REM = 21;
const LONG_NAME = 8; // letters. A longer one is set smaller, so that more of it fits.

/** @param {Table} table */
const gameOf = ({ rules, pace, contest }) => JSON.stringify([rules, pace, contest]);

/** @param {TablePlayer} player */
const stateOf = ({ state }) =>
  element("span", { className: `state ${state}` }, state ? t(`table.${state}`) : "");

/** @param {number} timeMs Two digits, since a tenth of a second may hide who has won. */
function time(timeMs) {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  const seconds = (timeMs / 1000).toLocaleString(document.documentElement.lang, digits);
  return t("page.seconds", { seconds });
}

export class TableView {
  #game = ""; // the one that the viewer has chosen
  #focusOn = ""; // the button that had the focus before the table was drawn anew
  /** @type {Standings | null} */ #drawn = null;

  /**
   * @param {State} state
   * @param {Link} link
   */
  constructor(state, link) {
    this.state = state;
    this.link = link;
    $("table-first").onclick = () =>
      link.send("count", { is_first_try: !state.status.table?.is_first_try });
    const since = /** @type {HTMLInputElement} */ ($("table-since"));
    since.onchange = () => {
      const [hour, minute] = since.value.split(":").map(Number);
      link.send("count", {
        since_s: since.value ? new Date().setHours(hour, minute, 0, 0) / 1000 : 0,
      });
    };
    $("table-back").onclick = () => link.send("close_replay");
    $("table").addEventListener("focusin", ({ target }) => {
      this.#focusOn = /** @type {HTMLElement} */ (target).dataset.name ?? "";
    });
    addEventListener("resize", () => this.#drawn && this.#draw(this.#drawn));
  }

  show() {
    const { mode, status } = this.state;
    const table = (mode === "table" && status.table) || null;
    const hasOpenedReplay = this.#drawn && mode === "replay";
    reveal({ table, "table-back": mode === "replay" && status.table });
    if (table && table !== this.#drawn) this.#draw(table);
    if (hasOpenedReplay) focusField();
    this.#drawn = table;
  }

  /** @param {Standings} standings */
  #draw({ tables, players, headings, notes, is_first_try: isFirstTry }) {
    const games = new Map(tables.map((it) => [gameOf(it), it]));
    const game = games.has(this.#game) ? this.#game : [...games.keys()][0];
    const shown = tables.filter((it) => gameOf(it) === game);
    const rows = shown.flatMap((it) => it.rows);
    const absent = players.filter(({ name, source }) =>
      rows.every((it) => it.name !== name || it.source !== source),
    );
    write($("table-title"), shown.length ? this.#titleOf(shown[0]) : t("table.title"));
    write($("table-headings"), headings.join(" "));
    write($("table-note-count"), t("table.notes", { count: notes.length }));
    $("table-first").ariaPressed = String(isFirstTry);
    const others = [...games].filter(([it]) => it !== game);
    $("table-games").replaceChildren(...others.map(([, table]) => this.#gameButton(table)));
    $("table-note-list").replaceChildren(...notes.map((it) => element("li", {}, it)));
    $("table-absent").replaceChildren(
      ...absent.map((it) => element("li", {}, element("b", {}, it.name), " ", stateOf(it))),
    );
    reveal({
      "table-notes": notes.length,
      "table-empty": !rows.length,
      "table-rows": rows.length,
      "table-waiting": absent.length,
      "table-first": isFirstTry || rows.some((it) => it.attempt),
    });
    this.#layOut(
      shown.flatMap((table) => [
        element("h3", {}, t(`table.${table.controls}`)),
        ...table.rows.map((row) => this.#rowButton(row, table)),
      ]),
    );
    const buttons = $("table").querySelectorAll("button");
    [...buttons].find((it) => it.dataset.name === this.#focusOn)?.focus({ preventScroll: true });
  }

  /** @param {Table} table */
  #titleOf({ rules, pace, contest }) {
    if (contest !== null) return t("log.contest", { contest });
    const title = this.state.titleOf(rules);
    return pace === "normal" ? title : `${title}, ${t(`pace.${pace}`).toLowerCase()}`;
  }

  /** @param {Table} table */
  #gameButton(table) {
    const onclick = () => {
      this.#game = gameOf(table);
      if (this.#drawn) this.#draw(this.#drawn);
      $("table-title").focus();
    };
    const button = element("button", { className: "plain", onclick }, this.#titleOf(table));
    button.dataset.name = gameOf(table);
    return button;
  }

  /**
   * @param {TableRow} row
   * @param {Table} table
   */
  #rowButton(row, { rules }) {
    const { place, name, source, note, measure, moves, attempt, attempts, time_ms: timeMs } = row;
    const ruleSet = this.state.ruleSetOf(rules);
    const isScored = ruleSet?.is_scored;
    const effort = ruleSet?.is_race ? (timeMs ? time(timeMs) : "–") : isScored ? "" : moves;
    const isInMoves = !(ruleSet?.is_race || isScored);
    const under = attempt ? t("table.attempt", { attempt, attempts }) : "";
    /** @type {(kind: string, large: string | number, ...small: (Node | string)[]) => Node} */
    const cell = (className, large, ...small) =>
      element(
        "span",
        { className },
        element("b", {}, String(large)),
        " ",
        element("small", {}, ...small),
        " ",
      );
    const button = element(
      "button",
      {
        title: `${name}. ${note || t("table.replay")}`,
        className: place ? `place-${place}` : "no-place",
      },
      cell(
        "place",
        place ?? "–",
        place ? "" : element("span", { className: "unseen" }, t("table.no_place")),
      ),
      cell(name.length > LONG_NAME ? "name long" : "name", name, stateOf(row), " ", note || source),
      cell("measure", measure, t(isScored ? "page.score" : "page.length")),
      cell("effort", effort, isInMoves ? t("table.moves") : under),
    );
    button.dataset.name = row.row;
    button.onclick = () => this.link.send("watch", { row: row.row });
    return button;
  }

  /**
   * Fills the window column by column. What does not fit goes below, in the same way.
   * @param {HTMLElement[]} items
   */
  #layOut(items) {
    const box = $("table-rows");
    const remPx = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const mostColumns = Math.max(1, Math.floor(box.clientWidth / remPx / COLUMN_REM));
    const columns = Math.min(Math.ceil(items.length / MOST_LINES), mostColumns) || 1;
    const lines = Math.min(Math.max(Math.ceil(items.length / columns), FEWEST_LINES), MOST_LINES);
    items.forEach((item, at) => {
      const column = Math.floor(at / lines);
      const line = Math.floor(column / columns) * lines + (at % lines);
      item.style.gridArea = `${line + 1} / ${(column % columns) + 1}`;
    });
    box.style.setProperty("--columns", String(columns));
    box.style.setProperty("--lines", String(lines));
    $("table-grid").replaceChildren(...items);
  }
}
