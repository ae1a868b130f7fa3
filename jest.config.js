// eslint-disable-next-line @typescript-eslint/no-require-imports -- Jest loads this as CommonJS
const { availableParallelism } = require('node:os');

const shared = {
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  moduleNameMapper: { '^cdktf-talos-proxmox$': '<rootDir>/src' },
  modulePathIgnorePatterns: ['<rootDir>/(lib|dist|\\.tools)/'],
  testMatch: ['<rootDir>/test/**/*.test.ts'],
};

const QUICK = '(unit|synth|cli)/(?!.*\\.tools\\.test\\.ts$)';

module.exports = {
  projects: [
    {
      ...shared,
      displayName: 'quick',
      testPathIgnorePatterns: [`<rootDir>/test/(?!${QUICK})`],
      setupFiles: ['<rootDir>/test/support/no-tools.ts'],
    },
    {
      ...shared,
      displayName: 'tools',
      testPathIgnorePatterns: [`<rootDir>/test/${QUICK}`],
      globalSetup: '<rootDir>/scripts/tools.mjs',
    },
  ],
  testSequencer: '<rootDir>/scripts/test-order.js',
  // A worker often waits: for the next second before a plan, for npm, or for another worker's build.
  maxWorkers: availableParallelism() + 1,
  // A deploy test runs Terraform many times over; this only stops one that hangs.
  testTimeout: 900_000,
};
