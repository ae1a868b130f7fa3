// Synthesizes a cluster that reads one file. Arguments: the output folder, the number of nodes, the kind of file, its
// path, and the words with which it must be refused, if it must.
/* eslint-disable @typescript-eslint/no-require-imports */
const assert = require('node:assert/strict');
const { App, TerraformStack } = require('cdktf');
const { addCluster, LIBRARY } = require('./cluster.cjs');
const { report } = require('./report.cjs');

const { ConfigPatch, HelmChart, Manifests } = require(LIBRARY);
const [outdir, nodes, kind, file, refusal] = process.argv.slice(2);

const chart = { repository: 'https://charts.example.com', version: '1.0.0' };
const USE = {
  patch: (cluster) => cluster.addPatch(ConfigPatch.fromFile(file)),
  manifest: (cluster) => cluster.addAddon(new Manifests('app', { files: [file] })),
  values: (cluster) => cluster.addAddon(new HelmChart('app', { ...chart, valuesFiles: [file] })),
};

function synth() {
  const app = new App({ outdir });
  USE[kind](addCluster(new TerraformStack(app, 'bench'), { nodes: Number(nodes) }));
  app.synth();
}

report(refusal ? () => assert.throws(synth, new RegExp(refusal)) : synth);
