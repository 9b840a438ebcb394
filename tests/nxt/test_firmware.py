"""The real firmware, under the bridge and beside the fast model."""

from random import Random

import pytest

from mindsnake_host.nxt.install import put_voice
from mindsnake_host.nxt.play import NxtGame, Stop
from mindsnake_host.nxt.sounds import NxtSounds
from mindsnake_host.nxt.upload import remove, upload
from mindsnake_host.session import Options
from mindsnake_host.sim.nxt.flash import largest_file_bytes
from mindsnake_host.sim.rig import Rig
from mindsnake_host.sim.runner import play_bot
from tests.nxt.bench import connect_to, english, new_brick
from tests.support.board.nxt import RealNxt, needs_firmware
from tests.support.helpers import of
from tests.support.referee import Referee

pytestmark = needs_firmware

OPEN_READ, FIND_FIRST, FIND_NEXT, READ_MAP, INFO = 0x80, 0x86, 0x87, 0x94, 0x9B
UI_FLAGS_AND_STATE = "01 94 01000c00 1a00 0200"
PROGRAM_STATUS = "01 94 01000100 1c00 0100"
PRESSES = "01 94 01000400 0000 2000"
MOTOR_A = "01 94 01000200 0800 0800"
LOCK = "01 95 01000c00 1a00 0100 86"
# Compiled from `task main() { while (true) Wait(50); }`.
IDLE_PROGRAM = bytes.fromhex(
    "4d696e6473746f726d734e585400000609002400100018000400140000000100100002001e00060100000501"
    "04000400080001010a0002010b0001010c0001010d0007000e00060000000001010010000a000200ffff0100"
    "ffff040000000e00ffff0000000001001c00fe4b03001a800700040002001c60000001001265050000002764"
    "0d0005001c6000003200014800003460ffff01002540efff2a60ffffffff2f400300"
)


def name(text):
    return text.encode().ljust(20, b"\0")


class Twins:
    """The firmware and the model, with the same files. Each telegram goes to both."""

    def __init__(self):
        self.real, self.model = RealNxt(), new_brick()
        with self.real.connect() as connection:
            listed, info = connection.nxt.files(), connection.nxt.info()
            self.model.version = connection.nxt.firmware()
        flash = self.model.flash
        flash.files = {name: bytes(size) for name, size in reversed(listed.items())}
        flash.pages += info.free_pages - flash.free_pages
        flash.recount()
        self.replies = 0
        self._wire = next(self.real.route.wires())

    def ask(self, telegram):
        telegram = bytes.fromhex(telegram) if isinstance(telegram, str) else telegram
        self._wire.write(telegram)
        real, model = self._wire.read(64, 1000), self.model.answer(telegram)
        self.model.advance(2)
        if real[2] and telegram[1] in (OPEN_READ, 0x81, FIND_FIRST):
            # The rest is whatever lay in the memory. A full flash is 8A, but 82 in LEGO's builds.
            real, model = (it[:3].replace(b"\x8a", b"\x82") for it in (real, model))
        elif telegram[1] == INFO:
            real, model = real[:25] + real[29:], model[:25] + model[29:]  # but for the signal
        assert model.hex(" ") == real.hex(" "), telegram.hex(" ")
        self.replies += 1
        return real

    def run(self, ms):
        self.real.run(ms)
        self.model.advance(ms)

    def write(self, file, data, size_bytes=None):
        size_bytes = len(data) if size_bytes is None else size_bytes
        _, _, status, *handle = self.ask(b"\1\x81" + name(file) + size_bytes.to_bytes(4, "little"))
        if not status:
            for at in range(0, len(data), 60):
                self.ask(bytes([1, 0x83, *handle]) + data[at : at + 60])
            self.ask(bytes([1, 0x84, *handle]))

    def read(self, file):
        reply = self.ask(b"\1\x80" + name(file))
        if not reply[2]:
            self.ask(b"\1\x85" + name(file))
            while not self.ask(bytes([1, 0x82, reply[3], 58, 0]))[2]:
                pass
            self.ask(bytes([1, 0x84, reply[3]]))

    def list(self, pattern):
        first = reply = self.ask(b"\1\x86" + name(pattern))
        while not reply[2]:
            reply = self.ask(bytes([1, FIND_NEXT, first[3]]))
        if not first[2]:
            self.ask(bytes([1, 0x84, first[3]]))


@pytest.fixture
def twins():
    return Twins()


def test_the_model_answers_the_bridges_upload_as_the_firmware_does(twins):
    brick = new_brick()
    brick.flash.files, brick.flash.pages = dict(twins.model.flash.files), twins.model.flash.pages
    with connect_to(brick) as connection:
        upload(connection, english())
        remove(connection)
    for telegram in brick.telegrams:
        if telegram[1] not in (READ_MAP, 0x0D):  # the gauge and the sleep limit are the image's
            twins.ask(telegram)
    assert twins.replies > 1000


