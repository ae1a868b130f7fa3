import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { App, TerraformStack } from 'cdktf';
import * as library from '../../../src';
import { edited } from '../../support/edits';

/** Runs the main.ts in a folder as far as the cluster, and gives its ID and its props. */
export function programIn(folder) {
  const inFolder = (type) => ({ fromFile: (path) => type.fromFile(resolve(folder, path)) });
  let found;
  const names = {
    ...library,
    ConfigPatch: inFolder(library.ConfigPatch),
    Secrets: inFolder(library.Secrets),
    App: class {
      public synth() {}
    },
    TerraformStack: class {},
    TalosCluster: function (_, id, props) {
      found = { id, props };
    },
  };
  const code = readFileSync(join(folder, 'main.ts'), 'utf8').replace(/^import .*$/gm, '');
  new Function(...Object.keys(names), code)(...Object.values(names));
  return found;
}

/** The cdk.tf.json of that program after some edits of its props, and the warnings of its synth. */
export function synthOf({ id, props }, edit = {}) {
  const stack = new TerraformStack(new App({ stackTraces: false }), 'talos');
  new library.TalosCluster(stack, id, edited(props, edit));
  stack.runAllValidations();
  const notes = stack.node.findAll().flatMap(({ node }) => node.metadata);
  const warnings = notes.filter(({ type }) => type.endsWith('warn')).map(({ data }) => data);
  return { json: JSON.parse(JSON.stringify(stack.toTerraform())), warnings };
}
