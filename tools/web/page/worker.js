// Does one long job, away from the page's own thread. jobs.js starts it, and ends it afterwards.

const PIECE_BYTES = 1 << 18;
const MOST_UNPACKED_BYTES = 128 << 20;
const MOST_PACKING = 100;

/**
 * @param {Engine} engine
 * @param {Blob} blob
 * @param {(bytes: number) => void} report how much of the blob has been read
 * @returns {Promise<string>} the damage that ended it early, if any
 */
async function feedBlob(engine, blob, report) {
  let read = 0;
  // Cut by hand: a blob's own stream may come in one piece, and progress would stand still.
  /** @type {ReadableStream<Uint8Array>} */
  let stream = new ReadableStream({
    async pull(controller) {
      if (read >= blob.size) return controller.close();
      const piece = new Uint8Array(await blob.slice(read, read + PIECE_BYTES).arrayBuffer());
      report((read += PIECE_BYTES));
      controller.enqueue(piece);
    },
  });
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  const isGzip = first === 0x1f && second === 0x8b;
  if (isGzip) stream = stream.pipeThrough(new DecompressionStream("gzip"));
  const reader = stream.getReader();
  for (let fed = 0; fed <= Math.max(MOST_UNPACKED_BYTES, MOST_PACKING * read);) {
    let piece;
    try {
      piece = await reader.read();
    } catch (error) {
      if (isGzip) return "gzip";
      throw error;
    }
    if (piece.done || !engine.call({ ask: "feed" }, piece.value).wantsMore) return "";
    fed += piece.value.length;
  }
  return "too-large";
}

/**
 * @param {Engine} engine
 * @param {object} request that begins the check
 * @param {{role?: string, name: string, blob: Blob}[]} files
 */
async function runCheck(engine, request, files) {
  engine.call(request);
  const total = files.reduce((sum, { blob }) => sum + blob.size, 0);
  let done = 0;
  for (const { role, name, blob } of files) {
    engine.call({ ask: "open", role, name });
    try {
      const damage = await feedBlob(engine, blob, (bytes) => postMessage({ progress: (done + Math.min(bytes, blob.size)) / total }));
      engine.call({ ask: "close", damage });
    } catch (error) {
      if (error instanceof DOMException) return postMessage({ unreadable: name });
      throw error;
    }
    done += blob.size;
  }
  postMessage({ answer: { ...engine.call({ ask: "finish" }), memoryBytes: engine.memoryBytes } });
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
