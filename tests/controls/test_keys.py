"""The keys that the page and the terminal share."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsnake.cube import DIRECTIONS
from mindsnake_host.files import SharedStore
from mindsnake_host.live import FrontOptions, LiveSession
from mindsnake_host.session import Options
from mindsnake_host.sim import simulate
from mindsnake_host.voices.clips import PHRASES, TWIN_PHRASES
from tests.support.helpers import of, ways_by_ear


class Player(LiveSession):
    def __init__(self, folder=None, rules=None, contest=None, **asked):
        self.events = []
        options = Options(rules, seed=1, contest=contest)
        super().__init__(
            options, [self.events.append], folder and SharedStore(folder), FrontOptions(**asked)
        )
        self.heard = self.speaker.heard
        self.advance(10)

    def types(self, keys, then_ms=0):
        for key in keys.split():
            assert self.receive({"do": "type", "key": key})
        for _ in range(then_ms // 10):
            self.advance(10)
        return self

    def until(self, kind):
        seen = len(self.of(kind))
        while len(self.of(kind)) == seen:
            assert self.now_ms < 600_000
            self.advance(10)
        return self

    def of(self, kind, field=None):
        return of(self.events, kind, field)


@pytest.mark.parametrize("rules", ["practice", "race"])
def test_quick_typing_keeps_its_order(rules):
    player = Player(rules=rules).types("go up go left go closer go", then_ms=5000)
    assert player.of("move", "direction") == ["up", "left", "closer"]


def test_the_robot_names_only_keys():
    player = Player().types("", 9000).types("go", 2000).types("go", 3000).types("go", 3000)
    player.until("end").types("", 15_000).types("list", 6000).types("down go", 9000)
    twinned = {clip.removesuffix("_keys") for clip in TWIN_PHRASES} | {"menu_more", "rest"}
    heard = set(player.heard)
    assert {"pause_keys", "resume_keys", "again_keys", "practice_keys"} <= heard
    assert heard & twinned == set()
    assert {it for it in heard if it in PHRASES and "setup" in it} == set()


@pytest.mark.parametrize("rules", ["standard", "practice", "lesson"])
def test_the_list_opens_at_once_and_backspace_closes_it_with_nothing_lost(rules):
    player = Player(rules=rules).types("go", 500).types("list right right")
    assert player.of("list", "item") == ["go_on", "lesson", "practice"]
    player.types("1 food", 60_000).types("end")
    assert player.of("resume", "reason") == ["list"]
    assert player.of("move") + player.of("end") == []


def test_escape_closes_the_list_but_a_player_who_is_away_leaves_it_open():
    player = Player().types("list escape go list")
    player.pause()
    player.types("", 60_000)
    assert len(player.of("start")) == 1
    assert player.of("resume") == []
    assert player.types("escape").of("resume", "reason") == ["list"]


def test_the_fly_has_no_keys_for_a_head():
    player = Player(rules="fly").types("go").types("up food head 1 2 3", 2000)
    assert player.of("press", "button") == ["centre"]
    assert player.head() == {"a": 0, "b": 0, "direction": "right"}
    assert player.types("escape").of("pause", "reason") == ["player"]


def test_a_move_that_the_list_forestalled_does_not_jam_the_keys():
    player = Player(rules="practice").types("go up go", 400).types("list go left go", 3000)
    assert player.of("move", "direction")[-1] == "left"


def test_the_list_changes_the_pace():
    player = Player().types("list left go right go").types("2")
    assert player.of("start", "pace") == ["slow"]
    assert player.of("start", "level") == [2]


@pytest.mark.parametrize("rules", ["standard", "race", "plc"])
@pytest.mark.parametrize("key", ["go", "start", "1", "up", "list"])
def test_a_key_just_after_the_end_starts_nothing(rules, key):
    player = Player(rules=rules).types("go")
    player.types("go go") if rules == "race" else player.until("end")
    assert player.of("end")
    player.types("", 800).types(key, 30_000)
    assert len(player.of("start")) == 1
    assert player.of("list") == []


def test_a_later_key_waits_for_the_verdict_and_can_be_taken_back():
    player = Player().types("go").until("end").types("", 1200).types("go")
    assert player.state.phase == "starting"
    player.pause()
    assert player.types("", 12_000).heard[-1] == "again_keys"
    assert len(player.of("start")) == 1
    player.types("go").until("end").types("", 1200).types("go").until("start")
    assert player.state.phase == "playing"


def test_no_line_asks_for_a_press_that_was_already_made():
    player = Player().types("go").until("end").types("", 1200).types("go").until("start")
    assert "again_keys" not in player.of("say", "clip")


def test_other_keys_do_nothing_between_games():
    player = Player().types("louder quieter food head end cube help quit", 1000)
    assert player.of("press") == []


def test_new_rules_keep_the_clock_and_the_zero_and_do_not_greet_again():
    player = Player().types("", 9000).types("go closer", 1000)
    player.choose_rules("plc")
    player.choose_rules("endless")
    player.types("", 9000).types("go")
    assert player.of("end", "result") == ["quit"]
    assert player.of("aim", "direction")[-2:] == ["closer", "closer"]
    assert [it["t"] for it in player.events] == sorted(it["t"] for it in player.events)
    assert player.of("say", "clip").count("hello") == 1
    assert "name_endless" in player.heard


def test_choices_are_remembered_and_options_are_not(home):
    first = Player(home).types("3 louder end")
    first.choose_voice("RU")
    first.choose_pace("slow")
    first.choose_rules("endless")
    first.choose_rules("plc")
    assert Player(home, "race", voice="en", level=2).types("go").speaker.voice.name == "en"
    later = Player(home).types("go")
    assert {"rules": "endless", "level": 3, "pace": "slow"}.items() <= later.of("start")[0].items()
    assert later.speaker.voice.name == "ru"
    assert later.session.saved.settings["volume"] == 90


@pytest.mark.parametrize("wrong", ["nobody", 7, None, [], {"a": 1}])
def test_a_remembered_voice_or_level_that_is_not_there_is_passed_over(tmp_path, wrong):
    (tmp_path / "settings.json").write_text(json.dumps({"voice": wrong, "level": wrong}))
    player = Player(tmp_path)
    assert player.speaker.voice.name == "en"
    assert player.level == 1


def test_a_voice_and_a_level_may_be_written_loosely(tmp_path):
    (tmp_path / "settings.json").write_text('{"voice": " RU ", "level": "3"}')
    player = Player(tmp_path)
    assert player.speaker.voice.name == "ru"
    assert player.level == 3


def test_a_race_counts_the_time_in_which_the_program_stood_still():
    def meal_ms(gap_ms):
        player = Player(rules="race").types("go", 8000)
        player.skip(gap_ms)
        player.types("down go left go farther go").until("food")
        return player.types("end").of("end", "time_ms")[0]

    assert meal_ms(60_000) - meal_ms(0) == pytest.approx(60_000, abs=40)


def test_a_contest_is_a_race_whatever_the_key():
    player = Player(contest=5).types("3")
    assert player.of("start", "rules") == [player.session.rules.name] == ["race"]
    assert player.level == 1


def test_the_player_is_told_when_the_remembered_voice_is_gone(tmp_path, capsys):
    (tmp_path / "settings.json").write_text('{"voice": "class5"}')
    Player(tmp_path)
    assert "There is no voice 'class5'" in capsys.readouterr().err


@pytest.mark.parametrize("wait_ms", range(0, 3000, 130))
def test_a_key_is_answered_with_no_time_passing_in_silence_or_over_speech(wait_ms):
    player = Player().types("go", wait_ms)
    pressed_ms = player.now_ms
    assert [player.types("up").of("say")[-1][it] for it in ("clip", "t")] == ["up", pressed_ms]


@pytest.mark.parametrize("rules", ["standard", "original"])
def test_a_key_in_the_last_moment_before_the_beat_counts(rules):
    beat_ms = Player(rules=rules).types("go").until("move").of("move", "t")[0]
    player = Player(rules=rules).types("go")
    player.types("", beat_ms - player.now_ms)
    assert (player.now_ms, player.of("move")) == (beat_ms, [])
    assert player.types("up", 50).of("move", "direction") == ["up"]


@pytest.mark.parametrize("gap_ms", [0, 30, 100])
def test_a_race_that_is_typed_fast_loses_no_key(gap_ms):
    ways = of(simulate(rules="race", seed=1), "move", "direction")
    player = Player(rules="race").types("go", 500)
    for way in ways:
        player.types(way, gap_ms).types("go", gap_ms)
    player.types("", 30_000)
    assert player.of("move", "direction") == ways_by_ear(player.heard) == ways
    assert player.of("end", "result") == ["win"]


@given(st.lists(st.tuples(st.sampled_from([*DIRECTIONS, "go", "food"]), st.integers(0, 200))))
def test_in_practice_each_move_goes_the_way_of_the_last_key_before_it(typing):
    player, ways, way = Player(rules="practice").types("go"), [], "right"
    for key, gap_ms in typing:
        player.types(key, gap_ms)
        way = key if key in DIRECTIONS else way
        ways += [way] * (key == "go")
    player.types("", 600 * len(ways) + 100)
    tried = [it["direction"] for it in player.events if it["event"] in ("move", "refused")]
    assert tried == (ways[: len(tried)] if player.of("end") else ways)


def test_backspace_does_not_wait_for_the_keys_before_it():
    player = Player(rules="practice").types("go" + " up go down go" * 20).types("end", 1000)
    assert player.of("end", "result") == ["quit"]


def test_a_dragged_head_must_still_come_to_rest():
    player = Player().types("go", 5000)
    for b_deg in range(0, 181, 15):
        player.receive({"do": "drag", "a": 0, "b": b_deg})
        player.types("", 40)
    assert player.types("", 200).of("aim", "direction") == ["right", "left"]


@pytest.mark.parametrize("way", DIRECTIONS)
def test_a_robots_mounting_does_not_turn_the_keys(tmp_path, way):
    (tmp_path / "settings.json").write_text('{"swapped": true, "sign_a": -1, "sign_b": -1}')
    assert Player(tmp_path).types(f"go {way}").of("aim", "direction")[-1] == way


def test_keys_that_were_meant_for_a_game_that_backspace_has_ended_start_no_other():
    player = Player(rules="race").types("go up go left go", 100).types("end")
    player.types("left go", 200).types("down go", 10_000)
    assert (len(player.of("start")), player.heard[-1]) == (1, "begin_keys")
