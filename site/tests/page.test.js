// The page around a sample: links, files, sizes and fingers.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { GRAPHICS, useBrowser } from "./kit/browser.js";
import { areAlike } from "./kit/pictures.js";
import * as user from "./kit/sample.js";
import { nativePicture, runNative, scratch } from "./kit/workspace.js";

/** @typedef {import("playwright-core").Page} Page */

const TERRAIN = "heightmap-wireframe";
const CHESS = "shared-geometry";
const TORUS = "lit-torus";

/**
 * @param {Page} page
 * @param {RegExp} problem
 * @returns {Promise<void>}
 */
function complains(page, problem) {
  return user.eventually(async () => assert.match(await user.text(page, "#problems"), problem));
}

describe("links", () => {
  const visit = useBrowser(GRAPHICS.WebGL2);

  test("a copied link opens the same view", async (t) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await visit(t, `run/${TORUS}/`, { permissions });
    await user.ready(page);
    await user.drag(page, [560, 300], [600, 420]);
    await page.click("text=Copy link");
    await page.waitForSelector("text=Copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(link, /#camera\.eye=/);

    const view = await user.look(page, user.PICTURE);
    const other = await page.context().newPage();
    await other.goto(link);
    await user.shows(other, view);
  });

  test("a malformed link gives a message, as text, and the defaults", async (t) => {
    const markup = encodeURIComponent("<img src=x onerror=alert(1)>");
    const page = await visit(t, `run/${TORUS}/#view=normals&msaa=${markup}`);
    await complains(page, /link is faulty.*msaa must be .*<img src=x/);
    assert.equal(await page.locator("img").count(), 0);
    await user.shows(page, nativePicture(TORUS, user.PICTURE));
  });

  test("a link cannot name a file", async (t) => {
    const page = await visit(t, `run/${TERRAIN}/#terrain.file=../../jacksboro.tif`);
    await complains(page, /a link cannot set terrain\.file/);
  });

  test("a link can choose the real place", async (t) => {
    const page = await visit(t, `run/${TERRAIN}/#terrain.map=jacksboro&view=normals`);
    await user.shows(
      page,
      nativePicture(TERRAIN, user.PICTURE, ...user.flagsOf(await user.linked(page))),
    );
  });
});

describe("files", () => {
  const visit = useBrowser(GRAPHICS.WebGL2);
  const path = scratch("grid.asc");
  /** @param {string} heights */
  const writeGrid = (heights) =>
    writeFileSync(path, `ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 30\n${heights}`);

  test("a bad file is named and the picture stays; mended, it opens", async (t) => {
    const page = await visit(t, `run/${TERRAIN}/#view=normals`);
    await user.ready(page);
    const before = await user.look(page, user.PICTURE);
    writeGrid("1 2 3");
    await user.drop(page, path);
    await complains(page, /^grid\.asc: .*truncated/);
    await user.shows(page, before);

    writeGrid("1.5 9 30\n2 -9999 5\n40 3 0");
    await user.drop(page, path);
    await user.shows(page, nativePicture(TERRAIN, user.PICTURE, path, "--set", "view=normals"));
    await complains(page, /^$/);
  });

  test("saved settings download, and open again through the picker", async (t) => {
    const page = await visit(t, `run/${TORUS}/#view=uv`);
    await user.ready(page);
    const saved = await user.downloaded(page, () => page.press("canvas", "Control+s"));
    assert.equal(saved.bytes.toString(), runNative(TORUS, "--set", "view=uv", "--print-settings"));

    const fresh = await visit(t, `run/${TORUS}/`);
    await user.ready(fresh);
    const [picker] = await Promise.all([
      fresh.waitForEvent("filechooser"),
      fresh.press("canvas", "Control+o"),
    ]);
    await picker.setFiles(saved.path);
    await user.eventually(async () => assert.equal(String(await user.linked(fresh)), "view=uv"));
  });

  test("an export downloads in the chosen format, just as the native one is", async (t) => {
    const page = await visit(t, `run/${TERRAIN}/#terrain.map=spikes`);
    await user.ready(page);
    await page.press("canvas", "Control+e");
    await page.click("text=Cancel");
    await page.waitForSelector("canvas:focus");
    await page.press("canvas", "Control+e");
    const { name, bytes } = await user.downloaded(page, () => page.click(`text=${TERRAIN}.stl`));
    assert.equal(name, `${TERRAIN}.stl`);
    runNative(TERRAIN, "--set", "terrain.map=spikes", "--export", scratch("native.stl"));
    assert.ok(bytes.equals(readFileSync(scratch("native.stl"))));
  });
});

