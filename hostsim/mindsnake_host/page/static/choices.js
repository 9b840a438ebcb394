// The card of choices. Each is a group of radio buttons, which leave the keys to the game.

import { isFlat } from "./cells.js";
import { $, element, reveal, write } from "./dom.js";
import { nameOf, t, tOr } from "./language.js";
import { SOUNDS } from "./preferences.js";
import { resultName } from "./verdict.js";
import * as words from "./words.js";

/**
 * @import {State} from "./state.js"
 * @import {Choices, Log} from "./types.js"
 * @typedef {{value: string | number, label: string, about?: string, best?: string, lang?: string,
 *   spoken?: string}} Option
 */

/**
 * Buttons are made again only when the options change, and ticked only when the choice does, so
 * that the focus stays and a choice on its way to the program is not undone.
 * @param {string} id
 * @param {string} name
 * @param {Option[]} options
 * @param {string | number | undefined} chosen
 */
function offer(id, name, options, chosen, isEnabled = true) {
  const group = /** @type {HTMLFieldSetElement} */ ($(id));
  const values = JSON.stringify(options.map(({ value }) => value));
  if (group.dataset.values !== values) {
    const radios = options.map(({ value }) => {
      const input = element("input", { type: "radio", name, value: String(value) });
      return element("label", {}, input, element("b"), " ", element("small"), " ", element("span"));
    });
    group.replaceChildren(group.children[0], ...radios);
    Object.assign(group.dataset, { values, chosen: "" });
  }
  group.querySelectorAll("label").forEach((node, index) => {
    const { value, label, about = "", best = "", lang, spoken } = options[index];
    const [radio, ...texts] = node.querySelectorAll("input, b, small, span");
    [label, about, best].forEach((text, at) => write(texts[at], text));
    if (lang) node.lang = lang;
    if (spoken) radio.ariaLabel = spoken;
    if (group.dataset.chosen !== String(chosen))
      Object.assign(radio, { checked: value === chosen });
  });
  Object.assign(group, { disabled: !isEnabled, hidden: !options.length });
  group.dataset.chosen = String(chosen);
}

/** @param {State} state */
export function showChoices(state) {
  const { choices, log } = state.status;
  const isPlayer = state.mode === "play";
  reveal({ "player-choices": isPlayer, sounds: !log, "log-choices": log });
  if (choices && isPlayer) showPlayers(state, choices);
  if (log) return showLog(state, log);
  const sounds = SOUNDS.map((value) => ({ value, label: t(`sound.${value}`) }));
  offer("sounds", "sound", sounds, state.sound);
}

/**
 * @param {State} state
 * @param {Choices} choices
 */
function showPlayers(state, choices) {
  const { status, hasControls } = state;
  /** @param {boolean} flat */
  const ruleSets = (flat) =>
    choices.rules
      .filter((value) => isFlat(status.rule_sets[value].size) === flat)
      .map((value) => {
        const record = status.records?.[value];
        const { goal, is_scored: isScored } = status.rule_sets[value];
        const isWonRace = record?.length === goal && record?.time_ms;
        const result = isWonRace ? words.time(isWonRace) : record?.[isScored ? "score" : "length"];
        const stars = value === status.rules && words.sum(status.stars);
        const best = stars
          ? `★ ${stars}`
          : result === undefined
            ? ""
            : t("choice.best", { result });
        return { value, label: state.titleOf(value), about: tOr(`about.${value}`, ""), best };
      });
  offer("cube-rules", "rules", ruleSets(false), status.rules, hasControls);
  offer("flat-rules", "rules", ruleSets(true), status.rules, hasControls && !state.isPlugged);

  const chosen = state.ruleSetOf(status.rules ?? "");
  const hasBeat = hasControls && Boolean(chosen?.has_clock || chosen?.is_mission);
  const missions = (status.stars ?? []).map((stars, at) => ({
    value: at + 1,
    label: String(at + 1),
    best: "★".repeat(stars),
    spoken: t("choice.mission_stars", { number: at + 1, stars }),
  }));
  offer("missions", "mission", missions, status.mission, hasControls && !state.isPlaying);
  const levels = (missions.length ? [] : choices.levels).map((value) => ({
    value,
    label: String(value),
  }));
  offer("levels", "level", levels, state.firstLevel, hasControls && state.offersLevels);
  const paces = choices.paces.map((value) => ({ value, label: t(`pace.${value}`) }));
  offer("paces", "pace", paces, status.pace, hasBeat && !state.isPlaying);
  const voices = choices.voices.map(({ name, language }) => ({
    value: name,
    label: name === language ? nameOf(language) : `${name} (${nameOf(language)})`,
    lang: language,
  }));
  offer("voices", "voice", voices, status.voice.name, hasControls);
}

/**
 * @param {State} state
 * @param {Log} log
 */
function showLog(state, log) {
  const games = log.games.map(({ rules, result, length, score, ...game }, value) => {
    const ruleSet = state.ruleSetOf(rules);
    const { contest, time_ms: timeMs } = game;
    const name = game.mission
      ? t("headline.mission", { number: game.mission })
      : state.titleOf(rules);
    const title = contest === null ? name : t("log.contest", { contest });
    const size = timeMs
      ? t("story.length_in", { length, effort: words.time(timeMs) })
      : t(ruleSet?.is_scored ? "story.score" : "story.length", { score, length });
    const ending = result ? resultName(result, ruleSet) : t("log.unfinished");
    const about = words.sentences(ending, size, game.shown && t("story.shown"));
    return { value, label: `${value + 1}. ${title}`, about };
  });
  offer("games", "game", games, state.status.game, !state.trouble);
  write($("gaps"), words.gapText(log));
  reveal({ gaps: $("gaps").textContent });
}
