// Does one long job, away from the page's own thread. jobs.js starts it, and ends it afterwards.

const PIECE_BYTES = 1 << 18;

/**
 * @param {Engine} engine
 * @param {object} request that begins the check
 * @param {{name: string, blob: Blob}[]} files by the `path` that the request gives each
 */
async function runCheck(engine, request, files) {
  const total = files.reduce((sum, { blob }) => sum + blob.size, 0);
  let done = 0;
  let state = engine.call(request);
  for (; "read" in state; state = engine.call({ ask: "close" })) {
    const { name, blob } = files[Number(state.read)];
    for (let at = 0, wantsMore = true; at < blob.size && wantsMore; at += PIECE_BYTES) {
      const piece = await blob.slice(at, at + PIECE_BYTES).arrayBuffer().catch(() => undefined);
      if (!piece) return postMessage({ unreadable: name });
      ({ wantsMore } = engine.call({ ask: "feed" }, new Uint8Array(piece)));
      postMessage({ progress: (done + at + piece.byteLength) / total });
    }
    done += blob.size;
  }
  postMessage({ answer: { ...state.done, memoryBytes: engine.memoryBytes } });
}

onmessage = async ({ data: { module, language, job } }) => {
  try {
    const engine = await Engine.load(module);
    engine.call({ ask: "language", wishes: [language] });
    if (job.files) await runCheck(engine, job.request, job.files);
    else postMessage({ answer: engine.call(job.request, job.bytes) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
