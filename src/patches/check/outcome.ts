import { NodeRole } from '../../model/enums';
import { KUBERNETES_COMPONENTS, LINK_KINDS } from '../../talos/successors';
import { at, isFalse, isSet, isTrue, itemsOf, Mapping, nameOf } from '../../util/data';
import { isUnknown } from '../../util/tokens';
import { blame, blameDelete, Blamed, documentsOf, Merged, reach } from '../blame';
import { Vm } from '../disk-selector';
import { keyText, MAIN } from '../finding';
import { Config, mainOf } from '../merge';
import { checkDisks } from './disks';
import { checkErased } from './erased';

// Configs that Talos accepts, and with which a node does not come up or cannot be reached. A later patch can mend each
// of these, so they are judged at synth, when all patches are there.

/** What these checks know of a machine beside its config. */
export interface Machine {
  readonly name: string;
  /** None on bare metal. */
  readonly vm?: Vm;
  readonly kubernetesVersion: string;
  /** Whether an add-on approves the kubelets' certificates before the health checks run. */
  readonly hasApprover?: boolean;
}

type Check = (merged: Merged, machine: Machine) => Iterable<Blamed>;

/** A link document turns Talos's default DHCP off. That harms only bare metal: VMs get an explicit DHCPv4Config. */
const defaultDhcp: Check = (merged) => {
  const { config } = merged;
  const kinds = [...LINK_KINDS, 'DHCPv6Config'].filter((kind) => config.get(kind)?.size);
  if (!kinds[0] || merged.own.get('LinkAliasConfig')?.size || config.get('DHCPv4Config')?.size) return [];
  if (isSet(at(mainOf(config), 'machine.network.interfaces'))) return [];
  // An address on a dummy link or a tunnel does not reach the node.
  const wired = kinds.filter((kind) => /^(Link|Bond|Bridge|VLAN)Config$/.test(kind));
  const links = wired.flatMap((kind) => documentsOf(merged, kind));
  if (links.some(({ addresses }) => isUnknown(addresses) || itemsOf(addresses).length > 0)) return [];
  const reason = `${kinds[0]} turns default DHCP off on every link, and no patch gives the machine an IPv4 address`;
  return blame(merged, kinds[0], '', { code: 'patch-stops-dhcp', reason, fix: 'add a DHCPv4Config, or an address' });
};

/** The provider states each component's version in its image, which goes with a deleted document or field. */
const kubernetesImages: Check = (merged, { kubernetesVersion }) =>
  KUBERNETES_COMPONENTS.flatMap(({ kind, field, image, disabledBy }) => {
    const imageIn = (config: Config) => at(config.get(kind)?.get('') ?? at(mainOf(config), field), 'image');
    const [document] = documentsOf(merged, kind);
    const settings = document ?? reach(mainOf(merged.config), field);
    const isOff = document ? isFalse(document.enabled) : disabledBy && isTrue(at(mainOf(merged.config), disabledBy));
    if (!imageIn(merged.generated) || reach(settings, 'image') || isOff) return [];
    const place = `${document ? kind : field}.image`;
    const effect = document ? 'Talos refuses the config' : "it runs Talos's default version, not kubernetesVersion";
    const finding = {
      code: 'patch-drops-version',
      reason: `deletes the image of ${image.replace(/.*\//, '')}, so ${effect}`,
      fix: `set ${place} to ${image}:v${kubernetesVersion}, and raise it with kubernetesVersion`,
    } as const;
    const [ofField] = blameDelete(merged, MAIN, `${field}.image`, finding);
    return ofField ?? blameDelete(merged, kind, 'image', finding);
  });

const NEEDED_PORTS = [
  { port: 50000, api: 'Talos', roles: [NodeRole.CONTROL_PLANE, NodeRole.WORKER] },
  { port: 6443, api: 'Kubernetes', roles: [NodeRole.CONTROL_PLANE] },
];

function opens(rule: Mapping, port: number): boolean {
  const [protocol, ports] = ['protocol', 'ports'].map((key) => reach(rule, `portSelector.${key}`));
  const holds = (range: unknown) => {
    const [first = NaN, last = first] = nameOf(range).split('-').map(Number);
    return isUnknown(range) || (first <= port && port <= last);
  };
  return (isUnknown(protocol) || /^tcp$/i.test(nameOf(protocol))) && [ports].flat().some(holds);
}

/** Talos reads a later `accept` as unset, so only a delete undoes this. */
const blocks = (ingress: unknown): boolean => /^block$/i.test(nameOf(ingress));

const firewall: Check = (merged, { name }) => {
  const kind = 'NetworkDefaultActionConfig';
  if (!blocks(documentsOf(merged, kind)[0]?.ingress)) return [];
  const rules = documentsOf(merged, 'NetworkRuleConfig');
  const stated = merged.patches.flatMap(({ value }) => value.changesTo('NetworkRuleConfig'));
  return NEEDED_PORTS.flatMap(({ port, api, roles }) => {
    if (!roles.includes(merged.role) || rules.some((rule) => opens(rule, port))) return [];
    const reason = `blocks TCP port ${port} on ${name}, which locks Terraform out of the ${api} API`;
    const undone = stated.find(
      ({ name, body }) => body && opens(body, port) && rules.some((each) => each.name === name),
    );
    const fix = undone
      ? `repeat the port in the last NetworkRuleConfig ${keyText(undone.name)}, whose ports replace the earlier ones`
      : `add a NetworkRuleConfig that opens port ${port} to the nodes and to where Terraform runs`;
    return blame(merged, kind, 'ingress', { code: 'patch-locks-out', reason, fix }, { counts: blocks });
  });
};

const ROTATION = [
  [MAIN, 'machine.kubelet.extraArgs.rotate-server-certificates'],
  [MAIN, 'machine.kubelet.extraConfig.serverTLSBootstrap'],
  ['KubeletConfig', 'extraArgs.rotate-server-certificates'],
  ['KubeletConfig', 'config.serverTLSBootstrap'],
] as const;

/** Only a warning, since an approver may come from elsewhere. */
const certificateApprover: Check = (merged, { hasApprover }) =>
  ROTATION.flatMap(([kind, path]) => {
    if (hasApprover || String(at(documentsOf(merged, kind)[0], path)) !== 'true') return [];
    return blame(merged, kind, path, {
      code: 'patch-needs-approver',
      reason: 'makes kubelets ask for certificates, and health checks fail until something approves them',
      fix: 'add MetricsServer, or an approver in the PLATFORM stage',
      warning: true,
    });
  });

const disks: Check = (merged, { vm }) => checkDisks(merged, vm);

const CHECKS: Check[] = [defaultDhcp, checkErased, disks, kubernetesImages, firewall, certificateApprover];

export const checkOutcome: Check = (merged, machine) => CHECKS.flatMap((check) => [...check(merged, machine)]);
