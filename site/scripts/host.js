// Everything that a sample asks of the browser. The Rust half is
// crates/shell/src/platform/web/host.rs. Workers load this too, so no module under it may touch
// the document until it is called.

import { fetchFromSite } from "./page.js";

export { askWorker, isWorker, pause, reportProgress, serveErrands } from "./errands.js";
export { chooseToOpen, chooseToSave, download, fileBytes, fileEdition } from "./files.js";
export { onInput, takeDropped, takePasted } from "./input.js";
export { canvas, copy, link, showFailure, showLink, showNoGraphics, showState } from "./page.js";

/** @returns {Promise<Uint8Array>} The one map that is neither generated nor the user's own. */
export async function fetchJacksboro() {
  const response = await fetchFromSite(new URL("../jacksboro.tif", import.meta.url));
  return new Uint8Array(await response.arrayBuffer());
}
