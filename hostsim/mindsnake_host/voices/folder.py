"""Tells which clip each file of a folder is for, however people name their files."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from mindsnake.clips import PHRASES, WORDS
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.voices import recordings
from mindsnake_host.voices.voice import built_in_names, name_key, spoken_names

CLIPS = (*WORDS, *PHRASES)
DEFAULT_LANGUAGE = "en"
MAX_LISTED_FILES = 10

# A file with one of these is meant as a sound, so a fault in it is reported. Any other is tried.
_ENDINGS = (
    *(".wav", ".mp3", ".m4a", ".aac", ".ogg", ".oga", ".opus", ".flac", ".aif", ".aiff"),
    *(".mp4", ".3gp", ".webm", ".qta", ".amr", ".wma", ".caf", *recordings.LEGO_ENDINGS),
)
# What Windows, macOS, browsers and cloud drives add to the name of a copy.
_COPY_MARKS = re.compile(r"^(copy of|копия) |([\W_]+(copy|копия)( \d+)?|\s*\(\d+\))+$")


@dataclass(frozen=True)
class Found:
    files: dict[str, list[Path]]  # for each clip, in the order of CLIPS
    unused: list[str]  # files that look as if they were meant for the voice
    language: str  # the built-in voice whose words name the most files


def find(folder: Path) -> Found:
    wordings = {
        language: {_key(name): clip for name, clip in spoken_names(language).items()}
        for language in built_in_names()
    }
    own_names = {_key(clip): clip for clip in CLIPS}
    clip_named = {
        key: clip for names in (*wordings.values(), own_names) for key, clip in names.items()
    }
    paths = [path for path in sorted(folder.iterdir()) if not path.name.startswith(".")]
    files: dict[str, list[Path]] = defaultdict(list)
    unused = []
    votes = Counter({DEFAULT_LANGUAGE: 0})
    # Copies come last, and serve only where nothing else does.
    for path in sorted(filter(Path.is_file, paths), key=_is_copy):
        key = _key(_COPY_MARKS.sub("", _stem(path)))
        clip = clip_named.get(key)
        has_ending = path.suffix.lower() in _ENDINGS
        is_spare = clip in files and _is_copy(path) and not _is_copy(files[clip][0])
        if clip and not is_spare and (has_ending or _is_readable(path)):
            files[clip].append(path)
            if key not in own_names:
                votes.update(language for language in wordings if key in wordings[language])
        elif clip or has_ending:
            unused.append(path.name)
    if not files:
        raise MindSnakeError(
            f"{folder} has no recordings with names such as up.wav or 5.m4a. {_contents(paths)} "
            "`mindsnake voice list` shows the names."
        )
    in_order = {clip: files[clip] for clip in CLIPS if clip in files}
    return Found(in_order, unused, max(votes, key=votes.__getitem__))


def _stem(path: Path) -> str:
    stem = Path(path.stem)
    # Windows hides endings, so they get doubled.
    return name_key(stem.stem if stem.suffix.lower() in _ENDINGS else path.stem).strip()


def _is_copy(path: Path) -> bool:
    return _COPY_MARKS.search(_stem(path)) is not None


def _key(name: str) -> str:
    """Without letter case, leading zeros, or spaces and marks, except those between digits."""
    bare = re.sub(r"(?<!\d)[\W_]+|[\W_]+(?!\d)", "", name_key(name))
    return re.sub(r"^0+(?=\d)", "", bare)


def _is_readable(path: Path) -> bool:
    try:
        recordings.read(path)
    except MindSnakeError:
        return False
    return True


def _contents(paths: list[Path]) -> str:
    if not paths:
        return "It is empty."
    names = [repr(path.name + "/" * path.is_dir()) for path in paths[:MAX_LISTED_FILES]]
    more = f" and {len(paths) - len(names):,} more" if len(paths) > len(names) else ""
    return f"It has {', '.join(names)}{more}."
