// What a stack of the library tells about its nodes, and about the site that it expects.
import { isRecord, Values } from '../plugin/values';
import { GroupOf } from './figures';
import { LabOptions } from './types';
import { Config } from './workspace';

interface WantedNode {
  vmId: number;
  group: string;
  macAddress: string;
  address?: string;
}

function nodesOf(config: Config | undefined): WantedNode[] {
  const comment = config?.['//'];
  const clusters = isRecord(comment) && isRecord(comment.metadata) ? comment.metadata.talosProxmox : undefined;
  return Object.values((clusters ?? {}) as Record<string, { nodes: WantedNode[] }>).flatMap(({ nodes }) => nodes);
}

/** The `leases` of a DHCP server that has a reservation for each address that the stack states. */
export const reservationsOf = (config: Config): Record<string, string> =>
  Object.fromEntries(nodesOf(config).flatMap(({ macAddress, address }) => (address ? [[macAddress, address]] : [])));

/** Names each node's group as the first of these configurations that has it does. */
export function groupsOf(...configs: (Config | undefined)[]): GroupOf | undefined {
  const nodes = configs.flatMap(nodesOf);
  return nodes.length ? ({ vmId, name }) => nodes.find((node) => node.vmId === vmId)?.group ?? name : undefined;
}

/**
 * The options of a lab that has what a stack expects: reservations, uploaded files, templates, and a value for each
 * required variable. Files and templates are taken to hold the image of the stack's first node.
 */
export function siteFor(config: Config): Pick<LabOptions, 'leases' | 'files' | 'templates' | 'env'> {
  const { resource = {}, variable = {} } = config as {
    resource?: Record<string, Record<string, Values> | undefined>;
    variable?: Record<string, Values>;
  };
  const installerImage = String(Object.values(resource.talos_machine ?? {})[0]?.image);
  const vms = Object.values(resource.proxmox_virtual_environment_vm ?? {});
  const clones = vms.map(({ clone }) => clone).filter(isRecord);
  const files = JSON.stringify(config).match(/(?<=")[\w-]+:(iso|import)\/[\w.-]+(?=\\?")/g) ?? [];
  const required = Object.keys(variable).filter((name) => variable[name]?.default === undefined);
  return {
    // A reservation for a static node would hide the loss of its cloud-init drive.
    leases: vms.some(({ initialization }) => JSON.stringify(initialization ?? '').includes('gateway'))
      ? {}
      : reservationsOf(config),
    files: Object.fromEntries(files.map((id) => [id, installerImage])),
    templates: clones.map((clone) => ({ vmId: Number(clone.vm_id), host: String(clone.node_name), installerImage })),
    env: Object.fromEntries(required.map((name) => [`TF_VAR_${name}`, 'simulated'])),
  };
}
