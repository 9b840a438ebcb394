"""A clumsy player and every fault that the fakes can make, watched from outside the controller.

    python -m tests.support.storm direct 10000     the adapter, how many games, and maybe a seed

Each seed is one storm. Afterwards the faults stop, and the bot must win a game.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from mindsnake_host.sim import runner
from mindsnake_host.sim.direct import DirectRig
from mindsnake_host.sim.head import VECTORS
from mindsnake_host.sim.nxt import NxtRig
from mindsnake_host.sim.players.bot import choose
from mindsnake_host.sim.players.climber import first_move
from tests.support.checker import CLOCKLESS, Checker
from tests.support.helpers import PYTHON_35, Table, ways_by_ear
from tests.support.referee import CELLS

GAMES_PER_STORM = 5
MAX_STORM_MS = 900_000
# An EV3 takes 100 ms to notice a pulled cable, and a reply is on its way for as long.
UNNOTICED_MS = 200
OWED_TICKS = 2
REMINDERS = {
    "rest",
    "pace_slow",
    "pace_slower",
    "menu",
    "again",
    "level",
    "1",
    "3",
    "ready",
    "menu_more",
    "list_hint",
}


class Storm(Table):
    def __init__(self, via, seed, folder):
        self.via, self.folder, self.random = via, folder, Random(seed)
        self.checker, self.counts = Checker(), Counter()
        self.faultiness = (0.05, 0.01, 0)[seed % 3]
        self.lost_since_ms, self.sound_is_sure = {}, True
        self.menu_was_unlocked = False
        self.ways = []
        self.rules = self.random.choice(["standard", "standard", "original", "endless", "race"])
        self.rules = {4: "missions", 7: "fly", 8: "beat", 9: "missions"}.get(seed % 10, self.rules)
        mission = self.random.randrange(1, 31) if self.rules == "missions" else None
        if via == "ev3":
            sound = ("device", "aplay")[seed % 2]
            (folder / "settings.json").write_text(json.dumps({"format": 1, "sound": sound}))
        super().__init__(self._launch, seed=seed, rules=self.rules, mission=mission, folder=folder)

    def _launch(self, robot, options, listeners, folder):
        self._relaunch = lambda: self._launch(robot, options, listeners, folder)
        self.checker, self.last_ms, self.phase = Checker(), 0, None
        self.counts["owed"] = 0
        if self.via == "direct":
            return DirectRig(robot, options, listeners, folder)
        if self.via == "nxt":
            link = self.random.choice(["usb", "bluetooth"])
            return NxtRig(robot, options, listeners, folder, link)
        from mindsnake_host.sim.ev3.rig import Ev3Rig, Launch  # noqa: PLC0415 - not on Windows

        return Ev3Rig(robot, options, listeners, folder, Launch(PYTHON_35 or sys.executable))

    def _hear(self, event):
        super()._hear(event)
        event, counts = self.events[-1], self.counts
        kind = event["event"]
        self.checker(event)
        assert event["t"] >= self.last_ms
        self.last_ms = event["t"]
        counts[kind] += 1
        if kind in ("menu", "setup", "start", "list"):
            self.phase = kind
        elif kind == "resume":
            self.phase = "start"
        elif kind == "move" and not self.checker.fly:
            counts["owed"] += 1
            self.ways.append(event["direction"])
            assert counts["owed"] <= OWED_TICKS or not self.sound_is_sure, "ticks pile up"
            for fault, (from_ms, until_ms) in self.lost_since_ms.items():
                is_lost = from_ms + UNNOTICED_MS < self.robot.now_ms < until_ms
                assert not is_lost, f"the snake moved during {fault}"
        elif kind == "say" and event["clip"] == "tick":
            counts["owed"] -= 1

    def rage(self):
        random = self.random
        clumsiness = random.choice([0.02, 0.06, 0.3])
        self.until("menu")
        while self.counts["end"] < GAMES_PER_STORM and self.robot.now_ms < MAX_STORM_MS:
            if random.random() < self.faultiness:
                self.counts["fault"] += 1
                random.choice(self.faults())()
            elif random.random() < 0.15:
                self.mend()
            if random.random() < clumsiness:
                random.choice([self.jitter, self.half_turn, self.mash, self.mash, self.fumble])()
            else:
                self.play_well()
            self.wait(random.choice([0.04, 0.12, 0.4, 0.9, 1.5]))
            if not self.rig.is_running:
                self.rig.close()
                self._rig = self._relaunch()
            self.check_state()

    def check_state(self):
        if self.via == "nxt" and self.rig.machine.menu_presses:
            # Until the bridge is back, presses reach LEGO's menu, and may start its demo program.
            assert self.menu_was_unlocked
            self.rig.machine.menu_presses = 0
            for port in self.robot.ports.values():
                port.is_powered = False
        assert not any(port.is_powered for port in self.robot.ports.values())
        assert not list(self.folder.glob("*.damaged*"))
        for path in self.folder.glob("*.json"):
            assert json.loads(path.read_text())["format"] == 1
        if self.via == "ev3":
            complaints = self.rig.machine.card.complaints
            assert not [it for it in complaints if "aplay" in it or "old samples" in it]
        else:  # the queues of the EV3's program are in another process
            announcer = self.rig.session.controller._context.announcer
            assert len(announcer._lines) + len(announcer.ticks) < 50

    def jitter(self):
        a, b = self.robot.head.angles_deg
        for _ in range(self.random.randrange(15)):
            self.robot.place(a + self.random.uniform(-7, 7), b + self.random.uniform(-7, 7))
            self.wait(0.04)

    def half_turn(self):
        self.robot.turn(*(it + self.random.uniform(-70, 70) for it in self.robot.head.angles_deg))

    def mash(self):
        buttons = ["left", "centre", "right"] * 3 + ([] if self.via == "nxt" else ["up", "down"])
        for _ in range(self.random.randrange(1, 7)):
            self.robot.press(self.random.choice(buttons), hold_ms=30)
            self.wait(self.random.choice([0.04, 0.04, 0.2]))

    def fumble(self):
        """A slow finger opens the list, and may then choose anything."""
        self.hold(self.random.choice(["left", "centre", "right"]))
        if self.random.random() < 0.3:
            for _ in range(self.random.randrange(9)):
                self.press("right")
        self.press("centre")

    def play_well(self):
        checker = self.checker
        if not checker.is_playing or checker.is_paused:
            self.robot.place(0, 0)
            self.wait(0.3)
            self.press("centre" if checker.is_playing else self.random.choice(["left", "centre"]))
            return
        if checker.fly:
            if checker.fly.cell not in CELLS:
                self.press("centre")
            return
        if checker.rules == "lesson" and self.random.random() < 0.5:
            self.robot.point(self.random.choice(list(VECTORS)))
            self.wait(0.8)
        if checker.fewest:
            task = tuple(checker.body), set(checker.food), set(checker.stones)
            way = first_move(*task) or checker.heading
        else:
            way = choose(tuple(checker.body), (checker.food or [None])[0], checker.heading, False)
        if way != checker.heading:
            self.robot.point(way)
        elif checker.rules in CLOCKLESS:
            self.robot.press("centre")

    def faults(self):
        robot, random = self.robot, self.random
        port, time_ms = random.choice("AB"), random.choice([100, 400, 700, 3000, 12_000])

        def lose(fault, for_ms):
            self.lost_since_ms[fault] = (robot.now_ms, robot.now_ms + for_ms)

        def unplug():
            if robot.ports[port].is_plugged and self.via != "nxt":  # an NXT cannot tell
                lose(port, float("inf"))
            robot.unplug(port)

        def unsure(fault, *args):
            self.sound_is_sure = False
            fault(*args)

        def cut_link(fault):
            lose("link", time_ms)
            unsure(fault, time_ms)

        def unlock(fault, *args):
            self.menu_was_unlocked = True
            fault(*args)

        faults = [
            unplug,
            lambda: setattr(robot.ports[port], "is_broken", True),
            lambda: setattr(robot, "battery_mv", 5000),
        ]
        if self.via == "direct":
            return [*faults, lambda: robot.advance(robot.now_ms + time_ms)]
        if self.via == "nxt":
            nxt = self.rig.machine
            return [
                *faults,
                *(lambda it=it: cut_link(it) for it in (nxt.drop_link, nxt.stall)),
                lambda: unlock(cut_link, nxt.power_cycle),
                lambda: unlock(unsure, nxt.run_program, time_ms),
                lambda: unsure(nxt.set_volume, 0),
            ]
        ev3 = self.rig.machine
        call = random.choice(["open", "fsync", "replace"])
        return [
            *faults,
            lambda: unsure(setattr, ev3.card, "is_broken", True),
            lambda: unsure(setattr, ev3.card, "is_taken", True),
            lambda: unsure(
                setattr, ev3.card.device, random.choice(["is_broken", "is_stuck"]), True
            ),
            lambda: ev3.card_ms.update({call: 1000}),
            lambda: unsure(robot.press, "back"),
            lambda: unsure(setattr, ev3, "on_card_call", lambda it: it == call and ev3.kill()),
            lambda: setattr(ev3, "is_read_only", True),
            lambda: setattr(ev3, "date_s", random.uniform(0, 2**31)),
            lambda: ev3.advance(time_ms),
        ]

    def mend(self):
        self.robot.battery_mv = 7800
        for name, port in self.robot.ports.items():
            self.robot.plug(name)
            self.lost_since_ms.pop(name, None)
            port.is_broken = False
        if self.via == "ev3":
            ev3 = self.rig.machine
            ev3.is_read_only = ev3.card.is_broken = ev3.card.is_taken = False
            ev3.card.device.is_broken = ev3.card.device.is_stuck = False
            ev3.card_ms = {"fsync": 60}
            ev3.on_card_call = lambda call: None

    def calm(self):
        """Do what the robot asks until the menu is back, set it up afresh, and win."""
        self.mend()
        self.wait(60)
        self.choose_from_the_list("standard")
        self.wait(20)
        assert self.phase == "menu"
        assert self.counts["owed"] == 0, "a tick was never played"
        if self.sound_is_sure:
            assert self.robot.heard.count("tick") == len(self.ways), "a tick was not heard"
            assert ways_by_ear(self.heard) == self.ways, "the ear was misled"
        if self.via == "direct":  # the others are slow to wait, and it is the same controller
            self.wait(280)
            assert self.wait(200) == [], "it never falls silent"
        else:
            assert set(self.wait(20)) <= REMINDERS, "it never falls silent"
        self.robot.place(0, 0)
        if self.via == "nxt":
            assert self.rig.machine.program is None
            assert self.rig.machine.is_locked
            self.rig.machine.run_program(
                100
            )  # an NXT has no set-up button; this voids the zero too
            self.wait(0.3)
        else:
            self.press("down")
            for direction in ("down", "closer", "right"):
                self.press("centre")
                self.point(direction)
        wins = self.of("end", "result").count("win")
        runner.play_bot(self.rig, 1, 1)
        is_won = self.of("end", "result").count("win") > wins or len(self.checker.body) >= 9
        assert is_won, "the game is not playable again"
        self.check_state()

    def choose_from_the_list(self, item):
        for _ in range(4):  # the robot may want a new zero first, or the list be that of paces
            self.hold("left", 2.5)
            for _ in range(32):
                if self.phase == "list" and self.of("list", "item")[-1] != item:
                    self.press("right", 0.6)
            self.press("centre", 1)
            if self.phase == "menu" and self.of("choice", "value")[-1:] == [item]:
                return
        raise AssertionError("the list does not answer")


def storm(via, seed):
    """Returns how many of each event the storm itself had."""
    with tempfile.TemporaryDirectory() as folder, Storm(via, seed, Path(folder)) as table:
        try:
            table.rage()
            counts = Counter(table.counts)
            table.calm()
        except Exception as error:
            error.add_note("\n".join(map(json.dumps, table.events[-25:])))
            error.add_note(f"Reproduce it with: python -m tests.support.storm {via} 1 {seed}")
            raise
    return counts


def main(via, games, seed="0"):
    total, first = Counter(), int(seed)
    while total["end"] < int(games):
        total += storm(via, first + total["storm"]) + Counter(storm=1)
        if games == "1":
            break
    print("{storm} storms, {end} games, {move} moves, {fault} faults".format_map(total))


if __name__ == "__main__":
    main(*sys.argv[1:])
