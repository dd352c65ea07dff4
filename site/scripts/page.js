// The page around a sample: its address, and its messages. Text only ever goes in as text.

/** Browsers ration changes of address, and a drag would make one in every frame. */
const SETTLING_MS = 250;

/** @type {string | undefined} The link that the address is about to be given. */
let comingLink;
let hasFailed = false;

/**
 * The element that matches `selector`.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * `fetch`, for which a missing file is a failure too.
 * @param {URL | string} url
 * @returns {Promise<Response>}
 */
export async function fetchFromSite(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

/** @returns {HTMLCanvasElement} What the sample draws on. */
export function canvas() {
  return find("canvas", HTMLCanvasElement);
}

/** @returns {boolean} Whether this page is a figure inside another. */
export function isEmbedded() {
  return window.parent !== window;
}

/** @returns {string} The settings in the address. After `#`, they are never sent to the server. */
export function link() {
  return location.hash.slice(1);
}

/** @returns {string} The address of the view as it is at this moment. */
export function address() {
  const url = new URL(location.href);
  url.hash = comingLink ?? link();
  return url.href;
}

/**
 * Puts settings in the address, with no new entry in the history.
 * @param {string} settings
 */
export function showLink(settings) {
  if (comingLink === undefined) {
    if (settings === link()) return;
    setTimeout(() => {
      if (comingLink !== link()) history.replaceState(null, "", address());
      comingLink = undefined;
    }, SETTLING_MS);
  }
  comingLink = settings;
}

/**
 * Repeats what the panel shows, since a screen reader cannot see into a canvas.
 * @param {string} backend
 * @param {boolean} isBusy
 * @param {string} problems
 */
export function showState(backend, isBusy, problems) {
  if (hasFailed) return;
  const state = isBusy ? "busy" : "ready";
  if (document.body.dataset.state !== state) document.body.dataset.state = state;
  say("#backend", backend);
  say("#problems", problems);
}

/**
 * Covers the sample, which cannot go on. Only the first cause is of any use.
 * @param {string} message
 */
export function showFailure(message) {
  if (hasFailed) return;
  say("#cause", message.charAt(0).toUpperCase() + message.slice(1));
  stop("failed");
}

/** Says that this browser has neither WebGPU nor WebGL2. */
export function showNoGraphics() {
  stop("unsupported");
}

/**
 * Puts `text` on the clipboard or, where the browser forbids that, offers it for copying.
 * @param {string} text
 * @returns {Promise<void>}
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt("Copy this:", text);
  }
}

/** @param {string} state */
function stop(state) {
  hasFailed = true;
  document.body.dataset.state = state;
}

/**
 * @param {string} selector
 * @param {string} text
 */
function say(selector, text) {
  const element = find(selector, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}
