import { NodeRole } from '../../model/enums';
import { isPlainObject } from '../../util/data';
import { ClusterSpec, NodeSpec } from '../types';

/** What the library's own documents are made from. */
export interface MachineSettings extends Pick<
  NodeSpec,
  'labels' | 'annotations' | 'taints' | 'nameservers' | 'timeServers'
> {
  readonly cluster: ClusterSpec;
  /** A token that stands for all of `labels`, where they depend on a host that only the plan knows. */
  readonly plannedLabels?: unknown;
  readonly role: NodeRole;
  readonly installerImage: string;
  readonly scheduleOnControlPlanes: boolean;
  /** Whether the TPM seals a key only while Secure Boot is on: a boolean, or a token for one or for null. */
  readonly checksSecureBoot?: unknown;
  /** Ranges from which the kubelet, and etcd, may take their address. Empty leaves the choice to Talos. */
  readonly kubeletSubnets: string[];
  readonly etcdSubnets: string[];
  /** None on bare metal. */
  readonly vm?: NodeSpec;
}

/** One Talos config document, or a part of the main one, as plain data. */
export type Document = Record<string, unknown>;

export const document = (kind: string, body: Document): Document => ({ apiVersion: 'v1alpha1', kind, ...body });

/** Leaves an empty list or map out, so that the generated default stays. */
export const unlessEmpty = <T extends object>(value: T): T | undefined =>
  Object.keys(value).length > 0 ? value : undefined;

/** Drops unset fields, and objects that end up empty, since Talos takes some empty objects to turn a feature on. */
export function pruned(fields: Document): Document | undefined {
  const entries = Object.entries(fields).map(
    ([key, value]) => [key, isPlainObject(value) ? pruned(value) : value] as const,
  );
  return unlessEmpty(Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
}

/** Sorted, so that reordering props changes no config. */
export const sortedEntries = <T>(map: Record<string, T>): [string, T][] =>
  Object.entries(map).sort(([a], [b]) => (a < b ? -1 : 1));

export const sorted = <T>(map: Record<string, T>): Record<string, T> => Object.fromEntries(sortedEntries(map));
