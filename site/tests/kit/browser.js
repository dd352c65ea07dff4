// Headless Chromium, and the built site on a server of the tests' own.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { SITE } from "./workspace.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContextOptions} Device */
/** @typedef {(test: import("node:test").TestContext, path: string, device?: Device) => Promise<Page>} Visit */

export const PATIENCE_MS = 120_000;
/** Not at the root, as the site must work under any path. */
const FOLDER = "/some/folder";

/** The flags that leave Chromium with each kind of graphics, on a machine with no GPU. */
export const GRAPHICS = {
  WebGPU: [
    "--enable-unsafe-swiftshader",
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
    "--use-webgpu-adapter=swiftshader",
  ],
  WebGL2: ["--enable-unsafe-swiftshader", "--use-angle=swiftshader"],
  none: ["--disable-3d-apis", "--disable-gpu"],
};

/**
 * Keeps a browser and a server for the tests of the suite that calls this.
 * @param {string[]} flags
 * @returns {Visit} Opens a page of the site. Its test fails if the page logs an error, asks for
 *   anything that is not in the site, or sends anything.
 */
export function useBrowser(flags) {
  const files = sirv(SITE, { dev: true });
  const server = createServer((request, response) => {
    request.url = request.url?.slice(FOLDER.length);
    files(request, response);
  });
  /** @type {import("playwright-core").Browser} */
  let browser;
  before(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    browser = await chromium.launch({ executablePath: findChromium(), args: flags });
  });
  after(async () => {
    server.close();
    await browser?.close();
  });

  return async (test, path, device = {}) => {
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    const site = `http://127.0.0.1:${port}${FOLDER}/`;
    const context = await browser.newContext({ viewport: { width: 800, height: 640 }, ...device });
    context.setDefaultTimeout(PATIENCE_MS);
    const faults = watchForFaults(context, site);
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    const page = await context.newPage();
    await page.goto(site + path);
    return page;
  };
}

/**
 * @param {import("playwright-core").BrowserContext} context
 * @param {string} site
 * @returns {string[]} A list that grows with each fault.
 */
function watchForFaults(context, site) {
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => {
    // Both APIs report a bad command as a mere warning.
    const isFault = message.type() === "error" || /invalid/i.test(message.text());
    if (isFault) faults.push(`${message.text()} (${message.location().url})`);
  });
  context.on("request", (request) => {
    const line = `${request.method()} ${request.url()}`;
    if (!line.startsWith(`GET ${site}`) && !/^GET (blob|data):/.test(line)) faults.push(line);
  });
  return faults;
}

/** @returns {string} The path in `CHROMIUM`, or else the browser on the `PATH`. */
function findChromium() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  assert.ok(path, "found no Chromium; put it on the PATH, or its path in CHROMIUM");
  return path;
}
