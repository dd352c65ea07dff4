// Runs the Khronos validator on each file named, and fails on any error or warning.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

for (const path of process.argv.slice(2)) {
  validateBytes(new Uint8Array(readFileSync(path))).then(({ issues }) => {
    console.log(`${path}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    if (issues.numErrors + issues.numWarnings > 0) {
      console.log(issues.messages.slice(0, 10));
      process.exitCode = 1;
    }
  });
}
