import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigPatch } from '../../../src/model/config-patch';
import { NodeRole } from '../../../src/model/enums';
import { checkPatches, ParsedPatch } from '../../../src/patches';
import { problemText } from '../../../src/util/problem';
import { scratch as emptyFolder } from '../../support/scratch';

export const { CONTROL_PLANE, WORKER } = NodeRole;

export const doc = (kind, body = {}) => ({ apiVersion: 'v1alpha1', kind, ...body });
export const DELETE = { $patch: 'delete' };

/** Documents like those that the library writes for a node. */
export function library({ role = CONTROL_PLANE, contract = 12, name = 'ash' } = {}) {
  const controlPlane = role === CONTROL_PLANE;
  const ranges = { podSubnets: ['10.244.0.0/16'], serviceSubnets: ['10.96.0.0/12'] };
  const nodeIP = { validSubnets: ['192.0.2.11/32'] };
  const extraArgs = { 'service-account-issuer': 'https://issuer', 'api-audiences': 'https://issuer' };
  const etcd = controlPlane ? { advertisedSubnets: ['192.0.2.11/32'] } : undefined;
  const network = [
    doc('HostnameConfig', { auto: 'off', hostname: name }),
    doc('LinkAliasConfig', { name: 'net0', selector: { match: 'mac(link.permanent_addr) == "02:00:00:00:00:01"' } }),
    doc('DHCPv4Config', { name: 'net0' }),
  ];
  if (contract >= 14) {
    return [
      { cluster: { etcd } },
      ...network,
      doc('UnattendedInstallConfig', {
        installer: { image: 'installer:v1' },
        provisioning: { diskSelector: { match: 'system_disk' } },
      }),
      doc('KubeNodeConfig', { nodeIP }),
      doc('KubeNetworkConfig', ranges),
      ...(controlPlane ? [doc('KubeAPIServerConfig', { extraArgs })] : []),
    ];
  }
  const machine = { install: { image: 'installer:v1' }, kubelet: { nodeIP } };
  const cluster = { network: ranges, etcd, apiServer: controlPlane ? { extraArgs } : undefined };
  if (contract >= 12) return [{ machine, cluster }, ...network];
  return [{ machine: { ...machine, network: { hostname: name } }, cluster }];
}

/** A string is YAML text; anything else but a patch is an object. */
export const patchOf = (given) =>
  given instanceof ConfigPatch
    ? given
    : typeof given === 'string'
      ? ConfigPatch.fromYaml(given)
      : ConfigPatch.fromObject(given);

export const parsed = (given) => ParsedPatch.of(patchOf(given));

export const target = (
  patches,
  { role = CONTROL_PLANE, contract = 12, minor = 13, name = 'ash', own = undefined } = {},
) => ({
  name,
  role,
  contract,
  kubernetesVersion: '1.34.1',
  talosVersion: `v1.${Math.max(minor, contract)}.0`,
  patches: patches.map((patch, i) => ({ path: `patches.${i}`, value: parsed(patch) })),
  libraryDocuments: () => own ?? library({ role, contract, name }),
});

export const problems = (patches, node = {}) => checkPatches([target(patches, node)], { finished: true });

/** Codes, with `?` after that of a warning. */
export const codes = (patches, node = {}) =>
  problems(patches, node).map(({ code, warning }) => code + (warning ? '?' : ''));

export const message = (patches, node = {}) => problems(patches, node).map(problemText).join('\n');

/** A folder for the tests of one file, and a way to put a patch there. */
export function scratch() {
  const folder = emptyFolder();
  let count = 0;
  const write = (content, name = `${count++}.yaml`) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  return { folder, write };
}
