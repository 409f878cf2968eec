// In the oldest JavaScript, so that it runs even where the other scripts could not be read.
(function () {
  function sayTooOld() {
    var notice = document.getElementById("too-old");
    if (notice) notice.removeAttribute("hidden");
  }
  if (typeof startApp === "function") startApp().then(null, sayTooOld);
  else sayTooOld();
})();
