// Every sample, on both back ends, against its native self.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { PNG } from "pngjs";
import { GRAPHICS, useBrowser } from "./kit/browser.js";
import { areAlike } from "./kit/pictures.js";
import * as user from "./kit/sample.js";
import { nativePicture, runNative, SAMPLES, scratch } from "./kit/workspace.js";

const HILLS = scratch("hills.png");
runNative("fogline", "generate", "-o", HILLS, "--size", "65", "--seed", "7");

/** @type {Map<string, PNG>} The back ends are held to the same pictures, so each is drawn once. */
const drawn = new Map();

/**
 * @param {string} sample
 * @param {string[]} flags
 * @returns {PNG}
 */
function expected(sample, ...flags) {
  const key = [sample, ...flags].join(" ");
  const picture = drawn.get(key) ?? nativePicture(sample, user.PICTURE, ...flags);
  drawn.set(key, picture);
  return picture;
}

for (const backend of /** @type {const} */ (["WebGPU", "WebGL2"])) {
  describe(backend, () => {
    const visit = useBrowser(GRAPHICS[backend]);

    for (const sample of SAMPLES) {
      test(sample, async (t) => {
        const settings = runNative(sample, "--list-settings");
        // A window on a software adapter starts at low quality, and a screenshot must be told to.
        const usual = /^quality = /m.test(settings) ? ["--set", "quality=low"] : [];
        const first = expected(sample, ...usual);
        const page = await visit(t, `run/${sample}/`);
        await user.ready(page);
        assert.equal(await user.text(page, "#backend"), backend);

        await t.test("matches its native picture", async (t) => {
          t.diagnostic(await user.shows(page, first));
          assert.equal(await user.text(page, "#problems"), "");
        });

        await t.test("downloads that picture", async () => {
          const { bytes } = await user.downloaded(page, () => page.press("canvas", "F12"));
          assert.ok(areAlike(PNG.sync.read(bytes), first));
        });

        await t.test("answers a slider, and puts it in the address", async () => {
          const before = await user.look(page, user.PICTURE);
          await user.moveSlider(page);
          await user.eventually(async () => {
            assert.notEqual((await user.linked(page)).size, 0);
            assert.ok(!(await user.look(page, user.PICTURE)).data.equals(before.data));
          });
        });

        await t.test("follows a link", async (t) => {
          const [preset] = runNative(sample, "--list-presets").split(" ");
          const link = new URLSearchParams({
            preset,
            view: "normals",
            "camera.fov_y_degrees": "50",
          });
          const linkedView = expected(sample, ...usual, ...user.flagsOf(link));
          assert.ok(!areAlike(linkedView, first));
          await Promise.all([
            page.waitForEvent("load"),
            page.evaluate(`location.hash = "${link}"`),
          ]);
          await user.ready(page);
          t.diagnostic(await user.shows(page, linkedView));
        });

        await t.test("opens dropped settings and files", async (t) => {
          const path = scratch("settings.toml");
          writeFileSync(path, runNative(sample, ...usual, "--print-settings"));
          await user.drop(page, path);
          await user.shows(page, first);
          if (!settings.includes("It takes a path")) return;

          const opened = expected(sample, HILLS, ...usual);
          assert.ok(!areAlike(opened, first));
          await user.drop(page, HILLS);
          t.diagnostic(await user.shows(page, opened));
          assert.doesNotMatch(String(await user.linked(page)), /hills/);
        });
      });
    }
  });
}
