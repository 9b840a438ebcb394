// Run by runtime.py, in a folder that holds Pyodide and game/. It uses every part of the game,
// and keeps the modules that this has loaded. A new lazy import must be used here too.

import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
const python = await loadPyodide({ env: { MINDSNAKE_HOME: "/folder/game/home" } });
python.mountNodeFS("/folder", ".");
python.runPython(`
import codecs, importlib.util, marshal, pathlib, sys, types, zipfile

GAME = pathlib.Path("/folder/game")
sys.path.insert(0, str(GAME))
sys.dont_write_bytecode = True
for path in sorted(GAME.glob("mindsnake/**/[!_]*.py")):
    if not {"ev3", "remote"} & set(path.parts):  # a game loads the rest once it is chosen
        importlib.import_module(".".join(path.with_suffix("").parts[3:]))
for name in "ascii latin-1 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le".split():
    codecs.lookup(name)

from mindsnake_host.site.program import Program

shelf = types.SimpleNamespace(read=lambda: "{}", write=lambda *_: False)
program = Program("/tmp", shelf, "en", "keys", '[["pace", "?"]]')
program.hear('{"do": "choose", "level": 2}')
program.visit("keys", '[["demo", ""], ["rules", "race"]]')
while not program.log():
    program.advance(100)
pathlib.Path("/tmp/log").write_text(program.log())
assert program.open_log("/tmp/log")

specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
used = {spec.origin for spec in specs if spec and spec.has_location}
library = zipfile.ZipFile(next(it for it in sys.path if it.endswith(".zip")))
names = (it for it in library.namelist() if f"{library.filename}/{it}" in used)
# The library does without these where they are missing.
names = (it for it in names if not it.startswith(("ssl", "_ssl", "bz2", "lzma", "compression")))
files = {f"library/{name}": library.read(name) for name in names}
files["library/sitecustomize.py"] = "import gc; gc.disable()"  # until the game has started
for path in GAME.rglob("*.*"):
    if str(path) in used or path.suffix in (".toml", ".json") and path.is_file():
        files[str(path.relative_to("/folder"))] = path.read_bytes()
with zipfile.ZipFile("/folder/compiled.zip", "w") as compiled:
    for name, data in files.items():
        if name.endswith(".py"):
            code = compile(data, name, "exec", dont_inherit=True, optimize=2)
            name, data = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        compiled.writestr(name, data)
`);
