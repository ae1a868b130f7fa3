// Constructs and synthesizes one cluster. Arguments: the output folder, and the number of nodes.
/* eslint-disable @typescript-eslint/no-require-imports */
const { App, TerraformStack } = require('cdktf');
const { addCluster, LIBRARY } = require('./cluster.cjs');
const { report } = require('./report.cjs');

require(LIBRARY);
const [outdir, nodes] = process.argv.slice(2);

report(() => {
  const app = new App({ outdir });
  addCluster(new TerraformStack(app, 'bench'), { nodes: Number(nodes) });
  app.synth();
});
