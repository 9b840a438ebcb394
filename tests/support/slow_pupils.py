"""Times each part of a class, for slow pupils who err: `python -m tests.support.slow_pupils 20`.

Such a pupil is the bot with other hands. It hesitates before every turn and every press, and some
of its turns go the wrong way. It puts a wrong turn right, but mostly after the snake has moved.
"""

import sys
from itertools import takewhile
from random import Random
from statistics import median

from mindsnake.games.snake.missions.ladder import FAILURES_FOR_SKIP
from mindsnake_host.sim.head import VECTORS
from mindsnake_host.sim.players.bot import MENUS, Bot
from tests.support.forgetful import CHAPTERS
from tests.support.helpers import Table

# The mean hesitation in milliseconds, the share of turns that go wrong, and the voice.
PUPILS = ((2000, 0.1, "en"), (4000, 0.2, "en"), (4000, 0.2, "ru"))
GIVE_UP_MS = 60 * 60_000
RACE_MINUTES = 10


class SlowHands:
    """The bot's clock stands still while these hesitate, so it waits for them."""

    def __init__(self, robot, hesitation_ms, wrong, seed):
        self.heard = robot.heard
        self.now_ms = 0
        self._robot, self._random = robot, Random(seed)
        self._hesitation_ms, self._wrong = hesitation_ms, wrong
        self._to_do = []  # when, which of the robot's methods, and its argument
        self._correction = None
        self._seen_ms = robot.now_ms

    def _soon_ms(self):
        after_ms = self._to_do[-1][0] if self._to_do else self._robot.now_ms
        return after_ms + self._hesitation_ms * self._random.uniform(0.5, 1.5)

    def point(self, direction):
        is_wrong = self._random.random() < self._wrong
        way = self._random.choice([it for it in VECTORS if (it != direction) == is_wrong])
        self._to_do.append((self._soon_ms(), self._robot.point, way))
        self._correction = (self._soon_ms() + self._hesitation_ms, direction) if is_wrong else None

    def press(self, button):
        self._to_do.append((self._soon_ms(), self._robot.press, button))

    def let_go(self):
        self._to_do, self._correction = [], None

    def are_free(self):
        """Does what is due, and tells whether the bot may think again."""
        now_ms = self._robot.now_ms
        passed_ms, self._seen_ms = now_ms - self._seen_ms, now_ms
        if self._correction and now_ms >= self._correction[0]:
            self._robot.point(self._correction[1])
            self._correction = None
        if self._to_do and now_ms >= self._to_do[0][0]:
            _, do, what = self._to_do.pop(0)
            do(what)
        self.now_ms += 0 if self._to_do else passed_ms
        return not self._to_do


def games(pupil, seed, **options):
    """Plays at the slow pace. Gives each game's end, and the minute of the prompt after it."""
    hesitation_ms, wrong, voice = pupil
    with Table(pace="slow", voice=voice, seed=seed, **options) as table:
        hands = SlowHands(table.robot, hesitation_ms, wrong, seed)
        bot, end = Bot(hands, games=sys.maxsize, level=2), None
        while True:
            assert table.robot.now_ms < GIVE_UP_MS, (pupil, seed, options, table.heard[-30:])
            heard, seen = len(table.heard), len(table.events)
            table.rig.step()
            for event in table.events[seen:]:  # the lesson's first half ends with no prompt
                end = {"start": None, "end": event}.get(event["event"], end)
            if end and set(table.heard[heard:]) & set(MENUS):
                yield end, table.robot.now_ms / 60_000
                end = None
            if end:  # a late press would cut short the prompt that the bot waits for
                hands.let_go()
            if hands.are_free():
                bot.act()


def lesson_minutes(pupil, seed):
    return next(games(pupil, seed, rules="lesson"))[1]


def chapter_minutes(pupil, seed, numbers):
    """A mission is played until it is won, or until the robot offers to skip it."""
    total = 0
    for number in numbers:
        played = enumerate(games(pupil, seed * 100 + number, rules="missions", mission=number), 1)
        total += next(
            minutes
            for tries, (end, minutes) in played
            if end["result"] == "win" or tries == FAILURES_FOR_SKIP
        )
    return total


def races(pupil, seed):
    """The ends of those that are over in time."""
    played = takewhile(lambda it: it[1] <= RACE_MINUTES, games(pupil, seed, rules="race"))
    return [end for end, _ in played]


def column(pupil, seeds):
    def spread(numbers):
        return f"{median(numbers):.0f} ({min(numbers):.0f} to {max(numbers):.0f})"

    raced = [races(pupil, seed) for seed in seeds]
    return {
        "The lesson, minutes": spread([lesson_minutes(pupil, seed) for seed in seeds]),
        **{
            f"Missions {it[0]} to {it[-1]}, minutes": spread(
                [chapter_minutes(pupil, seed, it) for seed in seeds]
            )
            for it in CHAPTERS
        },
        f"Races in {RACE_MINUTES} minutes": spread([len(it) for it in raced]),
        "The best length in those": spread([max(end["length"] for end in it) for it in raced]),
    }


if __name__ == "__main__":
    columns = [column(pupil, range(int(sys.argv[1]))) for pupil in PUPILS]
    print(
        "| | " + " | ".join(f"{ms // 1000} s, {it:.0%}, {voice}" for ms, it, voice in PUPILS) + " |"
    )
    for row in columns[0]:
        print(f"| {row} | " + " | ".join(it[row] for it in columns) + " |")
