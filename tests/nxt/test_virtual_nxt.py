"""The virtual NXT against literal telegrams, and against what LEGO's firmware played."""

import hashlib

import pytest

from mindsnake_host.sim.nxt.flash import FirmwareCrash
from tests.nxt.bench import english, install, new_brick
from tests.support.helpers import rso_samples

MOTORS = "01 94 01000200 0800 2400"
BUTTONS = "01 94 01000400 0000 2400"
SOUND_FLAGS = "01 94 01000800 1a00 0100"
UI_FLAGS = "01 94 01000c00 1a00 0100"
LOCK = "01 95 01000c00 1a00 0100 86"
UNLOCK = "01 95 01000c00 1a00 0100 80"


@pytest.fixture
def brick():
    return new_brick()


def ask(brick, request):
    return brick.answer(bytes.fromhex(request))


def name(text):
    return text.encode().ljust(20, b"\0").hex()


def u32(number):
    return number.to_bytes(4, "little", signed=True).hex()


def free_bytes(brick):
    return int.from_bytes(ask(brick, "01 9b")[29:], "little")


def create(brick, file, size):
    return ask(brick, f"01 81 {name(file)} {u32(size)}")[2:]


def send_file(brick, file, data):
    status, handle = create(brick, file, len(data))
    assert status == 0
    for at in range(0, len(data), 60):
        assert ask(brick, f"01 83 {handle:02x} {data[at : at + 60].hex()}")[2] == 0
    assert ask(brick, f"01 84 {handle:02x}")[2] == 0


def play(brick, file):
    return ask(brick, f"00 02 00 {name(file)}")[2]


def tap(brick, *buttons):
    for button in buttons:
        brick.robot.press(button)
        brick.advance(200)


@pytest.mark.parametrize(
    ("request_hex", "reply_hex"),
    [
        ("01 88", "02 88 00 7c 01 1f 01"),
        ("00 0b", "02 0b 00 781e"),
        ("00 0d", "02 0d 00 c0270900"),
        ("00 0c", "02 0c 00"),
        ("00 01", "02 01 ec"),
        ("00 11", "02 11 ec" + "00" * 20),
        ("00 12", "02 12 be"),
        ("00 06 03", "02 06 c0" + "00" * 22),
        ("00 06 02", "02 06 00 02" + "00" * 21),
        ("00 0a 03 00", "02 0a c0"),
        ("00 03 b801 6400", "02 03 00"),
        ("00 02 00" + name("none.rso"), "02 02 c0"),
        ("01 84 03", "02 84 88 03"),
        ("01 84 10", "02 84 00 10"),
        ("01 85" + name("none.rso"), "02 85 87" + name("none.rso")),
        ("01 86" + name("none.rso"), "02 86 87" + "00" * 25),
        ("01 81" + name("DEMOV2.RXE") + "01000000", "02 81 8f 00"),
        ("01 81" + "41" * 20 + "01000000", "02 81 92 00"),
        ("01 81" + name("big.rso") + "00000200", "02 81 82 00"),
        (UI_FLAGS, "02 94 00 01000c00 0100 80"),
        ("01 94 01000400 2300 0200", "02 94 91 01000400 0000 0000"),
        (LOCK, "02 95 00 01000c00 0100"),
    ],
)
def test_literal_telegrams(brick, request_hex, reply_hex):
    assert ask(brick, request_hex) == bytes.fromhex(reply_hex)


def test_a_telegram_that_wants_no_reply_gets_none_even_for_an_error(brick):
    assert ask(brick, "80 02 00" + name("none.rso")) is None


def test_both_rotation_counts_are_in_one_read(brick):
    brick.robot.ports["A"].count, brick.robot.ports["B"].count = -90, 400
    assert ask(brick, MOTORS).hex() == "029400010002002400" + u32(-90) + "00" * 20 + u32(400) * 3
    assert ask(brick, "00 0a 01 00")[2] == 0
    assert ask(brick, "00 06 01")[13:].hex() == u32(400) + u32(400) + u32(0)


def test_a_long_read_is_cut_to_the_packet(brick):
    assert len(ask(brick, "01 94 01000200 0000 6000")) == 64


@pytest.mark.parametrize("request_hex", ["01 94 01009900 0000 0100", "01 83 00 aa", "00" * 65])
def test_what_could_crash_a_brick_fails_the_test(brick, request_hex):
    with pytest.raises(FirmwareCrash):
        ask(brick, request_hex)


@pytest.mark.parametrize(("power_mode", "is_powered"), [("0000", 0), ("4b01", 1), ("0002", 1)])
def test_power_and_brake_are_noticed(brick, power_mode, is_powered):
    ask(brick, f"80 04 01 {power_mode} 00 00 00 00000000")
    assert [port.is_powered for port in brick.robot.ports.values()] == [False, is_powered]


def test_a_program_zeroes_the_counts_twice_and_undoes_the_lock(brick):
    brick.run_program(1000)
    assert ask(brick, "00 11")[2:].hex() == "00" + name("Other.rxe")
    assert ask(brick, MOTORS)[9:] == bytes(36)
    brick.robot.place(30, 60)
    assert ask(brick, MOTORS)[9:13].hex() == u32(30)
    brick.advance(1100)
    assert ask(brick, MOTORS)[9:] == bytes(36)
    brick.robot.place(0, 0)
    brick.advance(700)
    assert ask(brick, MOTORS)[9:] == bytes(36)
    assert ask(brick, UI_FLAGS)[9] == 0x80


