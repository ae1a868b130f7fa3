// A plain deploy beside the nodes of a cluster that was made elsewhere.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ConfigPatch, Network, NodeRole, Secrets } from '../../../src';
import { generateSecrets } from '../../simulator';
import { crossedTest } from '../../support/crossed';
import { describeOneSetup, expectUntouched, fresh, oneLine, STATIC } from '../../support/day2';

const OLD = ['shed-control-0', 'shed-worker-0', 'shed-worker-1'];
const ENDPOINT = 'https://192.0.2.137:6443';
const oldNodes = {
  'talos-4kd-q7x': { role: NodeRole.CONTROL_PLANE, address: '192.0.2.137' },
  'talos-m2p-9ze': { role: NodeRole.WORKER, address: '192.0.2.104' },
  'talos-t8c-1hw': { role: NodeRole.WORKER, address: '192.0.2.181' },
};

const withIssuer = (issuer) =>
  ConfigPatch.fromObject({
    cluster: { apiServer: { extraArgs: { 'service-account-issuer': issuer, 'api-audiences': issuer } } },
  });

/** The old cluster, and a program for one new control plane. */
async function beside({ addressing, binary }) {
  const cluster = await fresh({ addressing: 'dhcp', binary });
  const { lab } = cluster;
  const talosconfig = await lab.loadForeignCluster(join(__dirname, '../../fixtures/foreign/dhcp-module'));
  const secrets = join(dirname(talosconfig), 'secrets.yaml');
  writeFileSync(secrets, await generateSecrets(`${lab.world.options.seed} shed`));
  const network = addressing === 'static' && Network.staticIp({ cidr: '192.0.2.0/24', gateway: '192.0.2.1' });
  cluster.props = {
    ...{ clusterName: 'shed', talosVersion: 'v1.12.6', kubernetesVersion: '1.35.0', ...(network && { network }) },
    secrets: Secrets.fromFile(secrets),
    adopt: { kubernetesVersion: '1.35.0', oldNodes },
    controlPlane: { count: 1, ...(network && { firstAddress: '192.0.2.31' }), patches: [withIssuer(ENDPOINT)] },
  };
  return cluster;
}

describeOneSetup(STATIC, (setup) => {
  crossedTest('no node joins with another issuer or a second CNI, and the mended program does', async () => {
    const cluster = await beside(setup);
    Object.assign(cluster.lab.world.state, { flannel: false, otherCni: true });

    const stopped = await cluster.attempt({ controlPlane: { patches: [withIssuer('https://other.example')] } });

    expect(stopped).toMatchObject({ failedIn: 'apply', created: [] });
    expect(oneLine(stopped.error)).toContain(`tokens is ${ENDPOINT}, and the new nodes would refuse them`);
    expect(oneLine(stopped.error)).toMatch(/lacks Talos's Flannel.*\[adopt-differs]/);

    const noCni = ConfigPatch.fromObject({ cluster: { network: { cni: { name: 'none' } } } });
    const joined = await cluster.deploy({ controlPlane: { patches: [withIssuer(ENDPOINT), noCni] } });
    expect([joined.created, joined.tokensValid, cluster.lab.world.state.flannel]).toEqual([['shed-cp-1'], true, false]);
  });

  test('a control plane joins a single old one only while that cluster is well, and a destroy backs out', async () => {
    const cluster = await beside(setup);

    await cluster.inject({ kill: ['shed-worker-1'] });
    expect(await cluster.refusal()).toContain('192.0.2.181 is unreachable');
    await cluster.inject({ heal: true });

    const joined = await cluster.deploy();
    expect(joined).toMatchObject({ created: ['shed-cp-1'], etcdMembers: ['shed-cp-1', 'talos-4kd-q7x'] });
    expectUntouched(joined, OLD);

    const left = await cluster.destroy();
    expect(left).toMatchObject({
      ok: true,
      destroyed: ['shed-cp-1'],
      etcdMembers: ['talos-4kd-q7x'],
      quorumLost: false,
    });
    expectUntouched(left, OLD);
  });
});
