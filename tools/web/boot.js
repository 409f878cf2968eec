// In the oldest JavaScript, so that it runs even where the page's script could not be read.
(function () {
  function sayTooOld() {
    var notice = document.getElementById("too-old");
    if (notice) notice.removeAttribute("hidden");
  }
  var started = /** @type {{started?: Promise<void>}} */ (window).started;
  if (started) started.then(null, sayTooOld);
  else sayTooOld();
})();
