// In the oldest JavaScript, so that it runs even where the page's script could not be read.
(function () {
  function sayTooOld() {
    var notice = document.getElementById("too-old");
    if (notice) notice.removeAttribute("hidden");
  }
  var start = /** @type {{startPlayproof?: () => Promise<void>}} */ (window).startPlayproof;
  if (start) start().then(null, sayTooOld);
  else sayTooOld();
})();
