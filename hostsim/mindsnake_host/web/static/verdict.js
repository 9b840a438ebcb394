// The strip under the game: how things stand, and what its one big button does.

import * as words from "./words.js";

// Each gives {headline, advice, mood, button}; a button is [label, action, key].
export function verdict(state) {
  if (state.mode === "replay") {
    const label = state.isRunningThrough ? "Stop" : "Run through";
    return { ...ending(state), button: [label, "runThrough", "Space"] };
  }
  if (state.trouble) {
    return state.phase === "review" ? ending(state) : { headline: "Not connected", advice: "" };
  }
  if (state.mode === "play" && !state.hasControls) {
    const advice = "This tab only watches. Taking the controls pauses the game.";
    return {
      headline: "Another tab has the controls",
      advice,
      button: ["Play here", "takeOver", ""],
    };
  }
  return state.mode === "play" ? forPlayer(state) : forWatcher(state);
}

function ending({ story: { game }, mode }) {
  const advice = words.outcome(game);
  if (!game.end) return { headline: "The log stops here", advice };
  const { result, record } = game.end;
  const isRecord = record && mode !== "demo";
  const text = result === "win" && mode === "play" ? "You win" : words.ENDINGS[result];
  const mood = { win: "won", quit: "" }[result] ?? "lost";
  return {
    headline: isRecord ? `${text}. A new record!` : text,
    advice,
    mood: isRecord ? "record" : mood,
  };
}

function forWatcher(state) {
  const { status, story, phase, mode } = state;
  const button = mode === "demo" ? [status.is_held ? "Go on" : "Pause", "hold", "Space"] : null;
  if (phase === "review") return { ...ending(state), button };
  if (mode === "demo") {
    const advice = "It hears only the voice, and turns the head as you would.";
    return { headline: status.is_held ? "Paused" : "The bot is playing", advice, button };
  }
  const headline = { menu: "Waiting for a game", playing: "Live from the brick", paused: "Paused" }[
    phase
  ];
  const advice =
    phase === "menu" ? "Press a button on the brick." : `${state.titleOf(state.rules)} rules.`;
  return { headline, advice: words.faultText(story.faults) || advice };
}

function forPlayer(state) {
  const { status, phase, rules, isFlat, ruleSet } = state;
  const headline = state.titleOf(rules);
  if (phase === "paused") {
    return {
      headline: "Paused",
      advice: "The snake waits where it is.",
      button: ["Go on", "centre", "Space"],
    };
  }
  if (phase === "review") {
    const result = ending(state);
    const isSame = rules === status.rules;
    const hint =
      isFlat || state.story.game.end.result === "win" ? "" : " Step back to see what happened.";
    const label = isSame ? "Play again" : `Play level ${status.level}`;
    return { ...result, advice: result.advice + hint, button: [label, "start", "Space"] };
  }
  if (phase === "menu") {
    const goal = `Grow to length ${ruleSet.goal}${state.isCubeSwitchedOn ? "" : ", with the cube hidden"}.`;
    const advice = isFlat
      ? "Any arrow key starts it too."
      : `${goal} Keys 1, 2 and 3 are the brick's left, centre and right.`;
    return { headline, advice, button: ["Play", "start", "Space"] };
  }
  if (state.isPractice) {
    const advice = "Point the head at the food, then move. Nothing can go wrong.";
    return { headline, advice, button: ["Move", "centre", "Space"] };
  }
  const advice = isFlat
    ? `${words.blurb(rules)}.`
    : "One step on every tick. F asks for the food, and H for your head.";
  const pauseKey = state.control === "one_button" ? "Esc" : "Space";
  return { headline, advice, button: ["Pause", "pause", pauseKey] };
}
