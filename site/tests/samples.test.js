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

/**
 * What makes a running sample comparable with a screenshot, for those that have these settings:
 * time stands still in a screenshot, and only a window lowers its quality on a software GPU.
 * And a slider is found by its filled part, which at 0 it does not have.
 */
const STEADY = { moving: "false", quality: "low", triangle: "3" };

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
        const steady = Object.entries(STEADY).filter(([key]) => settings.includes(`\n${key} = `));
        const usual = user.flagsOf(new URLSearchParams(steady));
        const first = expected(sample, ...usual);
        const page = await visit(t, `run/${sample}/#${new URLSearchParams(steady)}`);
        await user.ready(page);
        assert.equal(await user.text(page, "#backend"), backend);

        await t.test("matches its native picture", async (t) => {
          t.diagnostic(await user.shows(page, first));
          assert.equal(await user.text(page, "#problems"), "");
        });

        await t.test("answers a slider, and puts it in the address", async () => {
          const before = String(await user.linked(page));
          for (const slider of await user.sliders(page)) {
            await user.drag(page, slider, [slider[0] + 5, slider[1]]);
            await user.ready(page);
            if (!areAlike(await user.look(page, user.PICTURE), first)) {
              return user.eventually(async () =>
                assert.notEqual(`${await user.linked(page)}`, before),
              );
            }
          }
          assert.fail("no slider changed the picture");
        });

        await t.test("follows a link", async (t) => {
          const [preset] = runNative(sample, "--list-presets").split(" ");
          const link = new URLSearchParams([["preset", preset], ["view", "normals"], ...steady]);
          const linkedView = expected(sample, ...user.flagsOf(link));
          assert.ok(!areAlike(linkedView, first));
          await Promise.all([
            page.waitForEvent("load"),
            page.evaluate(`location.hash = "${link}"`),
          ]);
          await user.ready(page);
          t.diagnostic(await user.shows(page, linkedView));
        });

        await t.test("opens dropped settings, and a dropped picture if it takes one", async (t) => {
          const path = scratch("settings.toml");
          writeFileSync(path, runNative(sample, ...usual, "--print-settings"));
          await user.drop(page, path);
          await user.shows(page, first);
          if (!settings.includes("It takes a path")) return;

          const opened = expected(sample, HILLS, ...usual);
          assert.ok(!areAlike(opened, first));
          await user.drop(page, HILLS);
          t.diagnostic(await user.shows(page, opened));
        });
      });
    }

    test("a click explains its pixel", async (t) => {
      const page = await visit(t, "run/lit-torus/");
      await user.ready(page);
      const explained = expected("lit-torus", "--set", "probe.pixel=[240,380]");
      assert.ok(!areAlike(explained, expected("lit-torus")));
      await page.mouse.click(user.PICTURE.x + 240, user.PICTURE.y + 380);
      await page.mouse.move(0, 0);
      await user.shows(page, explained);
    });

    test("two settings can be compared", async (t) => {
      const link = new URLSearchParams({ "compare.changes": '["view=uv"]' });
      const page = await visit(t, `run/lit-torus/#${link}`);
      await user.shows(page, expected("lit-torus", ...user.flagsOf(link)));
    });

    test("a screenshot downloads, and is what the page shows", async (t) => {
      const page = await visit(t, "run/shared-geometry/#moving=false");
      await user.ready(page);
      const { name, bytes } = await user.downloaded(page, () => page.press("canvas", "F12"));
      assert.equal(name, "shared-geometry.png");
      await user.shows(page, PNG.sync.read(bytes));
    });
  });
}
