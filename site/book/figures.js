// In the book, each figure is a link to its sample. This makes a click run the sample in place.
// mdBook loads it as a classic script, so the braces keep its names to itself.
{
  /** In a narrower column there is no room for the panel, and the link is simply followed. */
  const LEAST_WIDTH = 640;

  /** Only one figure runs at a time, since each holds a GPU device. */
  let stopRunning = () => {};

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  /** @param {HTMLAnchorElement} picture */
  const run = (picture) => {
    const frame = make("iframe", { src: picture.href, title: picture.querySelector("img")?.alt });
    const hint = make("span", { textContent: "Drag the picture. Ctrl + wheel or a pinch zooms." });
    const fullPage = make("a", { href: picture.href, textContent: "Full page" });
    const stop = make("button", { textContent: "Stop" });
    const caption = make("figcaption", {});
    const figure = make("figure", { className: "running" });
    caption.append(hint, fullPage, stop);
    figure.append(frame, caption);

    // Whatever the reader has changed goes along.
    fullPage.onpointerdown = fullPage.onfocus = () => {
      fullPage.href = frame.contentWindow?.location.href ?? picture.href;
    };
    stop.onclick = () => {
      stopRunning();
      picture.focus();
    };
    stopRunning();
    stopRunning = () => figure.replaceWith(picture);
    picture.replaceWith(figure);
    figure.scrollIntoView({ block: "nearest" });
  };

  for (const picture of document.querySelectorAll('main a[href^="../run/"]:has(img)')) {
    if (!(picture instanceof HTMLAnchorElement)) continue;
    picture.onclick = (event) => {
      const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
      if (wantsNewTab || (picture.parentElement?.clientWidth ?? 0) < LEAST_WIDTH) return;
      event.preventDefault();
      run(picture);
    };
  }

  const gallery = make("a", { href: "../", textContent: "Samples", className: "gallery" });
  document.querySelector(".right-buttons")?.prepend(gallery);
}
