// Where a sample's page starts.

import { startProgram } from "./errands.js";
import { shareEvents } from "./input.js";
import { address, canvas, copy, fetchFromSite, find, isEmbedded, showFailure } from "./page.js";

const COPIED_MS = 1500;

/** @returns {Promise<WebAssembly.Module>} The sample, compiled as it arrives. */
async function downloadProgram() {
  const { body } = await fetchFromSite("sample_bg.wasm");
  const bar = find("progress", HTMLProgressElement);
  const counter = new TransformStream({
    transform(chunk, next) {
      bar.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  // Compiling insists on this type, and not every host knows to send it.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(body?.pipeThrough(counter), { headers }));
}

function offerLink() {
  const button = find("#copy-link", HTMLButtonElement);
  const label = button.textContent;
  button.onclick = async () => {
    await copy(address());
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren(label), COPIED_MS);
  };
}

document.body.classList.toggle("embedded", isEmbedded());
document.body.dataset.state = "loading";
// The sample's own changes of address raise no event, so this is a link that the user has entered.
addEventListener("hashchange", () => location.reload());
canvas().addEventListener("webglcontextlost", () => showFailure("the browser took the GPU away"));
shareEvents();
offerLink();

try {
  const glue = new URL("sample.js", location.href).href;
  await startProgram({ glue, module: await downloadProgram() });
} catch (error) {
  showFailure(`it could not be loaded (${error})`);
}
