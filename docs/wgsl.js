// mdBook's highlighter does not know WGSL, and Rust is near enough.
for (const block of document.querySelectorAll("code.language-wgsl")) {
  block.innerHTML = hljs.highlight("rust", block.textContent, true).value;
}
