// The gallery, and the book with its figures.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { GRAPHICS, useBrowser } from "./kit/browser.js";
import * as user from "./kit/sample.js";
import { runNative, SAMPLES, SITE } from "./kit/workspace.js";

const CHAPTER = "book/torus.html";
const FIGURE = 'main a[href^="../run/"]:has(img)';
const DESKTOP = { viewport: { width: 1280, height: 720 } };

describe("the gallery and the book", () => {
  const visit = useBrowser(GRAPHICS.WebGL2);

  test("the gallery shows every sample, and has no dead link", async (t) => {
    const page = await visit(t, "");
    assert.deepEqual((await page.locator("h2").allTextContents()).sort(), SAMPLES);
    for (const link of await page.$$eval("a", (links) => links.map(({ href }) => href))) {
      assert.ok((await page.request.get(link)).ok(), link);
    }
  });

  test("every figure's link is one that its sample takes", () => {
    const pages = readdirSync(join(SITE, "book")).filter((name) => name.endsWith(".html"));
    const book = pages.map((name) => readFileSync(join(SITE, "book", name), "utf8")).join();
    const links = book.replaceAll("&amp;", "&").matchAll(/href="\.\.\/run\/([\w-]+)\/#([^"]*)"/g);
    const figures = [...links];
    assert.ok(figures.length >= readdirSync(join(SITE, "book/pictures")).length / 2);
    for (const [, sample, link] of figures) {
      runNative(sample, ...user.flagsOf(new URLSearchParams(link)), "--print-settings");
    }
  });

  test("a figure runs in place, one at a time, and leaves the wheel to the book", async (t) => {
    const page = await visit(t, CHAPTER, DESKTOP);
    const link = await page.getAttribute(FIGURE, "href");
    await page.click(FIGURE);
    const frame = await (await page.waitForSelector("figure iframe")).contentFrame();
    assert.ok(frame && link);
    await frame.waitForURL((url) => url.href.endsWith(link.slice("..".length)));
    await user.ready(frame);
    assert.equal(await user.text(frame, "#problems"), "");

    const scrolled = () => page.evaluate(() => scrollY);
    const eye = async () => (await user.linked(frame)).get("camera.eye");
    // On a blank part of the panel, since a click on the picture would explain a pixel.
    await frame.click("canvas", { position: { x: 300, y: 12 } });
    await frame.hover("canvas", { position: { x: 800, y: 250 } });
    const [top, firstEye] = [await scrolled(), await eye()];
    await page.mouse.wheel(0, 60);
    await user.eventually(async () => assert.equal(await scrolled(), top + 60));
    const { bytes } = await user.downloaded(page, () => page.keyboard.press("Control+s"));
    const flags = user.flagsOf(new URLSearchParams(link.split("#")[1]));
    assert.equal(bytes.toString(), runNative(link.split("/")[2], ...flags, "--print-settings"));

    await page.keyboard.down("Control");
    await page.mouse.wheel(0, 60);
    await user.eventually(async () => assert.notEqual(await eye(), firstEye));
    await page.keyboard.up("Control");
    assert.equal(await scrolled(), top + 60);

    await page.click(FIGURE);
    assert.equal(await page.locator("iframe[src*='/run/']").count(), 1);
    await page.click("figure >> text=Stop");
    assert.equal(await page.locator("iframe[src*='/run/']").count(), 0);
  });

  test("on a phone, a figure opens as a page", async (t) => {
    const page = await visit(t, CHAPTER, { viewport: { width: 390, height: 760 } });
    await page.click(FIGURE);
    await page.waitForURL(/\/run\/.*#preset=/);
  });

  test("with no scripts, a chapter keeps its pictures, and a sample says why it cannot run", async (t) => {
    const page = await visit(t, CHAPTER, { ...DESKTOP, javaScriptEnabled: false });
    assert.ok(((await page.locator(`${FIGURE} img`).first().boundingBox())?.height ?? 0) > 300);
    await page.click(FIGURE);
    await page.waitForSelector("noscript h2");
  });
});
