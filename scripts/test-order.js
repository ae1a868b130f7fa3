// Starts the slowest test files first, so that no core idles at the end. Jest knows durations only after a first run.
/* eslint-disable @typescript-eslint/no-require-imports -- Jest loads this as CommonJS */
const { statSync } = require('node:fs');
const { default: Sequencer } = require('@jest/test-sequencer');

const SLOW_PROJECTS = ['deploy', 'package'];

const isSlow = (test) => Number(SLOW_PROJECTS.includes(test.context.config.displayName?.name));

module.exports = class extends Sequencer {
  sort(tests) {
    const known = super.sort(tests);
    if (known.every(({ duration }) => duration !== undefined)) return known;
    return known.sort((a, b) => isSlow(b) - isSlow(a) || statSync(b.path).size - statSync(a.path).size);
  }
};
