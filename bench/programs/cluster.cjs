// The cluster that every row measures: the README's first app, at any size.
/* eslint-disable @typescript-eslint/no-require-imports */
const { join } = require('node:path');

const LIBRARY = join(__dirname, '../../lib/src');
const CONTROL_PLANES = 3;

/** @param {{ nodes: number, maxUnavailable?: number, dhcp?: boolean, talosVersion?: string, patch?: string, props?: object }} shape */
function addCluster(stack, shape) {
  const { nodes, maxUnavailable = 1, dhcp = false, talosVersion = 'v1.13.9', patch = '', props } = shape;
  const { ConfigPatch, Network, TalosCluster } = require(LIBRARY);
  const from = (firstAddress) => (dhcp ? {} : { firstAddress });
  return new TalosCluster(stack, 'lab', {
    talosVersion,
    kubernetesVersion: '1.36.3',
    hosts: ['pve1', 'pve2', 'pve3'],
    network: dhcp ? Network.dhcp() : Network.staticIp({ cidr: '198.18.0.0/16', gateway: '198.18.0.1' }),
    patches: patch ? [ConfigPatch.fromYaml(patch)] : undefined,
    // Each node takes a /24, so the default range holds 256.
    podCidrs: nodes > 256 ? ['10.128.0.0/12'] : undefined,
    vip: '198.18.0.10',
    controlPlane: { count: CONTROL_PLANES, ...from('198.18.0.11') },
    workers: { apps: { count: nodes - CONTROL_PLANES, maxUnavailable, ...from('198.18.1.1') } },
    ...props,
  });
}

module.exports = { addCluster, CONTROL_PLANES, LIBRARY };