@pytest.mark.slow
def test_the_model_keeps_files_as_the_firmware_does(twins):
    random = Random(1)
    for _ in range(250):
        file = random.choice(("a.rso", "A.RSO", "b.rso", "c.dat", "d.dat", "e.sav"))
        data = random.randbytes(random.choice((1, 59, 220, 221, 474, 1000)))
        match random.randrange(7):
            case 0 | 1:
                twins.write(file, data)
            case 2:
                twins.write(file, data, len(data) + random.choice((1, 200_000)))
            case 3:
                twins.read(file)
            case 4:
                twins.list(random.choice(("*.*", "*.rso", "a.*", "a*.rso", "x*.*", file)))
            case 5:
                twins.ask(b"\1\x85" + name(file))
                twins.ask("01 9b")
            case 6:
                twins.ask(bytes([1, 0x84, random.randrange(17)]))


@pytest.mark.slow
def test_the_model_runs_out_of_room_as_the_firmware_does(twins):
    largest = largest_file_bytes(twins.model.flash.free_pages)
    twins.write("big.dat", b"", largest + 1)
    twins.write("big.dat", bytes(largest))
    twins.write("more.dat", b"1")


def test_the_model_answers_direct_commands_as_the_firmware_does(twins):
    for telegram in (
        "01 88", "00 0c", "00 01", "00 11", "00 12", "00 06 03", "00 06 02", "00 0a 03 00",
        "00 03 b801 6400", "01 94 01000800 0000 0400", "00 02 00" + name("none.rso").hex(),
        "01 94 01000400 2300 0200", "00 04 00" + "00" * 9, UI_FLAGS_AND_STATE, LOCK,
    ):  # fmt: skip
        twins.ask(telegram)


@pytest.mark.slow
def test_a_stopped_program_ends_in_the_model_as_in_the_firmware(twins):
    twins.write("idle.rxe", IDLE_PROGRAM)
    twins.real.tap(*["centre"] * 4)
    twins.model.run_program(name="idle.rxe")
    for telegram in ("00 11", UI_FLAGS_AND_STATE, PROGRAM_STATUS, "00 01"):
        twins.ask(telegram)
    twins.ask("01 95 01000200 0c00 0100 07")
    for wait_ms in (100, 600, 100):
        twins.run(wait_ms)
        for telegram in (UI_FLAGS_AND_STATE, PROGRAM_STATUS, MOTOR_A):
            twins.ask(telegram)


@pytest.mark.slow
def test_a_low_battery_latches_in_the_model_as_in_the_firmware(twins):
    twins.ask(LOCK)
    for battery_mv in (5900, 8200):
        twins.real.robot.battery_mv = twins.model.robot.battery_mv = battery_mv
        twins.run(2000)
        assert twins.ask(UI_FLAGS_AND_STATE)[-1] == 15


@pytest.mark.parametrize(("gap_ms", "presses"), [(20, 1), (70, 1), (80, 2)])
@pytest.mark.slow
def test_quick_taps_merge_in_the_model_as_in_the_firmware(twins, gap_ms, presses):
    twins.ask(LOCK)
    for _ in range(2):
        twins.real.avr.button = "left"
        twins.model.robot.press("left", 80)
        twins.run(80)
        twins.real.avr.button = None
        twins.run(gap_ms)
    twins.run(200)
    assert twins.ask(PRESSES)[9 + 16] == presses


@pytest.mark.slow
def test_a_running_program_is_stopped_and_the_lock_outlasts_its_end(twins):
    twins.write("idle.rxe", IDLE_PROGRAM)
    brick = twins.real
    brick.tap(*["centre"] * 4)
    with brick.connect() as connection:
        brick.run(1000)
        assert connection.nxt.motors().mark == connection.mark
        assert connection.nxt.panel().is_locked


@pytest.mark.slow
def test_a_brick_inside_one_of_its_menus_functions_is_taken_at_once():
    brick = RealNxt()
    brick.tap("left", "left", "centre", *["left"] * 2, "centre")
    assert brick.peek("Ui", 27, 1) == b"\6"
    began_ms = brick.now_ms
    with brick.connect():
        assert brick.now_ms - began_ms < 200


class BridgeRig(Rig):
    """What `mindsnake nxt` does, through pyusb, on a computer with no loudspeaker."""

    def __init__(self, brick, connection, rules):
        self.robot, self.events = brick.robot, []
        brick.ear.pack = words = put_voice(connection, brick.robot.voice, lambda *_: None)
        self._game = NxtGame(
            connection,
            NxtSounds(connection, words),
            Stop(),
            options=Options(rules, seed=1),
            listeners=[self.events.append, Referee()],
            folder=None,
            with_setup=False,
        )

    @property
    def is_running(self):
        return self._game.session.is_running

    def step(self):
        self._game.step()


@pytest.mark.slow
def test_the_bot_wins_by_ear_through_the_bridge():
    brick = RealNxt()
    with brick.connect(pytest.fail) as connection:
        play_bot(rig := BridgeRig(brick, connection, "practice"), 1, 1)
    assert of(rig.events, "end", "result") == ["win"]
    assert brick.ear.garbled == []
    assert not brick.avr.has_powered_a_motor
    assert brick.peek("Ui", 26, 1) == b"\x80"  # the menu has its buttons back
