// The strip under the game: how things stand, and what its one big button does.

import { front, t, tOr } from "./language.js";
import * as words from "./words.js";

/**
 * @import {State} from "./state.js"
 * @import {Game, RuleSet} from "./types.js"
 * @typedef {"start" | "go" | "move" | "pause" | "hold" | "runThrough" | "takeOver"} Action
 * @typedef {{label: string, action: Action, key: string}} Button
 * @typedef {{headline: string, advice: string, mood?: string, stars?: number,
 *   button?: Button}} Verdict
 */

/** @type {(entry: string, action: Action, key?: string) => Button} */
const button = (entry, action, key = t("key.go")) => ({
  label: t(entry),
  action,
  key: front === "keys" ? key : "",
});

/**
 * @param {State} state
 * @returns {Verdict}
 */
export function verdict(state) {
  const { game } = state.story;
  if (state.mode === "replay" && game) {
    const label = state.isRunningThrough ? "button.stop" : "button.run";
    return { ...ending(state, game), button: button(label, "runThrough") };
  }
  if (state.trouble)
    return game?.end ? ending(state, game) : { headline: t("headline.offline"), advice: "" };
  if (state.mode !== "play") return forWatcher(state);
  if (state.hasControls) return forPlayer(state, state.status.rule_sets[state.rules]);
  return {
    headline: t("headline.other_tab"),
    advice: t("advice.other_tab"),
    button: button("button.take_over", "takeOver", ""),
  };
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {Verdict}
 */
function ending(state, game) {
  const { mode, ruleSet } = state;
  const outcome = words.outcome(game, state);
  if (!game.end) return { headline: t("headline.unfinished"), advice: outcome };
  const { result, record, stars, shown } = game.end;
  const headline = resultName(result, ruleSet, mode === "play");
  const advice = words.sentences(
    outcome,
    shown && t(game.contest === undefined ? "story.shown" : "story.no_place"),
  );
  if (record && mode !== "replay" && !game.mission)
    return { headline: t("headline.record", { ending: headline }), advice, stars, mood: "record" };
  return { headline, advice, stars, mood: { win: "won", quit: "" }[result] ?? "lost" };
}

/**
 * @param {string} result
 * @param {RuleSet | null} ruleSet
 */
export function resultName(result, ruleSet, isOwn = false) {
  if (result !== "win") return t(`headline.${result}`);
  if (ruleSet?.is_lesson) return t(ruleSet.has_clock ? "headline.learnt" : "headline.half_learnt");
  return t(isOwn ? "headline.you_win" : "headline.win");
}

/**
 * @param {State} state
 * @returns {Verdict}
 */
function forWatcher(state) {
  const { status, story, phase, mode } = state;
  const label = status.is_held ? "button.go_on" : "button.pause";
  const hold = mode === "demo" ? button(label, "hold") : undefined;
  if (phase === "review" && story.game) return { ...ending(state, story.game), button: hold };
  if (mode === "demo") {
    const headline = t(status.is_held ? "headline.paused" : "headline.bot");
    return { headline, advice: t("advice.bot"), button: hold };
  }
  const faults = words.faultText(story.faults);
  if (phase === "playing") return { headline: state.titleOf(state.rules), advice: faults };
  if (phase === "menu")
    return { headline: t("headline.waiting"), advice: faults || t("advice.waiting") };
  return { headline: t(`headline.${phase}`), advice: faults };
}

/**
 * @param {State} state
 * @returns {Verdict}
 */
function whileWaiting({ status, story }) {
  const go = button("button.go_on", "go");
  if (status.phase === "setup")
    return { headline: t("headline.setup"), advice: t("advice.setup"), button: go };
  const faults = story.faults.filter((it) => it === "link" || it.startsWith("motor"));
  const restPose = words.sentences(t("advice.rest_pose"), t("advice.brick_start"));
  if (!faults.length) return { headline: t("headline.rest_pose"), advice: restPose, button: go };
  const advice = faults.includes("link") ? "" : words.faultText(faults);
  const isOurs = status.trouble === "no_sound" || status.trouble === "hidden";
  return { headline: t(isOurs ? "headline.paused" : "headline.no_brick"), advice };
}

/** @type {(ruleSet: RuleSet, isShown: boolean) => string} */
const goal = ({ goal: length }, isShown) =>
  t(isShown ? "advice.goal_shown" : "advice.goal_hidden", { length });

/** @param {RuleSet} ruleSet */
export const foodWait = ({ food_every_ms: waitMs }) =>
  waitMs ? t("advice.food_waits", { seconds: waitMs / 1000 }) : "";

/**
 * @param {State} state
 * @param {RuleSet} ruleSet
 * @returns {Verdict}
 */
function forPlayer(state, ruleSet) {
  const { status, story, phase, rules, isFlat, isFly, hasHead } = state;
  const { isMission, mission: number = 1 } = state;
  const headline = isMission ? t("headline.mission", { number }) : state.titleOf(rules);
  const about = isMission ? t("advice.missions") : tOr(`about.${rules}`, "");
  const task =
    isMission && t("advice.mission", { effort: words.effort({ moves: story.game?.fewest ?? 0 }) });
  if (state.waitsForBrick) return whileWaiting(state);
  if (phase === "list") {
    const go = button("button.choose", "go");
    return {
      headline: t(state.listsMissions ? "headline.missions" : "headline.list"),
      advice: t("advice.list"),
      button: go,
    };
  }
  if (phase === "paused" && story.isPlanning && !state.waitsForSound) {
    const advice = words.sentences(task, t("advice.plan"));
    return { headline, advice, button: button("button.start_beat", "go") };
  }
  if (phase === "paused") {
    const usual = isFly ? "advice.fly_paused" : "advice.paused";
    const advice = t(state.waitsForSound ? "advice.no_sound" : usual);
    return { headline: t("headline.paused"), advice, button: button("button.go_on", "go") };
  }
  if (phase === "review" && story.game) {
    const result = ending(state, story.game);
    if (state.hasLearnt) {
      const next = status.rules ?? rules;
      const advice = state.offersLevels
        ? words.sentences(t("advice.real_game"), goal(status.rule_sets[next], state.wantsCube))
        : t("advice.next_game", { rules: state.titleOf(next) });
      const play = status.phase === "verdict" ? undefined : button("button.play", "start");
      return { ...result, advice, button: play };
    }
    const hint = !isFlat && result.mood !== "won" && state.frames.at(-1)?.crash;
    const more = state.isStarting ? t("advice.starting") : hint && t("advice.step_back");
    const advice = words.sentences(result.advice, more);
    const isNew = isMission && status.mission !== number;
    const label = t(isNew ? "button.mission" : "button.again", { number: status.mission ?? 1 });
    return { ...result, advice, button: { ...button("button.again", "start"), label } };
  }
  if (phase === "menu") {
    const advice = words.sentences(
      hasHead && !ruleSet.is_lesson && !isMission ? goal(ruleSet, state.isCubeSwitchedOn) : about,
      isFlat && t("advice.flat"),
      foodWait(ruleSet),
      state.isPlugged && hasHead && t("advice.rest_pose"),
      state.isPlugged && t(state.offersLevels ? "advice.brick_levels" : "advice.brick_start"),
      state.isStarting && t("advice.starting"),
    );
    return { headline, advice, button: button("button.play", "start") };
  }
  if (!ruleSet.has_clock) {
    const kind = ruleSet.is_lesson ? "learn" : ruleSet.is_forgiving ? "practice" : "race";
    return { headline, advice: task || t(`advice.${kind}`), button: button("button.move", "move") };
  }
  const awaitsFood = !state.frame.food.length && foodWait(ruleSet);
  const questions = state.isPlugged ? "advice.beat_brick" : "advice.beat";
  const beat = t(ruleSet.is_lesson ? "advice.just_point" : questions);
  const advice = words.sentences(hasHead ? awaitsFood || beat : about);
  const key = state.hasOneButton || ruleSet.is_lesson ? "Esc" : undefined; // Space has other work
  return { headline, advice, button: button("button.pause", "pause", key) };
}
