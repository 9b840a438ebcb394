// Run by runtime.py, in a folder that holds Pyodide and game/. It writes compiled.zip, with every
// module of ours that the browser may import, and the part of Python's library that they need.

import process from "node:process";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
// Bytecode is smaller with no columns in it. A traceback still has its lines.
const env = { MINDSNAKE_HOME: "/folder/game/home", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ env });
python.mountNodeFS("/folder", ".");
const PRECOMPILE = `
import codecs, importlib.util, marshal, pathlib, sys, zipfile

GAME = pathlib.Path("/folder/game")
PROGRAM = "mindsnake_host.site.program"
VIRTUAL_BRICKS = ["mindsnake_host.sim.ev3", "mindsnake_host.sim.nxt"]  # a browser cannot run them
sys.path.insert(0, str(GAME))
sys.dont_write_bytecode = True

# Follow every import statement, even inside a function. Games are imported by name, from the table.
importlib.import_module(PROGRAM)
from mindsnake.games import TABLE
before = set(sys.modules)
import modulefinder
finder = modulefinder.ModuleFinder([str(GAME)], excludes=VIRTUAL_BRICKS)
for name in PROGRAM, *(row.place.rpartition(".")[0] for row in TABLE):
    finder.import_hook(name)
for name in set(sys.modules) - before:  # what only the search has needed
    del sys.modules[name]

# Import them all, and the library's modules that they name, to see which files that loads.
from_library = (it for it in finder.badmodules if it.partition(".")[0] in sys.stdlib_module_names)
for name in *finder.modules, *from_library:
    importlib.import_module(name)
for name in "ascii latin-1 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le".split():
    codecs.lookup(name)

specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
used = {spec.origin for spec in specs if spec and spec.has_location}
library = zipfile.ZipFile(next(it for it in sys.path if it.endswith(".zip")))
names = (it for it in library.namelist() if f"{library.filename}/{it}" in used)
# The library imports these only if they are there, and the game needs none of them.
names = (it for it in names if not it.startswith(("ssl", "_ssl", "bz2", "lzma", "compression")))
files = {f"library/{name}": library.read(name) for name in names}
# For a faster start. python-link.js turns the collector on again.
files["library/sitecustomize.py"] = "import gc; gc.disable()"
for path in GAME.rglob("*.*"):
    if str(path) in used or path.suffix in (".toml", ".json") and path.is_file():
        files[str(path.relative_to("/folder"))] = path.read_bytes()
with zipfile.ZipFile("/folder/compiled.zip", "w") as compiled:
    for name, data in files.items():
        if name.endswith(".py"):
            code = compile(data, name, "exec", dont_inherit=True, optimize=2)
            name, data = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        compiled.writestr(name, data)
`;
try {
  python.runPython(PRECOMPILE);
} catch (error) {
  console.error(error.message); // Node's own report would bury it under Pyodide's source
  process.exitCode = 1;
}