def test_room_is_counted_in_pages(brick):
    assert free_bytes(brick) == 91_912
    before = brick.flash.free_pages
    for size, pages in ((1480, 6), (1736, 7), (1992, 8), (220, 1), (221, 2)):
        send_file(brick, f"{size}.rso", bytes(size))
        assert before - brick.flash.free_pages == pages
        before -= pages
    brick.flash.fill(0)
    assert free_bytes(brick) == 4_527_456
    assert create(brick, "a.rso", 1)[0] == 0x8A


def test_a_half_written_file_is_invisible_but_holds_its_name_and_room(brick):
    assert create(brick, "a.rso", 5000) == b"\0\0"
    assert ask(brick, "01 86" + name("a.rso"))[2] == 0x87
    assert create(brick, "a.rso", 5000)[0] == 0x8F
    assert free_bytes(brick) == 86_832
    assert ask(brick, "01 84 00")[2] == 0
    assert "a.rso" not in brick.flash.files
    assert free_bytes(brick) == 86_832
    assert ask(brick, "01 85" + name("a.rso"))[2] == 0x87
    assert free_bytes(brick) == 91_912


def test_an_overrun_file_is_discarded_and_a_fifth_writer_refused(brick):
    assert [create(brick, f"{n}.rso", 1)[0] for n in range(5)] == [0, 0, 0, 0, 0x8C]
    assert ask(brick, "01 83 00 aabb") == bytes.fromhex("02 83 84 00 0100")
    assert ask(brick, "01 84 00")[2] == 0
    assert "0.rso" not in brick.flash.files


def test_a_delete_during_an_upload_corrupts_it(brick):
    for request in (f"01 81 {name('a.rso')} {u32(1)}", "01 85" + name("x"), "0183 00 aa", "018400"):
        ask(brick, request)
    assert brick.flash.files["a.rso"] != b"\xaa"


@pytest.mark.parametrize(
    ("pattern", "count"),
    [("*.*", 15), ("*.rso", 4), ("woops.*", 1), ("Woo*.rso", 0), ("Woo*.*", 15), ("demov2.rxe", 1)],
)
def test_patterns(brick, pattern, count):
    found, reply = 0, ask(brick, "01 86" + name(pattern))
    while reply[2] == 0:
        found, reply = found + 1, ask(brick, "01 87 00")
    assert found == count
    assert len(brick.flash.handles) == min(count, 1)


def test_the_live_menu_clicks_over_a_word_starts_the_demo_and_switches_off(brick):
    install(brick)
    play(brick, english()["food"].name)
    tap(brick, "centre", "centre", "centre", "centre")
    assert brick.robot.heard == []
    assert brick.program == "DemoV2.rxe"
    tap(brick, "back", "back", "centre")
    assert not brick.is_on


def test_the_locked_menu_only_counts_until_grey_is_held(brick):
    ask(brick, LOCK)
    tap(brick, "back", "centre", "centre", "left", "left", "left")
    brick.robot.press("right", hold_ms=10)
    brick.advance(100)
    assert list(ask(brick, BUTTONS)[9:41:8]) == [1, 0, 3, 2]
    assert brick.menu_presses == 0
    brick.robot.press("back", hold_ms=2100)
    brick.advance(2200)
    assert not brick.is_on


def test_unlocking_passes_a_held_button_to_the_menu(brick):
    ask(brick, LOCK)
    brick.robot.press("centre", hold_ms=500)
    brick.advance(100)
    assert ask(brick, BUTTONS)[9 + 35] == 0x80
    ask(brick, UNLOCK)
    assert brick.menu_presses == 1


def test_only_keep_alive_holds_off_sleep(brick):
    ask(brick, LOCK)
    brick.advance(540_000)
    ask(brick, "00 0d")
    brick.advance(540_000)
    ask(brick, MOTORS)
    tap(brick, "left")
    assert brick.is_on
    brick.advance(60_000)
    assert not brick.is_on


@pytest.mark.parametrize(("stops_first", "heard"), [(True, ["up"]), (False, [])])
def test_cutting_a_word_without_a_stop_garbles_the_next(brick, stops_first, heard):
    install(brick)
    play(brick, english()["food"].name)
    brick.advance(150)
    if stops_first:
        ask(brick, "00 0c")
    play(brick, english()["up"].name)
    brick.advance(2000)
    assert brick.robot.heard == heard


def test_the_flag_clears_before_the_end_and_the_rate_is_the_real_one(brick):
    brick.flash.put("a.rso", bytes.fromhex("0101 0fc0 1f40 0000") + b"\x08" * 4032)
    play(brick, "a.rso")
    brick.advance(995)
    assert ask(brick, SOUND_FLAGS)[9] == 2
    brick.advance(30)
    assert ask(brick, SOUND_FLAGS)[9] == 0
    assert brick.speaker.last_samples == b""
    brick.advance(10)  # 8,064 samples at 7,821 Hz take 1,031 ms
    assert len(brick.speaker.last_samples) == 8064


def test_volume_0_and_a_wav_file_succeed_in_silence(brick):
    install(brick)
    brick.flash.put("wav.rso", b"RIFF" + bytes(500))
    assert play(brick, "wav.rso") == 0
    brick.set_volume(0)
    assert play(brick, english()["up"].name) == 0
    brick.advance(2000)
    assert brick.robot.heard == []


def test_the_speaker_plays_what_the_firmware_played():
    for data, row in rso_samples():
        brick = new_brick()
        send_file(brick, "a.rso", data)
        assert play(brick, "a.rso") == 0
        brick.advance(5000)
        played = brick.speaker.last_samples
        assert len(played) == int(row["played_samples"]), row["file"]
        assert hashlib.sha256(played).hexdigest() == row["played_sha256"], row["file"]
