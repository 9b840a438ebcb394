"""What the site holds.

index.html, offline.js, ...   the few files whose address never changes
game-RELEASE/                 the rest. RELEASE is a hash of it, so no cache can mix two releases
own-voices/                   imported voices, at addresses that every build writes over
licences/

A large file is a "part". It is gzipped here and unpacked by the browser, since a host may compress
nothing, and it ends in .bin, which any host serves. A browser checks each file by its hash.
"""

import base64
import codecs
import gzip
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import mindsnake
import mindsnake_host
import nxt
from mindsnake_host import languages, page, voices
from mindsnake_host.page.voice_pack import pack
from mindsnake_host.site import runtime
from mindsnake_host.site.runtime import Files
from mindsnake_host.voices import Voice, recordings
from mindsnake_host.voices.clips import CLIPS, PHRASES
from mindsnake_host.voices.voice import BUILT_IN, FORMAT, MANIFEST, built_in_names, frames_in

HERE = Path(__file__).parent
PAGE = Path(page.__file__).with_name("static")
PYTHON_PARTS = ("pyodide-core.js", "python.wasm", "files.bin")  # in the order of their download
OWN_VOICES = "own-voices"
# Copying a folder to a host deletes nothing there. So every build writes at least this many files
# of imported voices, empty if need be, and they replace those of any earlier build.
OWN_VOICE_PLACES = 8
SOURCE_ENDINGS = (".py", ".toml", ".json", ".mjs")
# What a first visit of 7 MB leaves for the sentences of one voice.
SENTENCES_BYTES = 1_400_000


def _read_all(folder: Path) -> Files:
    return {path.name: path.read_bytes() for path in sorted(folder.glob("[!.]*.*"))}


def _json(value: object) -> str:
    """Compact JSON that is safe inside a <script> element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"


def _as_utf_8(name: str, data: bytes) -> bytes:
    """A host may name another charset in its header, and only a BOM overrides that. A browser
    always reads modules and JSON as UTF-8."""
    needs_bom = name.endswith((".html", ".css", ".txt", "offline.js")) and not data.isascii()
    return codecs.BOM_UTF8 * needs_bom + data


def _replace(text: str, old: str, new: str) -> str:
    before, after = text.split(old)  # raises unless the text has `old` exactly once
    return before + new + after


def voice_part(name: str) -> str:
    return f"voice-{name.encode().hex()}.bin"


def _source(imported: Sequence[Voice]) -> Files:
    """Our Python, its tables and nxt-python, with no sound files. So that a game can still be
    timed, each imported voice gets a manifest with the lengths of its clips."""
    found = {
        path.relative_to(root.parent).as_posix(): path.read_bytes()
        for root in (*(Path(it.__path__[0]) for it in (mindsnake, mindsnake_host, nxt)), BUILT_IN)
        for path in root.rglob("*")
        if path.suffix in SOURCE_ENDINGS
    }
    for voice in imported:
        frames = {clip: frames_in(voice.wav_path(clip)) for clip in CLIPS}
        manifest = {"format": FORMAT, "language": voice.language, "frames": frames}
        found[f"home/voices/{voice.name}/{MANIFEST}"] = _json(manifest).encode()
    return dict(sorted(found.items()))


def _zip(files: Files) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _bundle(files: Files) -> bytes:
    """A line of names and sizes, then the files. A browser unpacks this much faster than Python
    would a zip."""
    sizes = _json([(name, len(data)) for name, data in files.items()])
    return b"".join((sizes.encode(), b"\n", *files.values()))


def _licences(source: Files) -> Files:
    found = _read_all(HERE / "licences") | {"mindsnake-source.zip": _zip(source)}
    found["index.html"] = found["index.html"].replace(b"VERSION", runtime.VERSION.encode())
    for notice in BUILT_IN.glob("*/NOTICE.txt"):
        found[f"voice-{notice.parent.name}.txt"] = notice.read_bytes()
    return {f"licences/{name}": _as_utf_8(name, data) for name, data in found.items()}


def _loading_words() -> dict[str, dict[str, str]]:
    return {
        language: {
            entry: text
            for entry, text in languages.words(language).items()
            if entry.startswith("loading.")
        }
        for language in languages.names()
    }


def _paragraphs(entry: str) -> str:
    """In every language, for where no script can choose one."""
    return "".join(f'<p lang="{it}">{words[entry]}</p>' for it, words in _loading_words().items())


def _index(sources: Files, folder: str, hashes: dict[str, str], about: dict[str, Any]) -> str:
    """The page's index.html, changed for a site. The loader is written into it, so that it can
    report a fault even when no other file loads."""
    loader = sources["loader.js"].decode().replace("\r\n", "\n")  # a browser hashes it with LF
    script = f"var SITE = {_json(about | {'words': _loading_words()})};\n{loader}"
    policy = (
        "default-src 'self' blob:; base-uri 'self'; form-action 'none'; "
        f"script-src 'self' blob: 'wasm-unsafe-eval' '{_integrity(script.encode())}'"
    )
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        f'<base href="{folder}">',
        '<link rel="manifest" href="../manifest.json">',
        '<link rel="apple-touch-icon" href="../icon.png">',
        f"<script>{script}</script>",
        # An import has no place for a hash, but it gets the module that was preloaded with one.
        *(f'<link rel="modulepreload" href="{it}">' for it in hashes if it.endswith(".js")),
    )
    html = re.sub("(?s)<noscript>.*</noscript>", "", sources["index.html"].decode())
    # The loader removes this, so it stays wherever the loader cannot run.
    advice = _paragraphs("loading.no_script")
    no_script = f'<div id="no-script" class="notice" role="main">{advice}</div>'
    for old, new in (
        ("<title>", "\n".join((*head, "<title>"))),
        (
            'src="served.js"></script>',
            'src="site.js"></script><link rel="stylesheet" href="site.css">',
        ),
        ("</header>", "</header>\n" + sources["site.html"].decode()),
        ("</body>", no_script + "</body>"),
    ):
        html = _replace(html, old, new)
    return re.sub(
        r'(?:src|href)="([\w-]+\.(?:js|css))"',
        lambda link: f'{link[0]} integrity="{hashes[link[1]]}"',
        html,
    )


def _plain_files(sources: Files, pyodide: Files) -> Files:
    """The page's modules, styles and pictures."""
    found = {
        name: _as_utf_8(name, data)
        for name, data in sources.items()
        if name.endswith((".js", ".css", ".svg"))
        and name not in ("types.js", "loader.js", "offline.js")
    }
    found["language.js"] = _replace(
        found["language.js"].decode(),
        'await fetch("words.json")',
        "new Response(await loading.words)",
    ).encode()
    return found | {"pyodide.js": pyodide["pyodide.mjs"]}


