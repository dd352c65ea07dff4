// Slow work, done by a second copy of the sample's program in a Web Worker.

import { heldFiles } from "./files.js";

/** @typedef {{ glue: string, module: WebAssembly.Module }} Program */
/** @typedef {import("./files.js").HeldFile} HeldFile */
/** @typedef {{ program: Program, request: Uint8Array, files: [string, HeldFile][] }} Errand */
/** @typedef {{ progress: number } | { reply: Uint8Array } | { complaint: string }} News */

const CRASHED = "it could not be prepared, most likely for lack of memory; try a smaller map";

/** @type {Program} */
let program;
/** @type {(request: Uint8Array) => Uint8Array} */
let answer;

/**
 * Runs the `main` of a sample, on the page or in a worker.
 * @param {Program} compiled
 * @returns {Promise<void>}
 */
export async function startProgram(compiled) {
  program = compiled;
  const { default: start } = await import(program.glue);
  await start({ module_or_path: program.module });
}

/** @returns {Promise<void>} Settles once the browser has had a turn. */
export function pause() {
  return new Promise((resolve) => setTimeout(resolve));
}

/** @returns {boolean} */
export function isWorker() {
  return typeof document === "undefined";
}

/**
 * Each errand has a worker of its own: ending one is the only way to get its memory back.
 * @param {Uint8Array} request
 * @param {string | undefined} fileName The file that the worker will need, if any.
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Uint8Array>}
 */
export function askWorker(request, fileName, onProgress) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<Uint8Array>} */
  const outcome = new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error("the worker would not start; reload the page"));
    worker.onmessage = (/** @type {MessageEvent<News>} */ { data }) => {
      if ("progress" in data) onProgress(data.progress);
      else if ("reply" in data) resolve(data.reply);
      else reject(new Error(data.complaint));
    };
    const files = [...heldFiles].filter(([name]) => name === fileName);
    worker.postMessage(/** @satisfies {Errand} */ ({ program, request, files }));
  });
  return outcome.finally(() => worker.terminate());
}

/**
 * The worker's half of `askWorker`.
 * @param {Errand} errand
 * @returns {Promise<void>}
 */
export async function runErrand({ program, request, files }) {
  try {
    for (const [name, file] of files) heldFiles.set(name, file);
    await startProgram(program);
    const reply = answer(request);
    tell({ reply }, [reply.buffer]);
  } catch (thrown) {
    // Rust's own errors come as strings. Anything else means that the program was stopped.
    tell({ complaint: typeof thrown === "string" ? thrown : CRASHED });
  }
}

/**
 * Called by `main` when it finds itself in a worker.
 * @param {typeof answer} errands
 */
export function serveErrands(errands) {
  answer = errands;
}

/** @param {number} share */
export function reportProgress(share) {
  tell({ progress: share });
}

/**
 * @param {News} news
 * @param {Transferable[]} transfer
 */
function tell(news, transfer = []) {
  postMessage(news, { transfer });
}
