// Prints how long a fresh process takes to load cdktf, and with `library` also the package.
/* eslint-disable @typescript-eslint/no-require-imports */
const { LIBRARY } = require('./cluster.cjs');
const { report } = require('./report.cjs');

report(() => {
  require('cdktf');
  if (process.argv[2] === 'library') require(LIBRARY);
});
