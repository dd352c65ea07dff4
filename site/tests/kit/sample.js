// Working a running sample as its user would: by what is on the screen.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { PATIENCE_MS } from "./browser.js";
import { areAlike, shareDiffering } from "./pictures.js";
import { PANEL_WIDTH, scratch } from "./workspace.js";

/** @typedef {import("playwright-core").Page} Page */

const BAR_HEIGHT = 40;
/** Where the picture is in a page of the usual size. */
export const PICTURE = { x: PANEL_WIDTH, y: BAR_HEIGHT, width: 480, height: 600 };
/** The colour of the filled part of a slider. */
const ACCENT = Buffer.from([58, 122, 168]);
/** A column of the panel that is just inside each slider, and the height of its rail. */
const RAIL = { left: 132, thickness: 8 };

/**
 * Polls until `check` stops throwing, and passes on its last complaint if it never does.
 * @template T
 * @param {() => Promise<T> | T} check
 * @returns {Promise<T>}
 */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS / 2; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/**
 * Waits for the sample to have nothing left to load, and for that to be on the screen.
 * @param {Page | import("playwright-core").Frame} page
 * @returns {Promise<void>}
 */
export async function ready(page) {
  await nextFrame(page);
  const body = await page.waitForSelector("body:is([data-state=ready], [data-state=failed])");
  assert.equal(await body.getAttribute("data-state"), "ready", await text(page, "#cause"));
  await nextFrame(page);
}

/**
 * @param {Page | import("playwright-core").Frame} page
 * @returns {Promise<unknown>} Settles once the input so far has been answered.
 */
export function nextFrame(page) {
  return page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

/**
 * @param {Page | import("playwright-core").Frame} page
 * @param {string} selector
 * @returns {Promise<string>}
 */
export async function text(page, selector) {
  return (await page.textContent(selector)) ?? "";
}

/**
 * @param {Page} page
 * @param {typeof PICTURE} [clip]
 * @returns {Promise<PNG>} What is on the screen.
 */
export async function look(page, clip) {
  return PNG.sync.read(await page.screenshot({ clip }));
}

/**
 * Waits for the picture to be like `expected`.
 * @param {Page} page
 * @param {PNG} expected
 * @returns {Promise<string>} How far from it the picture is.
 */
export function shows(page, expected) {
  return eventually(async () => {
    const seen = await look(page, PICTURE);
    const gap = `${(100 * shareDiffering(seen, expected)).toFixed(2)} % of the squares differ`;
    assert.ok(areAlike(seen, expected), gap);
    return gap;
  });
}

/**
 * @param {Page | import("playwright-core").Frame} page
 * @returns {Promise<URLSearchParams>} The settings in the address.
 */
export async function linked(page) {
  return new URLSearchParams(await page.evaluate(() => location.hash.slice(1)));
}

/**
 * @param {URLSearchParams} link
 * @returns {string[]} The flags that mean the same.
 */
export function flagsOf(link) {
  return [...link].flatMap(([key, value]) =>
    key === "preset" ? ["--preset", value] : ["--set", `${key}=${value}`],
  );
}

/**
 * Finds the panel's sliders by their colour.
 * @param {Page} page
 * @returns {Promise<[number, number][]>} A point most of the way along each.
 */
export async function sliders(page) {
  const { data, width, height } = await look(page, { ...PICTURE, x: 0, width: PANEL_WIDTH });
  /** @type {[number, number][]} */
  const found = [];
  let thickness = 0;
  for (let y = 0; y < height; y++) {
    const at = 4 * (y * width + RAIL.left);
    if (ACCENT.equals(data.subarray(at, at + 3))) {
      thickness += 1;
      continue;
    }
    // Selected buttons and the bars of charts have the same colour, but are thicker.
    if (Math.abs(thickness - RAIL.thickness) <= 1) found.push([RAIL.left + 66, BAR_HEIGHT + y - 4]);
    thickness = 0;
  }
  return found;
}

/**
 * @param {Page} page
 * @param {[number, number]} from
 * @param {[number, number]} to
 * @returns {Promise<void>}
 */
export async function drag(page, from, to) {
  const { mouse } = page;
  const steps = [() => mouse.move(...from), () => mouse.down(), () => mouse.move(...to)];
  for (const step of [...steps, () => mouse.up()]) {
    await step();
    await nextFrame(page);
  }
}

/**
 * Drops a file on the canvas, by the path that a real drag from a file manager takes.
 * @param {Page} page
 * @param {string} path
 * @returns {Promise<void>}
 */
export async function drop(page, path) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
  }
}

/**
 * @param {Page} page
 * @param {() => Promise<void>} act Whatever makes the page download a file.
 * @returns {Promise<{ name: string, path: string, bytes: Buffer }>}
 */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const name = download.suggestedFilename();
  const path = scratch(basename(name));
  await download.saveAs(path);
  return { name, path, bytes: readFileSync(path) };
}
