// These need no Proxmox and no Terraform: what a node is to be is plain data.
import { TerraformStack, Testing } from 'cdktf';
import { Platform } from './platform';

const clusterOf = (redundant: boolean) =>
  new Platform(new TerraformStack(Testing.app(), 'test'), 'Prod', { site: 63, redundant }).cluster;

test('redundant control planes are on three hosts', () => {
  expect(clusterOf(true).controlPlane.nodes.map((node) => node.firstHost)).toEqual(['pve1', 'pve2', 'pve3']);
});

test('workers are large only where it matters', () => {
  expect([true, false].map((redundant) => clusterOf(redundant).findNode('prod-apps-1').cpuCores)).toEqual([8, 2]);
});

test('every node names its environment, and can run a search engine', () => {
  for (const { labels, mergedPatches } of clusterOf(true).nodes) {
    expect(labels).toEqual({ 'example.com/environment': 'prod' });
    expect(mergedPatches).toMatchObject({ machine: { sysctls: { 'vm.max_map_count': '262144' } } });
  }
});
