"""Writes the site. A list in the folder says which files are ours, and no other is touched."""

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path

from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.site.build import OWN_VOICES, voice_part
from mindsnake_host.voices.voice import built_in_names

FORMAT = 1
OWN_LIST = "mindsnake-site.json"

Marks = set[tuple[str, str]]  # each a file's name and its content's hash


def _mark(name: str, data: bytes) -> tuple[str, str]:
    return name, hashlib.sha256(data).hexdigest()


def _refusal(path: Path) -> MindSnakeError:
    return MindSnakeError(
        f"{path} is not as this MindSnake wrote it, so nothing was written. "
        "Move it away, or choose another folder."
    )


def _read_marks(folder: Path) -> Marks:
    if not (folder / OWN_LIST).exists():
        return set()
    with suppress(ValueError, LookupError, TypeError):
        listed = json.loads((folder / OWN_LIST).read_bytes())
        if listed["format"] == FORMAT:
            return {(str(name), str(digest)) for name, digest in listed["files"]}
    raise _refusal(folder / OWN_LIST)


def _write_marks(folder: Path, marks: Marks) -> None:
    files.write(folder / OWN_LIST, json.dumps({"format": FORMAT, "files": sorted(marks)}).encode())


def _held_a_recording(name: str) -> bool:
    """Whether this is the address of an imported voice, in this release or in 1.2.0."""
    found = re.fullmatch(rf"(?:{OWN_VOICES}|game-[0-9a-f]+)/(voice-[0-9a-f]+\.bin)", name)
    return bool(found and found[1] not in map(voice_part, built_in_names()))


def write(folder: Path, contents: dict[str, bytes]) -> None:
    """In the order of `contents`. A run that is cut short leaves a site that plays.

    A recording that is no longer wanted becomes an empty file, so that copying the folder to a
    host erases it there too."""
    try:
        old = _read_marks(folder)
        dropped = sorted({name for name, _ in old} - contents.keys())
        contents = contents | dict.fromkeys(filter(_held_a_recording, dropped), b"")
        new = {_mark(name, data) for name, data in contents.items()}
        known = old | new
        inside = folder.resolve()
        there = {name for name, _ in known if (folder / name).exists()}
        ours = {
            name
            for name in there
            if (path := (folder / name).resolve()).is_relative_to(inside)
            and path.is_file()
            and _mark(name, path.read_bytes()) in known
        }
        if in_the_way := (there - ours) & contents.keys():
            raise _refusal(folder / min(in_the_way))
        folder.mkdir(parents=True, exist_ok=True)
        _write_marks(folder, known)
        for name, data in contents.items():
            (folder / name).parent.mkdir(exist_ok=True)
            files.write(folder / name, data)
        for name in ours - contents.keys():
            (folder / name).unlink()
            with suppress(OSError):  # it is not empty yet
                (folder / name).parent.rmdir()
        _write_marks(folder, new)
    except OSError as error:
        raise MindSnakeError(
            f"Cannot write the site to {folder}: {error.strerror}. Choose another folder."
        ) from error
