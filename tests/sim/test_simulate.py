import json

import pytest
from click.testing import CliRunner

from mindsnake_host import voices
from mindsnake_host.cli import main
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.session import Options
from mindsnake_host.sim import runner, simulate
from mindsnake_host.sim.direct import DirectRig
from mindsnake_host.sim.robot import Robot
from tests.support.helpers import of
from tests.support.referee import Referee


def command(*args):
    return CliRunner().invoke(main, ["simulate", *map(str, args)])


def bot_results(rules, games, ears=list):
    results, robot = [], Robot(voices.load("en"), 1)
    robot.heard = ears()
    rig = DirectRig(
        robot,
        Options(rules, seed=1),
        [lambda event: event["event"] == "end" and results.append(event["result"])],
    )
    runner.play_bot(rig, games, 1)
    assert len(results) == games
    return results


@pytest.mark.parametrize(("rules", "least"), [("standard", 25), ("original", 23)])
def test_the_bot_wins_by_ear(rules, least):
    """The benchmark plays a thousand of each."""
    assert bot_results(rules, 25).count("win") >= least


def test_the_bot_loses_if_it_mishears_one_word():
    class PoorEars(list):
        def append(self, clip):
            super().append("down" if clip == "up" else clip)

    assert bot_results("standard", 30, PoorEars).count("win") < 10


@pytest.mark.parametrize(
    "options",
    [{"level": 3}, {"head": "original"}, {"rules": "practice"}, {"voice": "ru"}],
    ids=str,
)
def test_the_bot_wins_other_games_within_the_rules(options):
    events, referee = simulate(games=3, **options), Referee()
    for event in events:
        referee(event)
    assert of(events, "end", "result") == ["win"] * 3
    assert [event["t"] for event in events] == sorted(event["t"] for event in events)


def test_the_seed_decides_the_game():
    assert simulate(seed=5) == simulate(seed=5) != simulate(seed=6)


def test_counts_do_not_start_at_zero_and_the_hand_is_not_exact():
    assert all(port.count for port in Robot(voices.load("en"), 1).ports.values())
    errors = [(aim["b"] + 45) % 90 - 45 for aim in of(simulate(), "aim")]
    assert 2 < max(map(abs, errors)) < 15


def test_the_transcript_reads_well(tmp_path):
    (tmp_path / "script").write_text("0.5 press right\n")
    lines = command(tmp_path / "script", "--seed", 1).stdout.splitlines()
    assert [" ".join(line.split()[1:]) for line in lines][1:] == [
        "press right",
        "start standard rules, level 3, seed 1",
        "aim right",
        "food 2-7",
        "choice level: 3",
        "says (cut short)",
        "says start",
        "says level 3",
        "says centre",
        "says right",
        "says food 2 7",
        "move right to 2-6",
        "end hit the wall: length 1, moves 1",
        "says the wall",
        "says head 2 6 right",
        "says game over",
        "says length 1",
        "says level 3",
        "says Press centre to play this level. Left is easier, and right is harder.",
    ]


def test_a_flat_transcript_shows_the_score(tmp_path):
    (tmp_path / "script").write_text("0.5 press right\n")
    assert "length 3, score 0" in command(tmp_path / "script", "--rules=plc", "--seed=1").stdout


def test_record_writes_what_json_prints_and_replaces_only_a_log(tmp_path):
    log = tmp_path / "game.jsonl"
    for seed in (1, 2):
        printed = command("--seed", seed, "--json", "--record", log).stdout
        assert log.read_text() == printed
    assert list(map(json.loads, printed.splitlines())) == simulate(seed=2)
    log.write_text("0.5 press left")
    assert "is not a game log" in command("--record", log).stderr
    assert log.read_text() == "0.5 press left"


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        (["--games", 0], 2, "--games"),
        (["--rules", "chess"], 2, "standard"),
        (["--python", "python3"], 2, "--via ev3"),
        (["script", "--games", 2], 2, "for the bot"),
        (["--voice", "xx"], 1, "Choose from: en"),
        (["no such script"], 1, "Cannot read"),
        (["--record", "no such folder/log"], 1, "Cannot record"),
    ],
)
def test_a_wrong_call_is_explained(args, status, cause):
    result = command(*args)
    assert result.exit_code == status
    assert cause in result.stderr


def test_via_ev3_on_windows_says_what_it_needs(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    with pytest.raises(MindSnakeError, match="needs Linux or macOS"):
        simulate(via="ev3")
