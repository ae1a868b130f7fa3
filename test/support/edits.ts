// Edits of a cluster's props that the day-2 tests and the live run both make. It needs no Jest.
import { ConfigPatch } from '../../src';
import { Mapping } from '../../src/util/data';

const isPlain = (value: unknown): value is Mapping => value?.constructor === Object;

/** Objects merge, and `undefined` removes a key. */
export function edited(props: Mapping, edit: Mapping): Mapping {
  const result = { ...props };
  for (const [key, value] of Object.entries(edit)) {
    const old = props[key];
    if (value === undefined) delete result[key];
    else result[key] = isPlain(value) && isPlain(old) ? edited(old, value) : value;
  }
  return result;
}

/** What a cluster starts with, so that there is something to upgrade to. */
export const OLD_VERSIONS = { talosVersion: 'v1.13.5', kubernetesVersion: '1.35.0' };
export const NEW_TALOS = { talosVersion: 'v1.13.9' };
export const NEW_TALOS_MINOR = { talosVersion: 'v1.14.0' };
export const NEW_KUBERNETES = { kubernetesVersion: '1.36.3' };
/** Up to Talos 1.13 a node reboots for this. */
export const REBOOTING_EDIT = { patches: [ConfigPatch.fromObject({ machine: { env: { A: '1' } } })] };
export const REBUILT = { rebuildRevision: '1' };

/** An edit of the control plane in one slot. */
export const cp = (slot: number, options: Mapping): Mapping => ({ controlPlane: { overrides: { [slot]: options } } });

/** An edit of the worker group `apps`. */
export const apps = (options: Mapping): Mapping => ({ workers: { apps: options } });
