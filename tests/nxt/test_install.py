"""Putting the game on a brick, changing it and taking it away."""

import pytest

from mindsnake_host import voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.nxt import install, pack, program
from mindsnake_host.nxt.errors import LinkError, NoRoomError
from mindsnake_host.nxt.pack import contents
from mindsnake_host.nxt.upload import remove, send
from mindsnake_host.sim.nxt.flash import MAX_FILES, largest_file_bytes
from mindsnake_host.voices import rso
from mindsnake_host.voices.voice import built_in_names
from tests.nxt.alone import Alone, install_on, needs_tools, saved_in
from tests.nxt.bench import connect_to, english, new_brick, ours, table_on
from tests.support.board.nxt import RealNxt

OPEN_WRITE = 0x81
FACTORY_1_28_BYTES = 82_516
PROGRAM_PAGES = rso.pages(program.BINARY.stat().st_size)
WITH_RECORD = program.NEW_SAVE[:-3] + bytes([5, 12, 0])


def on_board(test):
    return needs_tools[0](needs_tools[1](test))


def put(brick, voice="en", known=(), **asked):
    told = []
    with connect_to(brick, told.append) as connection:
        install.install(connection, voices.load(voice), lambda *_: None, dict(known), asked)
    return told


def put_voice(brick, voice):
    with connect_to(brick) as connection:
        install.put_voice(connection, voices.load(voice), lambda *_: None)


def factory_1_28():
    brick = new_brick()
    brick.flash.fill(FACTORY_1_28_BYTES)
    return brick


def saved(brick):
    (save,) = (data for name, data in brick.flash.files.items() if name in program.SAVES)
    return saved_in(save)


def assert_playable(brick, voice):
    files, packs = brick.flash.files, (None, *pack.LOWER_RATES_HZ)
    indexes = {
        program.index(it, voice): it for hz in packs if (it := pack.load(voices.load(voice), hz))
    }
    assert files[program.PROGRAM] == program.BINARY.read_bytes()
    assert ours(brick) == {it.name: it.data for it in indexes[files[program.INDEX]].values()}
    assert brick.flash.free_pages + sum(name in files for name in program.SAVES) >= 2


@pytest.mark.parametrize("voice", built_in_names())
@pytest.mark.slow
def test_each_voice_fits_a_factory_1_28_beside_the_program_and_all_of_legos_files(voice):
    brick = factory_1_28()
    before = dict(brick.flash.files)
    (told,) = put(brick, voice)
    assert "the voice is a little duller" in told
    assert_playable(brick, voice)
    with connect_to(brick) as connection:
        remove(connection)
    assert brick.flash.files == before


def test_with_room_the_program_shares_the_voice_that_is_there():
    brick = new_brick()
    brick.flash.pages += 100
    put_voice(brick, "en")
    brick.telegrams.clear()
    assert put(brick) == []
    assert not [it for it in brick.telegrams if it[1] == OPEN_WRITE and b".rso" in it]


@pytest.mark.slow
def test_a_game_through_the_computer_keeps_the_program_working_with_another_voice():
    put(brick := factory_1_28())
    put_voice(brick, "ru")
    assert_playable(brick, "ru")


def test_the_bridge_lowers_the_rate_too_and_its_words_are_heard():
    def prepare(brick):
        for name in ours(brick):
            del brick.flash.files[name]
        brick.flash.fill(55_000)

    with table_on("usb", prepare) as table:
        assert "duller" in table.rig.messages[0]
        table.start()
        assert "center" in table.heard


def test_reinstalling_keeps_the_records_and_changes_only_what_is_asked():
    brick = new_brick()
    put(brick, known={"swapped": True, "rules": "race"}, pace="slow")
    brick.flash.put(program.SAVES[0], program.with_settings(WITH_RECORD, saved(brick).settings))
    put(brick, "ru", known={"swapped": False}, head="original")
    wanted = {"rules": "standard", "pace": "slow", "head": "original", "swapped": True}
    assert saved(brick).settings.items() >= wanted.items()
    assert saved(brick).records == {"practice": {"length": 5, "moves": 12}}


