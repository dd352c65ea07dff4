// The samples as native programs, which is what the browser is held to.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const SITE = join(TARGET, "site");
/** Read from the folder, so that a new sample is tested without being listed. */
export const SAMPLES = readdirSync(join(ROOT, "samples"));

export const PANEL_WIDTH = 320;

const SCRATCH = mkdtempSync(join(tmpdir(), "fogline-site-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

/**
 * @param {string} name
 * @returns {string} A path that is cleared away when the tests end.
 */
export function scratch(name) {
  return join(SCRATCH, name);
}

/**
 * @param {string} program
 * @param {string[]} flags
 * @returns {string} What it prints.
 */
export function runNative(program, ...flags) {
  // Where this is not set, Mesa complains on standard error.
  const env = { XDG_RUNTIME_DIR: tmpdir(), ...process.env };
  const options = { env, stdio: /** @type {const} */ ("pipe"), timeout: 120_000 };
  return execFileSync(join(TARGET, "debug", program), flags, options).toString();
}

/**
 * The picture in a native window, with the labels and insets that are drawn over it.
 * @param {string} sample
 * @param {{ width: number, height: number }} size
 * @param {string[]} flags
 * @returns {PNG}
 */
export function nativePicture(sample, { width, height }, ...flags) {
  const [path, size] = [scratch("native.png"), `${PANEL_WIDTH + width}x${height}`];
  runNative(sample, ...flags, "--size", size, "--screenshot", path, "--with-panel");
  const picture = new PNG({ width, height });
  PNG.bitblt(PNG.sync.read(readFileSync(path)), picture, PANEL_WIDTH, 0, width, height, 0, 0);
  return picture;
}
