// Unpacks the page's script, and starts it. It is in the oldest JavaScript, so that it can tell an old browser so.
(function () {
  function sayTooOld() {
    var notice = document.getElementById("too-old");
    if (notice) notice.removeAttribute("hidden");
  }
  /** The policy has the hash of this text, so no other would run. @param {string} text */
  function run(text) {
    var script = document.createElement("script");
    script.textContent = text;
    document.body.appendChild(script);
    return /** @type {{startPlayproof: () => Promise<void>}} */ (/** @type {unknown} */ (window)).startPlayproof();
  }
  try {
    var packed = atob(/** @type {HTMLElement} */ (document.getElementById("script")).textContent);
    var bytes = Uint8Array.from(packed, function (letter) { return letter.charCodeAt(0); });
    var unpacked = /** @type {ReadableStream} */ (new Response(bytes).body).pipeThrough(new DecompressionStream("gzip"));
    new Response(unpacked).text().then(run).then(null, sayTooOld);
  } catch (error) { // eslint-disable-line no-unused-vars
    sayTooOld();
  }
})();
