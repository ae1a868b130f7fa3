import { Fn, TerraformVariable } from 'cdktf';
import { Network, TalosCluster, TalosImage } from '../../src';
import { line, problemsOf, synth } from './mistakes.support';

function tokensOf(stack) {
  const variable = (name) => new TerraformVariable(stack, name, {});
  return { variable, text: (name) => variable(name).stringValue, number: (name) => variable(name).numberValue };
}

test('tokens pass every check and reach the JSON', () => {
  const names: string[] = [];
  const json = synth((stack) => {
    const { text, number } = tokensOf(stack);
    const props = {
      network: Network.staticIp({
        cidr: '10.0.0.0/24',
        gateway: text('gateway'),
        ipv6Cidr: '2001:db8::/64',
        ipv6Gateway: text('gateway6'),
      }),
      vip: text('vip'),
      endpoint: `https://${text('endpoint')}:6443`,
      controlPlane: { nodes: { ash: { address: text('address'), ipv6Address: text('address6') } } },
      cpuCores: number('cores'),
      cpuType: text('cpu'),
      memoryMiB: number('memory'),
      minMemoryMiB: number('balloon'),
      vlanId: number('vlan'),
      mtu: number('mtu'),
      startupOrder: number('order'),
      bridge: text('bridge'),
      datastore: text('store'),
      description: text('notes'),
      pool: text('pool'),
      labels: { team: text('label') },
      annotations: { note: text('annotation') },
      tags: [text('tag')],
      nameservers: [text('dns')],
      timeServers: [text('ntp')],
      certSans: [text('san')],
      talosEndpoints: [text('talos')],
      registryMirrors: { 'docker.io': { endpoints: [text('mirror')] } },
      image: TalosImage.fromTemplate(stack, 'golden', {
        vmId: number('template'),
        host: 'pve',
        talosVersion: 'v1.13.9',
        installerImage: 'registry.example/talos',
      }),
    };
    names.push(...stack.node.children.filter((each) => each instanceof TerraformVariable).map(({ node }) => node.id));
    return props;
  });

  expect(names.length).toBeGreaterThan(20);
  expect(names.filter((name) => !new RegExp(`var\\.${name}\\b`).test(json))).toEqual([]);
  expect(json).not.toMatch(/TfToken|e\+289/i);
});

const group = (options) => ({ controlPlane: options });
const ash = (options) => group({ nodes: { ash: options } });

test.each<[string, (tokens) => object]>([
  ['clusterName', ({ text }) => ({ clusterName: text('a') })],
  ['talosVersion', ({ text }) => ({ talosVersion: text('a') })],
  ['kubernetesVersion', ({ text }) => ({ kubernetesVersion: text('a') })],
  ['configContract', ({ text }) => ({ configContract: text('a') })],
  ['anchorNode', ({ text }) => ({ anchorNode: text('a') })],
  ['rebootRevision', ({ text }) => ({ rebootRevision: text('a') })],
  ['firmware', ({ text }) => ({ firmware: text('a') })],
  ['tpm', ({ variable }) => ({ tpm: variable('a').booleanValue })],
  ['diskSizeGiB', ({ number }) => ({ diskSizeGiB: number('a') })],
  ['healthTimeoutMinutes', ({ number }) => ({ healthTimeoutMinutes: number('a') })],
  ['hosts', ({ variable }) => ({ hosts: variable('a').listValue })],
  ['hosts[0]', ({ text }) => ({ hosts: [text('a')] })],
  ['tags', ({ text }) => ({ tags: Fn.split(',', text('a')) })],
  ['labels', ({ variable }) => ({ labels: variable('a').value })],
  ['annotations', ({ text }) => ({ annotations: { [text('a')]: 'x' } })],
  ['taints.gpu', ({ text }) => ({ taints: { gpu: `${text('a')}:NoSchedule` } })],
  ['extensions[0]', ({ text }) => ({ extensions: [text('a')] })],
  ['podCidrs[0]', ({ text }) => ({ podCidrs: [text('a')] })],
  ['network.cidr', ({ text }) => ({ network: Network.staticIp({ cidr: text('a') }) })],
  ['imageOptions.factoryUrl', ({ text }) => ({ imageOptions: { factoryUrl: text('a') } })],
  ['imageOptions.kernelArgs[0]', ({ text }) => ({ imageOptions: { kernelArgs: [text('a')] } })],
  ['dataDisks.db.slot', ({ number }) => ({ dataDisks: { db: { slot: number('a'), sizeGiB: 1 } } })],
  ['workers', ({ text }) => ({ workers: { [text('a')]: {} } })],
  ['controlPlane.count', ({ number }) => group({ count: number('a') })],
  ['controlPlane.slots[0]', ({ number }) => group({ slots: [number('a')] })],
  ['controlPlane.nameFormat', ({ text }) => group({ nameFormat: `${text('a')}-%d` })],
  ['controlPlane.firstAddress', ({ text }) => group({ firstAddress: text('a') })],
  ['controlPlane.firstVmId', ({ number }) => group({ firstVmId: number('a') })],
  ['controlPlane.firstMacAddress', ({ text }) => group({ firstMacAddress: text('a') })],
  ['workers.a.maxUnavailable', ({ number }) => ({ workers: { a: { maxUnavailable: number('a') } } })],
  ['controlPlane.nodes.ash.host', ({ text }) => ash({ host: text('a') })],
  ['controlPlane.nodes.ash.hostname', ({ text }) => ash({ hostname: text('a') })],
  ['controlPlane.nodes.ash.vmId', ({ number }) => ash({ vmId: number('a') })],
  ['controlPlane.nodes.ash.rebuildRevision', ({ text }) => ash({ rebuildRevision: text('a') })],
])('%s must be known at synth', (path, props) => {
  expect(problemsOf((stack) => new TalosCluster(stack, 'lab', props(tokensOf(stack))))).toEqual([
    expect.stringMatching(line(`${path}:`, 'write the value itself', 'needs-literal')),
  ]);
});

test('one token cannot be the address of two nodes', () => {
  const build = (stack) => {
    const node = { address: tokensOf(stack).text('a') };
    new TalosCluster(stack, 'lab', { network: Network.dhcpReserved(), ...group({ nodes: { ash: node, elm: node } }) });
  };

  expect(problemsOf(build)).toEqual([expect.stringMatching(line('controlPlane.nodes.elm.address:', '', 'duplicate'))]);
});
