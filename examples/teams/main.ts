// Three environments from one construct. Each has a stack for its cluster, and one for what runs on it.
import { App, Aspects, TerraformStack } from 'cdktf';
import { TalosNode } from 'cdktf-talos-proxmox';
import { Platform } from './platform';
import { Workloads } from './workloads';

const ENVIRONMENTS = {
  dev: { site: 61 },
  staging: { site: 62, redundant: true },
  prod: { site: 63, redundant: true, deletionProtection: true },
};

const app = new App();

for (const [name, props] of Object.entries(ENVIRONMENTS)) {
  const stack = new TerraformStack(app, name);
  const { cluster } = new Platform(stack, name, props);
  Aspects.of(stack).add({
    visit(construct) {
      if (construct instanceof TalosNode) construct.vm.addOverride('tags', ['team-platform']);
    },
  });
  new Workloads(app, `${name}-workloads`, cluster);
}

app.synth();
