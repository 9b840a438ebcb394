// Starts Python from what the loader has downloaded, with the game's files in it.

import { loadPyodide } from "./pyodide.js";

const PATIENCE_MS = 5000;
const EMPTY_ZIP = "PK\x05\x06".padEnd(22, "\0");

/**
 * @param {Blob} bundle as build.py makes it
 * @returns {Promise<[string, Uint8Array][]>}
 */
async function unpack(bundle) {
  const bytes = new Uint8Array(await bundle.arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return sizes.map(([name, size]) => [`/${name}`, bytes.subarray(end, (end += size))]);
}

/** @type {(file: Blob, type: string) => string} */
const addressOf = (file, type) => URL.createObjectURL(new Blob([file], { type }));

export async function startPython() {
  const [glue, core, bundle] = loading.python;
  const files = bundle.then(unpack);
  const script = addressOf(await glue, "text/javascript");
  const { default: createPyodideModule } = await import(script);
  const wasm = addressOf(await core, "application/wasm");
  // Pyodide only logs a fault in its WebAssembly, and waits. Looking for one first costs time.
  const doubt = setTimeout(async () => {
    const isSound = WebAssembly.validate(await (await core).arrayBuffer());
    loading.fail(isSound ? "loading.slow" : "loading.old");
  }, PATIENCE_MS);
  const python = await loadPyodide({
    indexURL: `${wasm}#`, // Pyodide adds the file's name
    stdLibURL: URL.createObjectURL(new Blob([EMPTY_ZIP])),
    createPyodideModule,
    lockFileContents: SITE.lock,
    packageBaseUrl: document.baseURI,
    env: { MINDSNAKE_HOME: "/game/home", PYTHONPATH: "/library:/game" },
    /** @param {any} FS */
    async fsInit(FS) {
      clearTimeout(doubt);
      for (const [path, bytes] of await files) {
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, bytes, { canOwn: true });
      }
    },
  });
  for (const address of [script, wasm]) URL.revokeObjectURL(address);
  loading.python.length = 0;
  return python;
}
