// A class's results, large enough for a projector. The program ranks them.

import { $, element, focusField, reveal, write } from "./dom.js";
import { t } from "./language.js";

/**
 * @import {State} from "./state.js"
 * @import {Link, Standings, Table, TablePlayer, TableRow} from "./types.js"
 * @typedef {{controls: string, button: HTMLElement}} Line
 */

const FEWEST_LINES = 6; // so that a short table is not huge
const MOST_LINES = 13;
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

/**
 * Each column begins with a heading, and none ends with one.
 * @param {Line[]} rows
 * @param {number} lines
 */
function inColumns(rows, lines) {
  /** @type {HTMLElement[][]} */
  const columns = [[]];
  rows.forEach(({ controls, button }, at) => {
    const isFirst = controls !== rows[at - 1]?.controls;
    const isFull = columns[columns.length - 1].length + (isFirst ? 2 : 1) > lines;
    if (isFull) columns.push([]);
    const heading = isFirst || isFull ? [element("h3", {}, t(`table.${controls}`))] : [];
    columns[columns.length - 1].push(...heading, button);
  });
  return columns;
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
    // A replay is a step in the browser's history, so that its Back button leads to the table too.
    const isInReplay = () => state.mode === "replay" && state.status.table;
    $("table-back").onclick = () => history.back();
    addEventListener("keydown", ({ key }) => key === "Escape" && isInReplay() && history.back());
    addEventListener("popstate", (event) => {
      if (!isInReplay()) return;
      event.stopImmediatePropagation();
      link.send("close_replay");
    });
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
    if (hasOpenedReplay) (history.pushState(history.state, ""), focusField());
    this.#drawn = table;
  }

  /** @param {Standings} standings */
  #draw({ tables, players, headings, notes, is_first_try: isFirstTry }) {
    const games = new Map(tables.map((it) => [gameOf(it), it]));
    const game = games.has(this.#game) ? this.#game : [...games.keys()][0];
    const shown = tables.filter((it) => gameOf(it) === game);
    const rows = shown.flatMap((it) => it.rows);
    const withRows = new Set(rows.flatMap((it) => it.labels));
    const absent = players.filter(({ labels }) => !withRows.has(labels[0]));
    write($("table-title"), shown.length ? this.#titleOf(shown[0]) : t("table.title"));
    write($("table-headings"), headings.join(" "));
    write($("table-note-count"), t("table.notes", { count: notes.length }));
    $("table-first").ariaPressed = String(isFirstTry);
    const others = [...games].filter(([it]) => it !== game);
    $("table-games").replaceChildren(...others.map(([, table]) => this.#gameButton(table)));
    $("table-note-list").replaceChildren(...notes.map((it) => element("li", {}, it)));
    $("table-absent").replaceChildren(
      ...absent.map((it) =>
        element(
          "li",
          {},
          element("b", {}, it.name),
          " ",
          stateOf(it),
          it.has_note ? t("table.see_notes") : "",
        ),
      ),
    );
    reveal({
      "table-notes": notes.length,
      "table-empty": !rows.length,
      "table-rows": rows.length,
      "table-waiting": absent.length,
      "table-first": isFirstTry || rows.some((it) => it.attempt),
    });
    this.#layOut(
      shown.flatMap((table) =>
        table.rows.map((row) => ({
          controls: table.controls,
          button: this.#rowButton(row, table),
        })),
      ),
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
   * @param {Line[]} rows
   */
  #layOut(rows) {
    const box = $("table-rows");
    const remPx = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const mostColumns = Math.max(1, Math.floor(box.clientWidth / remPx / COLUMN_REM));
    const columns = Math.min(inColumns(rows, MOST_LINES).length, mostColumns);
    let lines = FEWEST_LINES;
    while (lines < MOST_LINES && inColumns(rows, lines).length > columns) lines += 1;
    const items = inColumns(rows, lines).flatMap((column, at) =>
      column.map((item, line) => {
        const top = Math.floor(at / columns) * lines;
        item.style.gridArea = `${top + line + 1} / ${(at % columns) + 1}`;
        return item;
      }),
    );
    box.style.setProperty("--columns", String(columns));
    box.style.setProperty("--lines", String(lines));
    $("table-grid").replaceChildren(...items);
  }
}
