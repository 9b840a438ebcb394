// Gets the game's large parts, shows how that goes, and says why it has failed. It is written into
// index.html, and the oldest browser can run it as far as the message.

/* global Promise */
// eslint-disable-next-line no-unused-vars
var loading = (function () {
  var STALL_MS = 20000;
  var REPAIR_MS = 1500; // time for every refused file to be asked for again
  var SMALL_BYTES = 500000;
  var LAST_SHARE = 0.85; // then only the voice is left, and Python starts meanwhile
  var asked = /[?&;]voice=(\w+)/.exec(location.search.toLowerCase()) || [];
  var language = [asked[1] || ""]
    .concat(navigator.languages || [], "en")
    .map(function (tag) {
      return tag.split("-")[0];
    })
    .filter(function (name) {
      return Object.keys(SITE.words).indexOf(name) >= 0;
    })[0];
  /** @type {Record<string, number>} */ var arrived = {};
  var cause = "";
  var detail = "";
  var stallTimer = 0;
  var isDone = false;
  var isKeeping = false;
  /** @type {Promise<void>} */ var lineIsFree;
  /** @type {{name: string, file: Blob}[]} */ var unkept = [];

  /** @type {(id: string) => any} */
  var find = function (id) {
    return document.getElementById(id);
  };

  /** @type {(name: string) => number} */
  var sizeOf = function (name) {
    return SITE.parts[name].size;
  };

  function isAwaiting() {
    return Object.keys(arrived).some(function (name) {
      return arrived[name] < sizeOf(name);
    });
  }

  function shareArrived() {
    var got = 0;
    var wanted = 0;
    for (var name in arrived) got += arrived[name];
    SITE.python.concat(SITE.voices.en).forEach(function (name) {
      wanted += sizeOf(name);
    });
    return got / wanted;
  }

  function show() {
    if (find("no-script")) find("no-script").parentNode.removeChild(find("no-script"));
    if (!find("loading-detail")) return;
    var share = shareArrived();
    var words = SITE.words[language];
    var step = share < LAST_SHARE ? words["loading.download"] : words["loading.start"];
    // In quarters, which is often enough for a screen reader.
    var percent = String(Math.floor(share * 4) * 25);
    var text = cause ? words[cause] : step.replace("{percent}", percent);
    find("loading").hidden = isDone && !cause;
    find("loading").lang = language;
    if (find("loading-text").textContent !== text) find("loading-text").textContent = text;
    find("loading-tip").textContent = cause ? "" : words["loading.tip"];
    find("loading-detail").textContent = detail;
    find("loading-bar").value = share;
    find("loading-bar").hidden = Boolean(cause);
    find("loading-again").textContent = words["loading.again"];
    find("loading-again").hidden = !cause || /old|file|sandbox/.test(cause);
    find("loading-again").onclick = location.reload.bind(location);
  }

  function mayPass() {
    return /stalled|slow|broken/.test(cause);
  }

  /**
   * The first sure cause is the true one. Only a host's policy may be reported after its effects.
   * @param {string} entry
   * @param {unknown} [what]
   */
  function fail(entry, what) {
    if (cause && !mayPass() && entry !== "loading.policy") return;
    cause = entry;
    detail = what ? String(what) : "";
    show();
  }

  function heardFromHost() {
    if (cause === "loading.stalled") cause = "";
    clearTimeout(stallTimer);
    if (isAwaiting() && !isDone)
      stallTimer = setTimeout(fail.bind(null, "loading.stalled", ""), STALL_MS);
    if (!isDone) show();
  }

  /** @type {(entry: string) => () => never} */
  var blame = function (entry) {
    return function () {
      throw entry;
    };
  };

  /**
   * A fetch that has an `integrity` shows no progress, so the hash is checked afterwards. Unlike
   * crypto.subtle, this also works on plain http.
   * @param {Blob} file
   * @param {string} integrity
   */
  function check(file, integrity) {
    var address = URL.createObjectURL(file);
    return fetch(address, { integrity: integrity })
      .catch(blame("loading.changed"))
      .finally(URL.revokeObjectURL.bind(URL, address));
  }

  /**
   * @param {string} name
   * @param {RequestCache} cache
   * @param {() => void} onLastByte
   * @returns {Promise<Blob>} unpacked
   */
  function download(name, cache, onLastByte) {
    var part = SITE.parts[name];
    arrived[name] = 0;
    heardFromHost();
    return fetch(part.address, { cache: cache }).then(function (response) {
      if (!response.ok || !response.body) throw "loading.missing";
      var count = new TransformStream({
        transform: function (chunk, next) {
          arrived[name] += chunk.length;
          heardFromHost();
          next.enqueue(chunk);
        },
        flush: onLastByte,
      });
      var copies = response.body.pipeThrough(count).tee();
      var unpacked = new Response(copies[0].pipeThrough(new DecompressionStream("gzip"))).blob();
      unpacked.catch(Boolean); // the other copy shows what is wrong
      return new Response(copies[1]).blob().then(function (packed) {
        return check(packed, part.integrity).then(function () {
          return unpacked;
        });
      });
    });
  }

  /**
   * Large parts come one after the other, so that the browser works on the first while the second
   * comes. The second try also replaces a bad copy in the browser's own cache.
   * @param {string} name
   */
  function downloadInTurn(name) {
    var isLarge = sizeOf(name) > SMALL_BYTES;
    var turn = Promise.resolve(isLarge ? lineIsFree : null);
    var freeLine = function () {};
    if (isLarge)
      lineIsFree = new Promise(function (resolve) {
        freeLine = resolve;
      });
    return turn
      .then(download.bind(null, name, "force-cache", freeLine))
      .catch(download.bind(null, name, "reload", freeLine))
      .finally(freeLine)
      .then(function (file) {
        unkept.push({ name: name, file: file });
        if (isKeeping) keepParts();
        return file;
      });
  }

  // The cache of offline.js. Plain http has none, and a private window may refuse.
  var kept = function () {
    return Promise.resolve().then(function () {
      return caches.open(document.baseURI);
    });
  };

  // Writing would slow the game's start, so release.js asks for it afterwards.
  function keepParts() {
    var files = unkept.splice(0);
    isKeeping = true;
    return kept()
      .then(function (cache) {
        return Promise.all(
          files.map(function (it) {
            return cache.put(it.name, new Response(it.file));
          })
        );
      })
      .catch(Boolean);
  }

  /**
   * A part is kept unpacked, for a quicker second visit.
   * @param {string} name
   * @returns {Promise<Blob>}
   */
  function part(name) {
    // On a first visit, the network would stand idle while the empty cache is searched.
    if (!(navigator.serviceWorker && navigator.serviceWorker.controller))
      return downloadInTurn(name);
    return kept()
      .then(function (cache) {
        return cache.match(name);
      })
      .then(function (response) {
        if (!response) throw "not kept";
        arrived[name] = sizeOf(name);
        heardFromHost();
        return response.blob();
      })
      .catch(downloadInTurn.bind(null, name));
  }

  /**
   * A part without which the game cannot start.
   * @param {string} name
   */
  function need(name) {
    var file = part(name);
    file.catch(function (entry) {
      fail(typeof entry === "string" ? entry : "loading.cut", SITE.parts[name].address);
    });
    return file;
  }

  // The host's file is whole, so the browser had a bad copy. Only once, or it could go on for ever.
  function startAgain() {
    if (cause && !mayPass()) return;
    if (history.state && history.state.hasStartedAgain) return fail("loading.cut");
    history.replaceState({ hasStartedAgain: true }, "");
    location.reload();
  }

  /**
   * A browser does not say why it has refused a script or a style, so ask the host for it again.
   * That also replaces a bad copy in the browser's own cache.
   * @param {string} address
   * @param {string} integrity
   */
  function explain(address, integrity) {
    var name = address.split("/").pop();
    fetch(address, { cache: "reload" })
      .then(function (response) {
        var type = response.headers.get("Content-Type") || "";
        if (!response.ok) throw "loading.missing";
        if (!/javascript|css/.test(type)) return fail("loading.type", name + ": " + type);
        return response.blob().then(function (file) {
          return check(file, integrity).then(function () {
            setTimeout(startAgain, REPAIR_MS);
          });
        });
      })
      .catch(function (entry) {
        fail(typeof entry === "string" ? entry : "loading.cut", name);
      });
  }

  /** @param {ErrorEvent} event */
  function onError(event) {
    var node = /** @type {any} */ (event.target);
    if (isDone) return;
    if (node === window) fail("loading.broken", event.message);
    else if (node.integrity && node.href) explain(node.href, node.integrity);
    // The page's one script fails whenever a module does, and that module's own link says why.
    else if (node.integrity) setTimeout(fail.bind(null, "loading.broken", ""), 2 * REPAIR_MS);
  }

  /** @param {SecurityPolicyViolationEvent} event */
  function onViolation(event) {
    var isOurs = /^(blob|wasm-eval)/.test(event.blockedURI);
    if (isOurs && !isDone && event.disposition === "enforce")
      fail("loading.policy", event.effectiveDirective + ": " + event.blockedURI);
  }

  /**
   * A browser drops a style of the wrong type with no error. The game must not start then, or it
   * would keep that style for offline, even after the host has been mended.
   */
  function end() {
    if (!getComputedStyle(document.documentElement).getPropertyValue("--ink")) {
      var theme = /** @type {HTMLLinkElement} */ (document.querySelector("[href='theme.css']"));
      return new Promise(explain.bind(null, theme.href, theme.integrity)); // it never settles
    }
    isDone = true;
    clearTimeout(stallTimer);
    if (mayPass()) cause = "";
    show();
  }

  document.addEventListener("readystatechange", show);
  addEventListener("error", onError, true);
  addEventListener("securitypolicyviolation", onViolation);
  if (location.protocol === "file:") fail("loading.file");
  if (window.origin === "null") fail("loading.sandbox", location.href);
  if (!(window.WebAssembly && window.DecompressionStream && CSS.supports("width", "1cqw")))
    fail("loading.old");
  else SITE.folder = document.baseURI.split("/").slice(-2).join("/");
  return {
    words: cause ? null : need("words.json"),
    python: cause ? [] : SITE.python.map(need),
    part: part,
    keepParts: keepParts,
    fail: fail,
    end: end,
  };
})();
