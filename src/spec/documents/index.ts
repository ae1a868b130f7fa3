import { NodeRole } from '../../model/enums';
import { contractHas } from '../../talos/versions';
import { familyOf, hostRange } from '../../util/ip';
import { BareMetalSpec, Blueprint } from '../blueprint';
import { lastOf, mergedOf } from '../layers';
import { ImageSpec, NodeSpec } from '../types';
import { Document, document, MachineSettings, pruned, unlessEmpty } from './document';
import { kubernetesDocuments, kubernetesFields } from './kubernetes';
import { mirrorDocuments, mirrorFields } from './mirrors';
import { addressPins, networkDocuments, networkFields } from './network';
import { diskSelector, installDisk, volumeDocuments } from './storage';

/** The library's own patches, in the shapes of the cluster's config contract. */
function libraryDocuments(settings: MachineSettings): Document[] {
  const { cluster, role, vm, installerImage: image } = settings;
  const { certSans = [], talosEndpoints = [], registryMirrors = {} } = cluster.options;
  const hasNetworkDocuments = contractHas(cluster.contract, 'networkDocuments');
  const hasKubernetesDocuments = contractHas(cluster.contract, 'kubernetesDocuments');
  const kubernetes = hasKubernetesDocuments ? undefined : kubernetesFields(settings);
  const main = pruned({
    machine: {
      certSANs: unlessEmpty([...new Set([...certSans, ...talosEndpoints.map(withoutPort)])]),
      install: hasKubernetesDocuments ? undefined : { disk: vm && installDisk(vm), image },
      ...kubernetes?.machine,
      ...(!hasNetworkDocuments && { ...networkFields(settings), ...mirrorFields(registryMirrors) }),
    },
    cluster: {
      ...kubernetes?.cluster,
      etcd: { advertisedSubnets: role === NodeRole.CONTROL_PLANE ? unlessEmpty(settings.etcdSubnets) : undefined },
    },
  });
  const install = document('UnattendedInstallConfig', {
    installer: { image },
    // A patch without a selector erases the generated one, so bare metal repeats Talos's default.
    provisioning: { diskSelector: vm ? diskSelector(0) : { match: 'disk.dev_path == "/dev/sda"' } },
  });
  return [
    ...(main ? [main] : []),
    ...(hasNetworkDocuments ? [...networkDocuments(settings), ...mirrorDocuments(registryMirrors)] : []),
    ...(hasKubernetesDocuments ? [install, ...kubernetesDocuments(settings)] : []),
    ...(vm ? volumeDocuments(vm, settings.checksSecureBoot) : []),
  ];
}

const withoutPort = (endpoint: string): string =>
  /^\[(.*)\](:\d+)?$/.exec(endpoint)?.[1] ?? /^([^:]*):\d+$/.exec(endpoint)?.[1] ?? endpoint;

/** Values that a node's own spec lacks: Terraform computes them, or they depend on the other nodes. */
export interface NodeFacts extends Pick<MachineSettings, 'checksSecureBoot' | 'plannedLabels'> {
  readonly address: string;
  readonly installerImage: string;
  readonly scheduleOnControlPlanes: boolean;
}

export function nodeDocuments({ cluster }: Blueprint, vm: NodeSpec, image: ImageSpec, facts: NodeFacts): Document[] {
  const { role, labels, annotations, taints, nameservers, timeServers } = vm;
  const pins = addressPins(cluster, vm, image, facts.address);
  return libraryDocuments({
    cluster,
    vm,
    role,
    labels,
    annotations,
    taints,
    nameservers,
    timeServers,
    ...pins,
    ...facts,
  });
}

export function bareMetalDocuments(
  { cluster }: Blueprint,
  { role, layers, address }: BareMetalSpec,
  facts: Omit<NodeFacts, 'address'>,
): Document[] {
  const pin = address ? [hostRange(address, familyOf(address))] : [];
  return libraryDocuments({
    cluster,
    role,
    labels: mergedOf(layers, 'labels'),
    annotations: mergedOf(layers, 'annotations'),
    taints: mergedOf(layers, 'taints'),
    nameservers: lastOf(layers, 'nameservers') ?? [],
    timeServers: lastOf(layers, 'timeServers') ?? [],
    kubeletSubnets: cluster.serviceCidrs.length === 1 ? pin : [],
    etcdSubnets: pin,
    ...facts,
  });
}
