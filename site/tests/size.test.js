// What a visitor has to download.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";
import { SAMPLES, SITE } from "./kit/workspace.js";

const MOST_BYTES = 2_500_000;

/**
 * @param {string} folder
 * @returns {Promise<number>} The size of its files with Brotli at its best, the gallery's aside.
 */
async function compressedSize(folder) {
  const names = readdirSync(join(SITE, folder)).filter((name) => name !== "picture.jpg");
  const files = names.map((name) =>
    promisify(brotliCompress)(readFileSync(join(SITE, folder, name))),
  );
  return (await Promise.all(files)).reduce((sum, { length }) => sum + length, 0);
}

describe("a sample's download is at most 2.5 MB with Brotli", { concurrency: true }, () => {
  for (const sample of SAMPLES) {
    test(sample, async (t) => {
      const sizes = await Promise.all([`run/${sample}`, "scripts", "styles"].map(compressedSize));
      const total = sizes.reduce((sum, size) => sum + size);
      t.diagnostic(`${total} bytes`);
      assert.ok(total <= MOST_BYTES, `${total} bytes`);
    });
  }
});
