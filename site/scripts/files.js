// The user's files. They are held in memory under their bare names, and nothing here sends or
// fetches one.

import { canvas, find } from "./page.js";

/** Long enough for the browser to have started on a download, even if it asks where to first. */
const DOWNLOAD_MS = 60_000;

/** @typedef {{ edition: number, contents: Uint8Array | Error }} HeldFile */

/** @type {Map<string, HeldFile>} */
export const heldFiles = new Map();

/**
 * Reads a file that was picked or dropped. Any failure is kept for when its bytes are asked for.
 * @param {File} file
 * @returns {Promise<string>} Its name.
 */
export async function hold(file) {
  const contents = await file.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => new Error("the browser could not read it; is it a folder, or larger than 2 GB?"),
  );
  heldFiles.set(file.name, { edition: fileEdition(file.name) + 1, contents });
  return file.name;
}

/**
 * @param {string} name
 * @returns {Uint8Array}
 */
export function fileBytes(name) {
  const contents = heldFiles.get(name)?.contents;
  if (contents instanceof Uint8Array) return contents;
  throw (
    contents ?? new Error("a page can read only the files that you give it; drop this one here")
  );
}

/**
 * @param {string} name
 * @returns {number} How many times a file of this name has been given.
 */
export function fileEdition(name) {
  return heldFiles.get(name)?.edition ?? 0;
}

/**
 * @param {string[]} extensions
 * @returns {Promise<string | undefined>} The name of the file that was picked, if any was.
 */
export function chooseToOpen(extensions) {
  const picker = find("#picker", HTMLInputElement);
  picker.accept = extensions.map((extension) => `.${extension}`).join();
  picker.value = "";
  return new Promise((resolve) => {
    picker.onchange = () => resolve(picker.files?.[0] && hold(picker.files[0]));
    picker.oncancel = () => resolve(undefined);
    picker.click();
  });
}

/**
 * A download has no dialog in which to type an extension, so this asks when there is a choice.
 * @param {string} stem
 * @param {string[]} extensions
 * @returns {Promise<string | undefined>} The name to download as, unless the user backed out.
 */
export async function chooseToSave(stem, extensions) {
  const names = extensions.map((extension) => `${stem}.${extension}`);
  if (names.length === 1) return names[0];

  const buttons = names.map((name) =>
    Object.assign(document.createElement("button"), { value: name, textContent: name }),
  );
  find("#formats", HTMLElement).replaceChildren(...buttons);
  const dialog = find("dialog", HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  canvas().focus();
  return dialog.returnValue || undefined;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