describe("the open world", () => {
  const visit = useBrowser(GRAPHICS.WebGL2);

  test("is generated in a worker, at 100 km², while the page goes on answering", async (t) => {
    const page = await visit(t, "");
    // With the worker held back, no clock is needed to tell that the page does not wait for it.
    /** @type {Promise<import("playwright-core").Route>} */
    const worker = new Promise((hold) => page.route("**/worker.js", hold));
    await page.click("h2:text('open-world')");
    await worker;
    writeFileSync(scratch("mask.toml"), 'view = "mask"');
    await user.drop(page, scratch("mask.toml"));
    const { bytes } = await user.downloaded(page, () => page.press("canvas", "Control+s"));
    assert.match(bytes.toString(), /^view = "mask"/m);
    assert.equal(await page.getAttribute("body", "data-state"), "busy");

    await (await worker).continue();
    await user.ready(page);
    writeFileSync(scratch("coarse.toml"), 'view = "mask"\nsimplify.max_triangles = 2');
    await user.drop(page, scratch("coarse.toml"));
    await user.eventually(async () =>
      assert.ok((await user.linked(page)).has("simplify.max_triangles")),
    );
    await page.press("canvas", "Control+e");
    const mesh = await user.downloaded(page, () => page.click("text=open-world.obj"));
    const corners = [...mesh.bytes.toString().matchAll(/^v (\S+) \S+ (\S+)$/gm)];
    const [, x, z] = corners[0].map(Number);
    assert.ok(Math.abs(4 * x * z) >= 100e6, `a corner is at ${x}, ${z}`);
  });
});

describe("a phone", () => {
  const visit = useBrowser([...GRAPHICS.WebGL2, "--force-device-scale-factor=2"]);
  const phone = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true };

  test("the canvas follows its box and the pixel ratio, and the panel makes room", async (t) => {
    const page = await visit(t, `run/${CHESS}/#moving=false`, phone);
    for (const { screen, picture } of [
      { screen: phone.viewport, picture: { x: 0, y: 40, width: 390, height: 360 } },
      { screen: { width: 760, height: 390 }, picture: { x: 320, y: 40, width: 440, height: 350 } },
    ]) {
      await page.setViewportSize(screen);
      const native = nativePicture(CHESS, { width: 2 * picture.width, height: 2 * picture.height });
      await user.eventually(async () =>
        assert.ok(areAlike(await user.look(page, picture), native)),
      );
      assert.equal(await page.getAttribute("canvas", "width"), String(2 * screen.width));
    }
  });

  test("one finger orbits, and two pinch", async (t) => {
    const page = await visit(t, `run/${TORUS}/#camera.eye=[0,0,8]&camera.target=[0,0,0]`, phone);
    await user.ready(page);
    const session = await page.context().newCDPSession(page);
    /**
     * @param {(step: number) => number[]} fingers How far across each finger is.
     * @returns {Promise<number[]>} Where the gesture leaves the eye.
     */
    const swipe = async (fingers) => {
      const before = (await user.linked(page)).get("camera.eye");
      for (let step = 0; step <= 5; step++) {
        const touchPoints = fingers(step).map((x, id) => ({ x, y: 220, id }));
        const type = step === 0 ? "touchStart" : "touchMove";
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
        await user.nextFrame(page);
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      const { bytes } = await user.downloaded(page, () => page.press("canvas", "Control+s"));
      await user.eventually(async () =>
        assert.notEqual((await user.linked(page)).get("camera.eye"), before),
      );
      return JSON.parse(/^eye = (.*)$/m.exec(bytes.toString())?.[1] ?? "");
    };

    const orbited = await swipe((step) => [120 + 30 * step]);
    assert.ok(orbited[0] < -2 && Math.abs(Math.hypot(...orbited) - 8) < 1e-3, String(orbited));
    const pinched = await swipe((step) => [145 - 10 * step, 245 + 10 * step]);
    assert.ok(Math.abs(Math.hypot(...pinched) - 4) < 0.5, String(pinched));
  });
});

describe("a browser with neither back end", () => {
  const visit = useBrowser(GRAPHICS.none);

  test("is told so", async (t) => {
    const page = await visit(t, `run/${TORUS}/`);
    await page.waitForSelector("text=neither WebGPU nor WebGL2");
  });
});
