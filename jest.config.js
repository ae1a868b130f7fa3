const shared = {
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  moduleNameMapper: { '^cdktf-talos-proxmox$': '<rootDir>/src' },
  modulePathIgnorePatterns: ['<rootDir>/(lib|dist|\\.tools)/'],
};

const project = (name) => ({ ...shared, displayName: name, testMatch: [`<rootDir>/test/${name}/**/*.test.ts`] });

module.exports = {
  projects: ['unit', 'synth', 'cli', 'simulator', 'contract', 'deploy', 'package'].map(project),
  globalSetup: '<rootDir>/scripts/tools.mjs',
  testSequencer: '<rootDir>/scripts/test-order.js',
  // Jest would leave one core idle.
  maxWorkers: '100%',
  // A deploy test runs Terraform many times over; this only stops one that hangs.
  testTimeout: 900_000,
};
