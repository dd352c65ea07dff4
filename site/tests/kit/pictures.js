// How far apart two pictures are.

import assert from "node:assert/strict";

/** @typedef {import("pngjs").PNG} PNG */

// Chromium's software GPU is SwiftShader and the native one is Mesa's llvmpipe. They place
// multisamples, snap vertices and filter textures differently, so single pixels disagree at every
// edge. What must agree is the mean colour of each small square.
const SQUARE = 4;
/** Out of 255. */
const CHANNEL_TOLERANCE = 8;
/** The share of squares that may be further out than that. */
const SQUARE_TOLERANCE = 0.02;

/**
 * @param {PNG} a
 * @param {PNG} b
 * @returns {number} The share of squares in which some channel differs by more than the tolerance.
 */
export function shareDiffering(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let [differing, squares] = [0, 0];
  for (let top = 0; top + SQUARE <= a.height; top += SQUARE) {
    for (let left = 0; left + SQUARE <= a.width; left += SQUARE) {
      const gaps = [0, 1, 2].map((c) => Math.abs(mean(a, left, top, c) - mean(b, left, top, c)));
      differing += Number(Math.max(...gaps) > CHANNEL_TOLERANCE);
      squares += 1;
    }
  }
  return differing / squares;
}

/**
 * @param {PNG} a
 * @param {PNG} b
 * @returns {boolean}
 */
export function areAlike(a, b) {
  return shareDiffering(a, b) <= SQUARE_TOLERANCE;
}

/**
 * @param {PNG} picture
 * @param {number} left
 * @param {number} top
 * @param {number} channel
 * @returns {number}
 */
function mean({ data, width }, left, top, channel) {
  let sum = 0;
  for (let y = top; y < top + SQUARE; y++) {
    for (let x = left; x < left + SQUARE; x++) sum += data[4 * (y * width + x) + channel];
  }
  return sum / SQUARE ** 2;
}
