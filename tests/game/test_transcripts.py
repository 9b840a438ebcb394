"""Whole sittings: each script in `transcripts`, and beside it all that the controller must do.

Every word lasts 0.4 s here and every sentence 2 s, so a new voice changes nothing. After a change
that you meant, run with MINDSNAKE_REWRITE=1 and read the difference.
"""

import json
import os
import re
from pathlib import Path

import pytest

from mindsnake.clips import CUES, is_sentence
from mindsnake_host.sim.direct import DirectBrick
from mindsnake_host.sim.players import script
from mindsnake_host.sim.players.scripted import ScriptPlayer
from mindsnake_host.voices import Voice
from tests.support.helpers import Table

SCRIPTS = sorted((Path(__file__).parent / "transcripts").glob("*.txt"))


def even_duration_ms(voice, clip):
    return sum(ms for _, ms in CUES[clip]) if clip in CUES else 2000 if is_sentence(clip) else 400


def briefly(event):
    """A clip that opens no line is marked with a plus."""
    if event["event"] == "say":
        return " ".join(event["line"]).join('""') if event["line"] else "+" + event["clip"]
    fields = (json.dumps(event[it]) for it in sorted(event) if it not in ("t", "event"))
    return re.sub(r'"|(?<=[,:]) ', "", " ".join([event["event"], *fields]))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_a_sitting(path, tmp_path, monkeypatch):
    lines, text = [], path.read_text()

    def act(brick, output, act=DirectBrick.act):
        act(brick, output)
        said = list(map(briefly, output.events))
        said += [f"{output.light} light"] if output.light else []
        said += [f"at {output.volume_percent}%"] if output.volume_percent else []
        lines.append(f"{brick.now_ms() / 1000:5.2f} {'; '.join(said)}\n")

    monkeypatch.setattr(DirectBrick, "act", act)
    monkeypatch.setattr(Voice, "duration_ms", even_duration_ms)
    given = dict(re.findall(r"^# (\w+): (.*)", text, re.MULTILINE))
    (tmp_path / "records.json").write_text(given.get("records", "{}"))
    table = Table(rules=given["rules"], folder=tmp_path)
    player = ScriptPlayer(table.robot, script.parse(text), False)
    player(table.until("menu"))
    while table.rig.is_running:
        player.act(table.rig)
        table.rig.step()
    expected = path.with_suffix(".expected")
    if os.environ.get("MINDSNAKE_REWRITE"):
        expected.write_text("".join(lines))
    assert "".join(lines) == expected.read_text()
