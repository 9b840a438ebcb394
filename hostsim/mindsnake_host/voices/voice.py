"""The voices: which there are, and where each one's clips lie.

A voice is a folder of clips with a `voice.json`. An imported voice holds only what was recorded;
its other clips and its captions are those of the built-in voice of its language.
"""

import json
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import mindsnake_sounds
from mindsnake.clips import CUES
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.files import home

FORMAT = 1
MANIFEST = "voice.json"
BUILT_IN = Path(mindsnake_sounds.__file__).parent
RATE_HZ = 22_050  # the most that an EV3 plays without converting
WAV_HEADER_BYTES = 44
REPLACED = ".replaced"  # where an imported voice waits while a new one takes its place


@dataclass(frozen=True)
class Voice:
    """Every clip of `clips.CLIPS`, as 22,050 Hz mono 16-bit WAV with a 44-byte header."""

    name: str
    language: str
    _folders: tuple[Path, ...] = field(repr=False)
    _captions: dict[str, str] = field(repr=False, compare=False)
    _frames: dict[str, int] = field(repr=False, compare=False, default_factory=dict)

    def wav_path(self, clip: str) -> Path:
        return self._find(f"{clip}.wav")

    def rso_path(self, word: str) -> Path:
        """The NXT's file. Only WORDS have one."""
        return self._find(f"{word}.rso")

    def duration_ms(self, clip: str) -> int:
        """A built-in clip's is in `voice.json`, so that a game can be timed without the sounds."""
        is_recorded = self.name != self.language and (self._folders[0] / f"{clip}.wav").is_file()
        is_listed = clip in self._frames and not is_recorded
        frames = self._frames[clip] if is_listed else frames_in(self.wav_path(clip))
        return round(frames * 1000 / RATE_HZ)

    def caption(self, clip: str) -> str:
        return "" if clip in CUES else self._captions[clip]

    def _find(self, file_name: str) -> Path:
        for folder in self._folders:
            if (folder / file_name).is_file():
                return folder / file_name
        raise MindSnakeError(
            f"The voice {self.name} has no {file_name}. Install MindSnake again. "
            "If you have added that clip yourself, make it with sounds/make_voices.py."
        )


def names() -> list[str]:
    """The built-in voices, then the imported ones."""
    built_in = built_in_names()
    return built_in + [name for name in sorted(imported()) if name not in built_in]


def load(name: str) -> Voice:
    """The voice of that name, in any letter case."""
    choices = names()
    found = next((choice for choice in choices if name_key(choice) == name_key(name)), None)
    if found is None:
        raise MindSnakeError(f"There is no voice {name!r}. Choose from: {', '.join(choices)}.")
    if found in built_in_names():
        return layered(found, found)
    folder = imported()[found]
    voice = layered(found, _language_of(folder), folder)
    voice._frames.update(_manifest(folder).get("frames", {}))  # a site has these, and no WAV file
    return voice


def layered(name: str, language: str, *own: Path) -> Voice:
    base = BUILT_IN / language
    manifest = _manifest(base)
    folders = (*own, base, BUILT_IN / "cues")
    return Voice(name, language, folders, manifest["captions"], manifest["frames"])


def frames_in(wav: Path) -> int:
    return (wav.stat().st_size - WAV_HEADER_BYTES) // 2


def built_in_names() -> list[str]:
    return sorted(_voices_in(BUILT_IN))


def spoken_names(language: str) -> dict[str, str]:
    """What a speaker of a built-in voice's language may call a recording, and its clip."""
    manifest = _manifest(BUILT_IN / language)
    captions = {caption: clip for clip, caption in manifest["captions"].items()}
    return captions | dict(manifest["names"])


def imported() -> dict[str, Path]:
    """Each imported voice's folder. After an import was killed half-way, that is the old one."""
    return _voices_in(imported_folder() / REPLACED) | _voices_in(imported_folder())


def imported_folder() -> Path:
    return home() / "voices"


def name_key(name: str) -> str:
    """Windows and macOS ignore a file name's case, and macOS its Unicode composition."""
    return unicodedata.normalize("NFC", name).casefold()


def _voices_in(parent: Path) -> dict[str, Path]:
    folders = (manifest.parent for manifest in parent.glob(f"*/{MANIFEST}"))
    return {folder.name: folder for folder in folders if not folder.name.startswith(".")}


def _manifest(folder: Path) -> Any:  # noqa: ANN401
    return json.loads((folder / MANIFEST).read_bytes())


def _language_of(folder: Path) -> str:
    try:
        manifest = _manifest(folder)
        if manifest["format"] > FORMAT:
            raise MindSnakeError(
                f"The voice {folder.name} was imported by a newer MindSnake. "
                "Upgrade, or import its recordings again."
            )
        if manifest["language"] in built_in_names():
            return str(manifest["language"])
    except (OSError, ValueError, LookupError, TypeError):
        pass
    raise MindSnakeError(f"{folder / MANIFEST} is damaged. Import the voice's recordings again.")
