import shutil

import pytest

from mindsnake_host import voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.nxt import pack
from mindsnake_host.nxt.errors import LinkError, NoRoomError, NxtError
from mindsnake_host.nxt.pack import contents
from mindsnake_host.nxt.upload import remove, upload
from mindsnake_host.sim.nxt import flash
from mindsnake_host.voices import rso
from mindsnake_host.voices.voice import built_in_names, layered
from tests.nxt.bench import both_links, connect_to, english, install, new_brick, ours

OPEN_WRITE = 0x81
LOOKALIKES = ("snake.rso", "snake0123456789.rso", "up.rso", "1.rso")


def run(brick, files=None, **kwargs):
    with connect_to(brick) as connection:
        upload(connection, files or english(), **kwargs)


def theirs(brick):
    return {name: data for name, data in brick.flash.files.items() if name not in ours(brick)}


def files_written(brick):
    return [flash.text(it[2:22]) for it in brick.telegrams if it[1] == OPEN_WRITE]


def voice_with(tmp_path, word, data):
    (tmp_path / f"{word}.rso").write_bytes(data)
    return layered("mine", "en", tmp_path)


def small_pack(tmp_path, *lengths):
    files = {}
    for length in lengths:
        data = rso.encode(rso.Sound(8000, bytes(length)), adpcm=False)
        files[str(length)] = pack.load(voice_with(tmp_path, "up", data))["up"]
    return files


@both_links
def test_the_voice_arrives_whole_and_only_once(link):
    brick, steps = new_brick(link), []
    run(brick, progress=lambda *step: steps.append(step))
    total = sum(map(len, contents(english()).values()))
    assert ours(brick) == contents(english())
    assert steps == sorted(steps)
    assert steps[-1] == (total, total)
    brick.telegrams.clear()
    run(brick, progress=pytest.fail)
    assert files_written(brick) == []
    assert brick.flash.handles == {}
    assert not (brick.is_locked)


@pytest.mark.parametrize("name", built_in_names())
def test_each_voice_replaces_another_on_a_factory_brick_with_firmware_1_28(name):
    brick, files = new_brick(), pack.load(voices.load(name))
    brick.flash.fill(82_516)
    install(brick)
    run(brick, files)
    assert ours(brick) == contents(files)


def test_only_the_missing_the_changed_and_the_wrong_size_are_sent(tmp_path):
    brick, before = new_brick(), english()
    install(brick)
    del brick.flash.files[before["7"].name]
    brick.flash.put(before["win"].name, b"short")
    files = pack.load(voice_with(tmp_path, "up", rso.encode(rso.Sound(8000, bytes(900)))))
    run(brick, files)
    assert sorted(files_written(brick)) == sorted(files[word].name for word in ("7", "win", "up"))
    assert ours(brick) == contents(files)


def test_two_words_with_one_sound_share_a_file(tmp_path):
    brick = new_brick()
    files = pack.load(voice_with(tmp_path, "up", english()["down"].data))
    run(brick, files)
    assert len(ours(brick)) == len(files) - 1


def test_nobody_elses_file_is_touched_by_an_upload_or_a_removal():
    brick = new_brick()
    for name in LOOKALIKES:
        brick.flash.put(name, b"mine")
    before, pages = dict(brick.flash.files), brick.flash.free_pages
    run(brick)
    used_bytes = (pages - brick.flash.free_pages) * 256
    with connect_to(brick) as connection:
        assert remove(connection) == (len(english()), used_bytes)
        assert remove(connection) == (0, 0)
    assert brick.flash.files == before


@pytest.mark.parametrize(("free_bytes", "room"), [(25_872, "26,112"), (0, "0")])
def test_too_little_room_is_told_before_anything_is_written(free_bytes, room):
    brick = new_brick()
    brick.flash.fill(free_bytes)
    assert brick.flash.reported_bytes == (free_bytes or flash.UNINITIALISED)
    needed = 256 * sum(flash.pages_for(len(file.data)) for file in english().values())
    with pytest.raises(NoRoomError, match=f"needs {needed:,} .* room for {room}:.*--speaker comp"):
        run(brick)
    assert files_written(brick) == []
    assert not (brick.is_locked)


