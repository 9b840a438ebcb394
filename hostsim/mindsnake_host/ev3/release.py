"""A release: the files that make the game on an EV3. `mindsnake.remote.install` lays them out."""

import hashlib
import io
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mindsnake
from mindsnake.clips import CLIPS
from mindsnake.remote import install
from mindsnake_host.session import check_rule_sets
from mindsnake_host.voices import Voice


@dataclass(frozen=True)
class Release:
    name: str
    manifest: list[Any]  # each file's path, size and SHA-256
    data: bytes  # the files, one after another

    def write(self, folder: Path) -> None:
        """Install it in a folder on this computer."""
        (folder / install.RELEASES).mkdir(parents=True, exist_ok=True)
        install.clean(str(folder))
        release = folder / install.RELEASES / self.name
        install.unpack(str(release), self.manifest, io.BytesIO(self.data).read)
        install.swap(str(folder), self.name, sync=lambda: None)
        install.clean(str(folder))


def source(path: Path) -> bytes:
    """A Python file with LF endings, whatever the checkout has."""
    return path.read_bytes().replace(b"\r\n", b"\n")


def build(voice: Voice, beside: str | None = None) -> Release:
    """`beside` names the release that is installed now, whose name must not be used again."""
    check_rule_sets()
    package = Path(mindsnake.__file__).parent
    files = {
        path.relative_to(package.parent).as_posix(): source(path)
        for path in sorted(package.rglob("[!.]*.py"))
        if path.parent.name != "remote"
    }
    for clip in CLIPS:
        files[f"voice/{clip}.wav"] = voice.wav_path(clip).read_bytes()
    version = mindsnake.__version__
    about = {"format": 1, "version": version, "voice": voice.name, "language": voice.language}
    files[install.ABOUT] = json.dumps(about).encode()
    manifest = [[name, len(it), hashlib.sha256(it).hexdigest()] for name, it in files.items()]
    name = f"{version}-{hashlib.sha256(json.dumps(manifest).encode()).hexdigest()[:10]}"
    return Release(f"{name}-again" if name == beside else name, manifest, b"".join(files.values()))
