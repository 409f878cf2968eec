// Long work, in a worker that is ended afterwards so that its memory goes back to the system.
/* exported Jobs */

class Jobs {
  /** @param {Uint8Array} module */
  constructor(module) {
    this.module = module;
    this.language = "en";
    const source = ["engine", "worker"].map((id) => document.getElementById(id)?.textContent ?? "");
    this.script = URL.createObjectURL(new Blob(source, { type: "text/javascript" }));
  }

  /**
   * Shows progress and a button to cancel in `place` until it is done.
   * @param {object} job as worker.js takes it
   * @param {HTMLElement} place
   * @param {string} words
   * @returns {Promise<any>} the answer, or null if it was cancelled
   */
  run(job, place, words) {
    const worker = new Worker(this.script);
    const progress = element("progress", "");
    const panel = element("section", "busy", element("label", "", words, progress));
    return new Promise((resolve, reject) => {
      panel.append(button(msg("Cancel"), () => resolve(null)));
      // A job whose place is taken by a newer one ends too.
      place.dispatchEvent(new Event("replaced"));
      place.addEventListener("replaced", () => resolve(null), { once: true });
      place.replaceChildren(panel);
      worker.onerror = () => reject(new Error(msg("the browser stopped the work, perhaps for lack of memory")));
      worker.onmessage = ({ data }) => {
        if ("progress" in data) progress.value = data.progress || 0;
        else if ("answer" in data) resolve(data.answer);
        else reject(new Error(data.error ?? msg("{file} could not be read; choose it again", { file: data.unreadable })));
      };
      worker.postMessage({ module: this.module, language: this.language, job });
    }).finally(() => {
      worker.terminate();
      panel.remove();
    });
  }
}