def test_an_old_voice_stays_if_the_new_one_cannot_fit(tmp_path):
    brick, old = new_brick(), small_pack(tmp_path, 100)
    brick.flash.fill(25_872)
    run(brick, old)
    with pytest.raises(NoRoomError):
        run(brick)
    assert ours(brick) == contents(old)


def test_the_last_page_can_be_used():
    brick = new_brick()
    pages = sum(flash.pages_for(len(file.data)) for file in english().values())
    brick.flash.fill(flash.largest_file_bytes(pages))
    run(brick)
    run(brick)
    assert ours(brick) == contents(english())
    assert brick.flash.free_pages == 0


def test_a_full_file_table():
    brick = new_brick()
    brick.flash.files = {f"{number}.txt": b"" for number in range(120)}
    with pytest.raises(NoRoomError, match="as many files as it can"):
        run(brick)


def test_what_a_killed_upload_left_is_cleared():
    brick = new_brick("bluetooth")
    brick.flash.open_write(english()["up"].name.encode().ljust(20, b"\0"), 80_000, False)
    while brick.flash.free_handle() is not None:
        brick.flash.find_first("*.*", False)
    run(brick)
    assert ours(brick) == contents(english())


def test_a_file_that_the_brick_discards_is_noticed():
    brick = new_brick()
    with pytest.raises(NxtError, match="did not keep"):
        run(brick, progress=lambda *_: brick.flash.files.pop(english()["right"].name, None))


@both_links
@pytest.mark.parametrize("fault", ["drop_link", "stall", "power_cycle"])
@pytest.mark.slow
def test_a_fault_at_every_stage_of_an_upload(tmp_path, link, fault):
    old, new = small_pack(tmp_path, 60), small_pack(tmp_path, 100, 300)

    def attempt(stage):
        brick = new_brick(link)
        for name, data in contents(old).items():
            brick.flash.put(name, data)
        before = theirs(brick)
        with connect_to(brick) as connection:
            began = brick.crossings
            brick.after(stage, lambda: getattr(brick, fault)(3000))
            upload(connection, new)
            stages = brick.crossings - began
        assert ours(brick) == contents(new)
        assert theirs(brick) == before
        assert brick.flash.handles == {}
        assert not brick.is_locked
        return stages

    stages = attempt(10**6)
    assert stages > 80
    for stage in range(1, stages):
        attempt(stage)


@both_links
def test_a_link_that_stays_down_ends_the_upload_and_the_next_goes_on(link):
    brick, told = new_brick(link), []
    brick.after(700, brick.drop_link)
    with (
        pytest.raises(LinkError, match="Nothing answers"),
        connect_to(brick, told.append) as it,
    ):
        upload(it, english())
    assert "hold grey for 2 seconds" in told[-1]
    arrived = set(ours(brick))
    brick.drop_link(0)
    brick.telegrams.clear()
    run(brick)
    assert arrived
    assert set(files_written(brick)) == set(contents(english())) - arrived
    assert not brick.is_locked


def test_presses_during_an_upload_reach_no_menu():
    brick = new_brick("bluetooth")
    run(brick, progress=lambda sent, _: sent < 5000 and brick.robot.press("centre"))
    assert brick.menu_presses == 0
    assert ours(brick) == contents(english())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: data[:5], "is cut short inside its header"),
        (lambda data: data[:-100], "is cut short: it has"),
        (lambda data: b"RIFF" + data, "is a WAV file"),
    ],
)
def test_a_damaged_sound_file_is_refused_with_the_cause(tmp_path, spoil, cause):
    with pytest.raises(MindSnakeError, match=rf"up\.rso {cause}"):
        pack.load(voice_with(tmp_path, "up", spoil(english()["up"].data)))


def test_a_missing_sound_file_is_named(tmp_path):
    shutil.copy(voices.load("en").rso_path("right"), tmp_path)
    with pytest.raises(MindSnakeError, match=r"has no left\.rso"):
        pack.load(voices.Voice("mine", "en", (tmp_path,), {}))
