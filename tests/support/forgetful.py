"""Bots that forget, to tell how hard each chapter is: `python -m tests.support.forgetful 20`.

After each move, such a bot loses each thing that it holds in mind with the same chance: a food, a
stone, or a cell of its tail. It notices a missing food, and asks for it. It does not notice the
others. On the beat it has to hurry, so it forgets twice as much, and may turn the wrong way.
"""

import sys
from random import Random
from statistics import mean

from mindsnake_host.sim.head import VECTORS
from mindsnake_host.sim.players.climber import REACTION_MS, Climber, first_move, safe_moves
from tests.support.helpers import Table

RATES = (0.01, 0.03, 0.06)
CHAPTERS = [range(first, first + 5) for first in range(1, 31, 5)]


class Forgetful(Climber):
    def __init__(self, robot, rate, seed):
        super().__init__(robot.point, robot.press)
        self._random, self._rate = Random(seed), rate
        self._has_eaten, self._ask_at_ms = False, None

    def _slips(self):
        return self._random.random() < self._rate * (1 + self._has_beat)

    def hear(self, clip, now_ms):
        if clip == "eat" and not self._has_eaten:  # a food that it had forgotten
            self._body = (*self._body, self._body[-1])
        super().hear(clip, now_ms)
        if clip == "tick" and not self._foods:
            self._ask_at_ms = now_ms + (0 if not self._has_eaten else 2500)
        elif clip == "to_eat" and not self._foods:  # no answer will come, so it searches
            self._think_at_ms, self._ask_at_ms = now_ms + REACTION_MS, None

    def act(self, now_ms):
        if self._foods:
            self._ask_at_ms = None
        elif self._ask_at_ms is not None and now_ms >= self._ask_at_ms:
            self._ask_at_ms = None
            self._press("left")
        super().act(now_ms)

    def _moved(self):
        length = len(self._body)
        super()._moved()
        self._has_eaten = len(self._body) > length
        self._foods = {it for it in sorted(self._foods) if not self._slips()}
        self._stones = {it for it in sorted(self._stones) if not self._slips()}

    def _choose(self):
        # A forgotten cell of the tail seems free, and so does all that follows it.
        known = next((at for at in range(2, len(self._body)) if self._slips()), None)
        body = self._body[:known]
        if self._has_beat and self._random.random() < self._rate / 2:
            return self._random.choice(list(VECTORS))
        ways = [way for way, _ in safe_moves(body, self._foods, self._stones)] or ["up"]
        planned = self._foods and first_move(body, self._foods, self._stones)
        return planned or self._random.choice(ways)


def stars_at_first_try(number, rate, seed):
    with Table(rules="missions", mission=number, seed=seed) as table:
        table.press("centre")
        bot, heard = Forgetful(table.robot, rate, seed * 100 + number), len(table.heard)
        while table.rig.session.controller.state().is_in_game:
            assert table.robot.now_ms < 300_000, table.heard[-20:]
            table.rig.step()
            for clip in table.heard[heard:]:
                bot.hear(clip, table.robot.now_ms)
            heard = len(table.heard)
            bot.act(table.robot.now_ms)
        return table.of("end")[0].get("stars", 0)


def percent_won(numbers, rate, tries):
    return 100 * mean(
        bool(stars_at_first_try(it, rate, seed)) for it in numbers for seed in range(tries)
    )


if __name__ == "__main__":
    print("| Forgets | " + " | ".join(f"{it[0]}–{it[-1]}" for it in CHAPTERS) + " |")
    for rate in RATES:
        wins = (percent_won(it, rate, int(sys.argv[1])) for it in CHAPTERS)
        print(f"| {rate:.0%} | " + " | ".join(f"{it:.0f}%" for it in wins) + " |")
