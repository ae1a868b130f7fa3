// Starts the slowest test files first, so that no core idles at the end. Jest knows durations only after a first run.
/* eslint-disable @typescript-eslint/no-require-imports -- Jest loads this as CommonJS */
const { statSync } = require('node:fs');
const { default: Sequencer } = require('@jest/test-sequencer');

/** A file's size says little about the package's tests, which wait for npm and pip. */
const rank = ({ path, context }) =>
  Number(context.config.displayName?.name === 'tools') + Number(/test\/package\/(install|python)/.test(path));

module.exports = class extends Sequencer {
  sort(tests) {
    const known = super.sort(tests);
    if (known.every(({ duration }) => duration !== undefined)) return known;
    return known.sort((a, b) => rank(b) - rank(a) || statSync(b.path).size - statSync(a.path).size);
  }
};