@pytest.mark.parametrize("fault", ["drop_link", "switch_off"])
@pytest.mark.slow
def test_an_install_that_is_cut_at_any_file_is_finished_by_the_next(fault):
    def prepared():
        put_voice(brick := factory_1_28(), "en")
        brick.flash.put(program.SAVES[0], WITH_RECORD)
        return brick, brick.crossings

    whole, began = prepared()
    put(whole, "ru", pace="slow")
    stages = whole.crossings - began
    for stage in (*range(20, stages, 293), stages - 14):
        brick, _ = prepared()
        brick.after(stage, getattr(brick, fault))
        with pytest.raises(LinkError):
            put(brick, "ru", pace="slow")
        brick.drop_link(0) if brick.is_on else brick.power_cycle(0)
        assert program.voice_in(brick.flash.files[program.INDEX]) in ("en", "ru")
        put(brick, "ru", pace="slow")
        assert_playable(brick, "ru")
        assert saved(brick).records["practice"]["length"] == 5


def test_handles_that_a_killed_run_left_open_hinder_nothing():
    put(brick := new_brick("bluetooth"), "ru")
    while brick.flash.free_handle() is not None:
        brick.flash.find_first("*.*", False)
    with connect_to(brick) as connection:
        assert install.own_voice(connection).name == "ru"


def test_too_little_room_is_told_before_anything_is_changed():
    put_voice(brick := new_brick(), "en")
    brick.flash.fill(0)
    before = dict(brick.flash.files)
    with pytest.raises(NoRoomError, match="too few"):
        put(brick)
    assert brick.flash.files == before


def test_a_voice_from_another_computer_is_not_replaced_unasked():
    brick = new_brick()
    brick.flash.put(program.INDEX, program.index(pack.load(voices.load("en")), "5 «Б»"))
    with connect_to(brick) as connection, pytest.raises(MindSnakeError, match=r"'5 «Б»'.*--voice"):
        install.own_voice(connection)


def write_file(nxt, name, pages):
    size_bytes = largest_file_bytes(pages)
    handle = nxt.create_file(name, size_bytes)
    for start in range(0, size_bytes, 60):
        nxt.write_file(handle, bytes(min(60, size_bytes - start)))
    nxt.close_file(handle)


def split_free_flash(nxt, run_pages):
    """Leaves small files of the owner's with this many free pages between them."""
    count = nxt.info().free_pages // (run_pages + 1)
    for number in range(count):
        write_file(nxt, f"gap{number}.dat", run_pages)
        write_file(nxt, f"mine{number}.dat", 1)
    for number in range(count):
        nxt.delete_file(f"gap{number}.dat")


def contents_of(brick):
    with brick.connect() as connection:
        return {name: connection.nxt.read_file(name) for name in connection.nxt.files()}


@on_board
@pytest.mark.slow
def test_an_install_that_finds_no_run_of_pages_leaves_the_old_game_whole():
    brick = RealNxt()
    with brick.connect() as connection:
        nxt = connection.nxt
        write_file(nxt, program.PROGRAM, 10)  # as of an older release
        write_file(nxt, "mine.dat", 1)
        split_free_flash(nxt, PROGRAM_PAGES - 1)
        send(connection, nxt.files(), dict([*contents(english()).items()][:3]), lambda *_: None)
    before = contents_of(brick)
    with pytest.raises(NoRoomError, match="in one piece"):
        install_on(brick, "ru")
    assert contents_of(brick) == before


def test_a_full_file_table_is_told_before_anything_is_changed():
    put_voice(brick := new_brick(), "ru")
    brick.flash.pages += 200
    while len(brick.flash.files) < MAX_FILES - 1:
        brick.flash.put(f"{len(brick.flash.files)}.txt", b"")
    before = dict(brick.flash.files)
    with pytest.raises(NoRoomError, match="as many files as it can"):
        put(brick)
    assert brick.flash.files == before


@on_board
@pytest.mark.slow
def test_free_flash_in_short_pieces_is_told_before_anything_is_written():
    brick = RealNxt()
    with brick.connect() as connection:
        split_free_flash(connection.nxt, PROGRAM_PAGES - 1)
        before = connection.nxt.files()
    with pytest.raises(NoRoomError, match="in one piece"):
        install_on(brick)
    with brick.connect() as connection:
        assert connection.nxt.files() == before


@on_board
@pytest.mark.slow
def test_a_voice_that_lies_in_the_programs_way_is_moved_and_the_game_then_speaks():
    brick = RealNxt()
    with brick.connect() as connection:
        write_file(connection.nxt, "gap.dat", 70)
        install.put_voice(connection, voices.load("ru"), lambda *_: None)
        connection.nxt.delete_file("gap.dat")
    install_on(brick, "ru")
    assert Alone(brick.flash.raw, "ru").wait(2.5)[-1] == "ready"
