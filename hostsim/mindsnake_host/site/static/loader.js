// Shows how the loading goes, and why it has failed. It is a part of index.html, and is written so
// that the oldest browser can run it as far as the message.

// eslint-disable-next-line no-unused-vars
var loading = (function () {
  var STALL_MS = 20000;
  var LAST_SHARE = 0.85; // then only the voice is left, and Python starts meanwhile
  var asked = /[?&]voice=(\w+)/.exec(location.search.toLowerCase()) || [];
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

  /** @type {(id: string) => any} */
  var find = function (id) {
    return document.getElementById(id);
  };

  /** @type {(names: string[], sizes: Record<string, number>) => number} */
  var sum = function (names, sizes) {
    return names.reduce(function (total, name) {
      return total + sizes[name];
    }, 0);
  };

  function isAwaiting() {
    return Object.keys(arrived).some(function (name) {
      return arrived[name] < SITE.sizes[name];
    });
  }

  function show() {
    if (!find("loading-detail")) return;
    var share =
      sum(Object.keys(arrived), arrived) / sum(SITE.python.concat(SITE.voices.en), SITE.sizes);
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
    find("loading-again").hidden = !cause || cause === "loading.old" || cause === "loading.file";
    find("loading-again").onclick = location.reload.bind(location);
  }

  function mayPass() {
    return /stalled|slow|broken/.test(cause);
  }

  /**
   * The first sure cause is the true one.
   * @param {string} entry
   * @param {unknown} [what]
   */
  function fail(entry, what) {
    if (cause && !mayPass()) return;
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

  /**
   * @param {string} name
   * @param {RequestCache} cache
   * @returns {Promise<Blob>}
   */
  function fetchWhole(name, cache) {
    arrived[name] = 0;
    heardFromHost();
    return fetch(name, { cache: cache }).then(function (response) {
      if (!response.ok || !response.body) throw "loading.missing";
      var count = new TransformStream({
        transform: function (chunk, next) {
          arrived[name] += chunk.length;
          heardFromHost();
          next.enqueue(chunk);
        },
      });
      // What offline.js holds comes at once, and counting it would only cost time.
      var isKept = navigator.serviceWorker && navigator.serviceWorker.controller;
      var counted = isKept ? response : new Response(response.body.pipeThrough(count));
      return counted.blob().then(function (file) {
        if (file.size !== SITE.sizes[name]) throw "loading.cut";
        arrived[name] = file.size;
        heardFromHost();
        return file;
      });
    });
  }

  /**
   * The second try also replaces a bad copy in the browser's cache.
   * @param {string} name
   */
  function download(name) {
    return fetchWhole(name, "force-cache").catch(fetchWhole.bind(null, name, "reload"));
  }

  /**
   * A browser does not say why it has refused a script or a style, so ask for it again.
   * @param {string} address
   */
  function explain(address) {
    var name = address.split("/").pop();
    fetch(address).then(
      function (response) {
        var type = response.headers.get("Content-Type") || "";
        if (!response.ok) fail("loading.missing", name);
        else if (/javascript|css/.test(type)) fail("loading.cut", name);
        else fail("loading.type", name + ": " + type);
      },
      fail.bind(null, "loading.cut", name)
    );
  }

  /** @param {ErrorEvent} event */
  function onError(event) {
    var node = /** @type {any} */ (event.target);
    if (isDone) return;
    if (node !== window)
      return /\.(js|css)$/.test(node.src || node.href) && explain(node.src || node.href);
    fail("loading.broken", event.message);
  }

  // One after the other, so that the browser works on the first while the second comes.
  /** @type {Promise<unknown>} */ var before;

  /** @param {string} name */
  function begin(name) {
    var file = before ? before.then(download.bind(null, name)) : download(name);
    before = file;
    file.catch(function (entry) {
      fail(typeof entry === "string" ? entry : "loading.cut", name);
    });
    return file;
  }

  document.addEventListener("readystatechange", show);
  addEventListener("error", onError, true);
  if (location.protocol === "file:") fail("loading.file");
  if (!(window.WebAssembly && window.DecompressionStream && CSS.supports("width", "1cqw")))
    fail("loading.old");
  return {
    python: cause ? [] : SITE.python.map(begin),
    download: download,
    fail: fail,
    end: function () {
      isDone = true;
      clearTimeout(stallTimer);
      if (mayPass()) cause = "";
      show();
    },
  };
})();
