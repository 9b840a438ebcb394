"""`mindsnake site`: where it gets Pyodide, and what it does to a folder."""

import io
import json
import re
import sys
import tarfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from mindsnake_host import files
from mindsnake_host.cli import main
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.site import build, runtime
from mindsnake_host.site.folder import OWN_LIST, write
from tests.site.harness import PYODIDE

OLD = {"game-1/a.js": b"1", "index.html": b"one"}
NEW = {"game-2/a.js": b"2", "index.html": b"two"}
PARTS = dict.fromkeys(runtime.FILES, f'version = "{runtime.VERSION}"'.encode())


def inside(folder):
    found = (it for it in folder.rglob("*") if it.is_file() and it.name != OWN_LIST)
    return {it.relative_to(folder).as_posix(): it.read_bytes() for it in found}


def pack(path, parts=PARTS):
    with tarfile.open(path, "w:gz") as archive:
        for name, data in parts.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return path


def refusal(*arguments):
    result = CliRunner().invoke(main, ["site", *map(str, arguments)])
    assert result.exit_code == 1
    return result.stderr


def test_a_new_release_replaces_the_old_and_leaves_other_files(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"school")
    write(tmp_path, OLD)
    write(tmp_path, NEW)
    assert inside(tmp_path) == NEW | {"CNAME": b"school"}
    assert not (tmp_path / "game-1").exists()


@pytest.mark.parametrize("name", ["index.html", OWN_LIST])
@pytest.mark.parametrize("was_ours", [False, True])
def test_a_file_that_is_not_ours_or_was_edited_stops_it_all(tmp_path, name, was_ours):
    if was_ours:
        write(tmp_path, OLD)
    (tmp_path / name).write_text("Welcome to our school")
    before = inside(tmp_path)
    with pytest.raises(MindSnakeError, match=f"{name} is not as .* nothing was written"):
        write(tmp_path, NEW)
    assert inside(tmp_path) == before


def test_a_full_disk_leaves_the_old_site_and_the_next_run_mends_it(tmp_path, monkeypatch):
    def write_whole(path, data, real=files.write_whole):
        if path.endswith("index.html"):
            raise OSError(28, "No space left on device")
        real(path, data)

    write(tmp_path, OLD)
    with monkeypatch.context() as patch:
        patch.setattr(files, "write_whole", write_whole)
        with pytest.raises(MindSnakeError, match="No space"):
            write(tmp_path, NEW)
    assert OLD.items() <= inside(tmp_path).items()
    write(tmp_path, OLD)
    assert inside(tmp_path) == OLD


@pytest.mark.parametrize("name", ["game-ead097a4024c/voice-636c.bin", "own-voices/voice-9.bin"])
def test_a_dropped_recording_is_left_empty_so_that_a_copy_erases_it_on_the_host(tmp_path, name):
    """The first is where release 1.2.0 put one."""
    write(tmp_path, OLD | {name: b"children", "game-ead097a4024c/voice-656e.bin": b"built in"})
    for _ in range(2):
        write(tmp_path, NEW)
        assert inside(tmp_path) == NEW | {name: b""}


@pytest.mark.slow
def test_a_build_in_a_new_folder_erases_the_recordings_on_the_host(built, tmp_path, monkeypatch):
    monkeypatch.setattr(build.recordings, "to_mp3", lambda *_: b"")  # which takes seconds
    monkeypatch.setattr(build.runtime, "with_library", lambda *_: {})
    voices_before = {name for name, data in built.items() if "/voice-" in name and data}
    (recording,) = (it for it in voices_before if not re.search("-(656e|7275|ru)", it))
    write(tmp_path, build.contents(PARTS | {"pyodide-lock.json": b'{"info": {}}'}, None))
    assert (built | inside(tmp_path))[recording] == b""


def test_with_neither_npm_nor_a_path_it_says_what_to_get(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    said = refusal(tmp_path / "www")
    assert all(it in said for it in ("Node.js", f"pyodide-core-{runtime.VERSION}", "--pyodide"))
    assert not (tmp_path / "www").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
def test_npm_is_asked_for_the_pinned_release(tmp_path, monkeypatch):
    packed, npm = pack(tmp_path / "packed"), tmp_path / "npm"
    npm.write_text(f'#!/bin/sh\n/bin/cp "{packed}" "pyodide-${{3#pyodide@}}.tgz"')
    npm.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert runtime.from_npm() == PARTS
    npm.write_text("#!/bin/sh\necho no network >&2; exit 1")
    assert "no network\nCheck the network, or download" in refusal(tmp_path / "www")


def test_a_wrong_pyodide_or_voice_is_refused(tmp_path):
    old = pack(tmp_path / "old", PARTS | {"pyodide.mjs": b'"0.27.1"'})
    (cut := tmp_path / "cut").write_bytes(pack(tmp_path / "whole").read_bytes()[:150])
    for path, cause in (
        (old, "does not hold Pyodide"),
        (tmp_path, "does not hold Pyodide"),
        (cut, "not a whole archive"),
        (tmp_path / "none", "No such file"),
    ):
        assert cause in refusal(tmp_path / "www", "--pyodide", path)
    assert "no voice 'nobody'" in refusal(tmp_path / "www", "--voice", "nobody")


def test_the_tests_use_the_pinned_release():
    package = json.loads((Path(__file__).parents[2] / "package.json").read_bytes())
    assert package["devDependencies"]["pyodide"] == runtime.VERSION


@pytest.mark.skipif(not PYODIDE.is_dir(), reason="no Pyodide: run python start.py lint page")
def test_the_pinned_release_still_turns_wasm_gc_off_on_iphones_and_ipads():
    pyodide = runtime.from_path(PYODIDE)
    for name in ("pyodide.mjs", "pyodide.asm.mjs"):
        assert b"/iPad|iPhone|iPod/.test(navigator.userAgent)" in pyodide[name]
        assert b"navigator.maxTouchPoints>1" in pyodide[name]  # an iPad calls itself a Mac


def test_no_two_of_the_pages_folders_have_a_file_of_the_same_name():
    """The server and the site each put two of these folders at one address."""
    names = [it.name for it in Path(files.__file__).parent.glob("*/static/[!.]*")]
    assert sorted(names) == sorted(set(names))
