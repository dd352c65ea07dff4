// The input that winit does not bring, and the sharing of the rest between sample and browser.

import { hold } from "./files.js";
import { canvas, isEmbedded } from "./page.js";

/** Keys that would scroll the page or move the focus, and the one that takes a screenshot. */
const PLAIN_KEYS = /^(Arrow.*|Page.*|Home|End|Tab|F12| )$/;
/** The sample's shortcuts with Ctrl or Command. All others stay the browser's. */
const COMMAND_KEYS = /^[aeosz]$/;

/** @type {string[]} */
const dropped = [];
/** @type {string[]} */
const pasted = [];

/** @returns {string | undefined} The name of the next file that has been dropped. */
export function takeDropped() {
  return dropped.shift();
}

/** @returns {string | undefined} The next text that has been pasted. */
export function takePasted() {
  return pasted.shift();
}

/**
 * Calls `wake` whenever there is something to take.
 * @param {() => void} wake
 */
export function onInput(wake) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    dropped.push(...(await Promise.all([...(event.dataTransfer?.files ?? [])].map(hold))));
    wake();
  });
  addEventListener("paste", (event) => {
    pasted.push(event.clipboardData?.getData("text") ?? "");
    wake();
  });
}

/** Decides which events are the sample's alone, and which the browser's. */
export function shareEvents() {
  canvas().addEventListener("contextmenu", (event) => event.preventDefault());
  shareKeys();
  shareWheel();
}

function shareKeys() {
  let previousKey = "";
  canvas().addEventListener("keydown", (event) => {
    // Tab goes round the panel for ever, so Escape and then Tab is the way out.
    const isLeaving = event.key === "Tab" && previousKey === "Escape";
    const keys = event.ctrlKey || event.metaKey ? COMMAND_KEYS : PLAIN_KEYS;
    if (keys.test(event.key) && !event.altKey && !isLeaving) event.preventDefault();
    if (event.key !== "Shift") previousKey = event.key;
  });
}

/** In a figure, the wheel scrolls the book unless Ctrl is held, as a touchpad's pinch also says. */
function shareWheel() {
  /** @param {WheelEvent} event */
  const share = (event) => {
    if (isEmbedded() && !event.ctrlKey && !event.metaKey) event.stopPropagation();
    else event.preventDefault();
  };
  addEventListener("wheel", share, { capture: true, passive: false });
}