def _voice_pack(voice: Voice, to_mp3: Callable[[Path, int], bytes]) -> bytes:
    """Words and cues get the best rate, since a player has no context to guess them from.
    Sentences get the best at which they fit, or else the lowest."""
    sentences = {voice.wav_path(clip): voice.duration_ms(clip) for clip in PHRASES}
    total_s, rates = sum(sentences.values()) / 1000, recordings.MP3_RATES_HZ
    fitting = max((it for it in rates if it / 8 * total_s <= SENTENCES_BYTES), default=min(rates))
    return pack(voice, lambda wav: to_mp3(wav, fitting if wav in sentences else max(rates)))


def _parts(pyodide: Files, python: Files, spoken: Sequence[Voice]) -> Files:
    runs = (pyodide["pyodide.asm.mjs"], pyodide["pyodide.asm.wasm"], _bundle(python))
    words = _json({it: languages.words(it) for it in languages.names()}).encode()
    # MP3 is the one small format that every browser reads. Voices share most of their files.
    to_mp3 = cache(recordings.to_mp3)
    packs = {voice_part(voice.name): _voice_pack(voice, to_mp3) for voice in spoken}
    return dict(zip(PYTHON_PARTS, runs, strict=True)) | {"words.json": words} | packs


def contents(pyodide: Files, node: str | None, own_voices: Sequence[Voice] = ()) -> Files:
    """Each file of the site by its name, in the order of writing: a file comes after those that it
    refers to. With no `node`, the Python goes as source, and each player's browser compiles it."""
    imported = [voice for voice in own_voices if voice.name not in built_in_names()]
    spoken = [*map(voices.load, built_in_names()), *imported]
    source = _source(imported)
    sources = _read_all(PAGE) | _read_all(HERE / "static")
    parts = _parts(pyodide, runtime.with_library(pyodide, source, node), spoken)
    # With no date in the files, the same game is the same release.
    packed = {name: gzip.compress(data, mtime=0) for name, data in parts.items()}
    licences = _licences(source)
    everything = b"".join((*sources.values(), *packed.values(), *licences.values()))
    release = hashlib.sha256(everything).hexdigest()[:12]
    folder = f"game-{release}/"

    plain = _plain_files(sources, pyodide)
    hashes = {name: _integrity(data) for name, data in plain.items()}
    site = {folder + name: data for name, data in plain.items()}
    places = [
        f"{OWN_VOICES}/voice-{it + 1}.bin" for it in range(max(OWN_VOICE_PLACES, len(imported)))
    ]
    site |= dict.fromkeys(places, b"")
    place_of = {voice_part(it.name): place for it, place in zip(imported, places, strict=False)}
    about_parts = {}
    for name, data in packed.items():
        path = place_of.get(name, f"{folder}{Path(name).stem}-packed.bin")
        site[path] = data
        address = f"../{path}?{release}" if name in place_of else path.removeprefix(folder)
        about_parts[name] = {"address": address, "size": len(data), "integrity": _integrity(data)}

    about = {"parts": about_parts, "voices": {it.name: voice_part(it.name) for it in spoken}}
    for_page = {
        "python": PYTHON_PARTS,
        "lock": {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
        "manifest": json.loads(sources["manifest.json"]),
    }
    index = _index(sources, folder, hashes, about | for_page)
    # The worker carries the page within it, since many hosts add to the HTML that they send.
    for_worker = {"folder": folder, "files": hashes, "page": index}
    for_worker["not_kept"] = _paragraphs("loading.not_kept")
    top = {
        "manifest.json": sources["manifest.json"],
        "icon.png": sources["icon.png"],
        "index.html": index.encode(),
        "offline.js": f"const SITE = {_json(about | for_worker)};\n".encode()
        + sources["offline.js"],
    }
    return site | licences | {name: _as_utf_8(name, data) for name, data in top.items()}
