"""Mutates sound input and feeds it to a parser. Only our own errors may come out.

    python -m tests.support.fuzz script 100000     the parser, how many inputs, and maybe a seed

The NXT's replies have their own fuzzer among the bridge's tests.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from mindsnake.events import to_line
from mindsnake_host import voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.files import SharedStore
from mindsnake_host.logs import read as log
from mindsnake_host.sim import simulate
from mindsnake_host.sim.players import script
from mindsnake_host.voices import rso

SCRIPT = "0.5 press left # go\n2 point up\n7.2 head 90 -90\n8 tap .5 1\n9 unplug A\n30 quit\n"
SETTINGS = b'{"format": 1, "rules": "endless", "volume": 60, "seed": 7, "x": {"length": 9}}'
NASTY = [
    *(b"\0", b"\xff\xfe", b"\xef\xbb\xbf", b"\r", b"\n", b"\\ud800", b"\xed\xa0\x80", b'"', b"-"),
    *(b"null", b"true", b"[]", b"{}", b"NaN", b"1e999", b"9" * 5000, b"[" * 3000, "²٣".encode()),
]


def read_saved(path):
    store = SharedStore(str(path.parent), lambda message: None)
    (path.parent / "records.json").write_bytes(path.read_bytes())
    assert 0 <= store.settings()["volume"] <= 100
    assert all(record["length"] >= 0 for record in store.records().values())
    for aside in path.parent.glob("*.damaged-*"):
        aside.unlink()


PARSERS = {
    "script": (SCRIPT.encode, lambda path: script.parse(script.read(path))),
    "settings": (lambda: SETTINGS, read_saved),
    "log": (lambda: "".join(map(to_line, simulate(SCRIPT))).encode(), log.read),
    "rso": (
        lambda: voices.load("en").rso_path("up").read_bytes()[:72],
        lambda path: rso.decode(path.read_bytes()),
    ),
}


def mutate(data, random):
    for _ in range(random.randrange(1, 5)):
        at, other = random.randrange(len(data) + 1), random.randrange(len(data) + 1)
        new = random.choice([random.randbytes(1), random.choice(NASTY), data[other:][:20], b""])
        data = data[:at] + new + data[at + random.choice([0, 1, 1, 3, 8, len(data)]) :]
    return data


def fuzz(parser, inputs, seed=0):
    """Returns how many inputs were accepted."""
    make_sample, parse = PARSERS[parser]
    sample, random, accepted = make_sample(), Random(int(seed)), 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "settings.json"
        for _ in range(int(inputs)):
            path.write_bytes(data := mutate(sample, random))
            try:
                with suppress(MindSnakeError):
                    parse(path)
                    accepted += 1
            except Exception as error:
                error.add_note(f"The input was {data!r}")
                raise
    return accepted


if __name__ == "__main__":
    print(fuzz(*sys.argv[1:]), "inputs were accepted, and the rest refused in good order.")
