import { join } from 'node:path';
import { App, TerraformStack } from 'cdktf';
import { Network, TalosCluster } from '../../src';
import { scratch } from './command.support';

export const STATIC = {
  network: Network.staticIp({ cidr: '192.0.2.0/24', gateway: '192.0.2.1' }),
  controlPlane: { count: 3, firstAddress: '192.0.2.11', firstVmId: 201 },
};

/** A project's folder after `cdktf synth`. Each stack is the props of a cluster `lab`, or a function that fills it. */
export function project(stacks, output = 'cdktf.out'): string {
  const folder = scratch();
  const app = new App({ outdir: join(folder, output), stackTraces: false });
  for (const [name, content] of Object.entries(stacks)) {
    const stack = new TerraformStack(app, name);
    if (typeof content === 'function') content(stack);
    else new TalosCluster(stack, 'lab', content);
  }
  app.synth();
  return folder;
}
