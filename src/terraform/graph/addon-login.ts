import { isLeased } from '../../spec/types';
import { interpolate } from '../syntax';
import { accessOf } from './api';
import { Graph, TIMESTAMP } from './context';

// Terraform uninstalls an add-on before it changes what that add-on was installed after, but only once the provider is
// configured. If the provider's settings come from a VM that changes too, that is a cycle, and Terraform either fails
// or drops any one edge of it: perhaps the one that lets a control plane leave etcd before its VM is deleted.

/** The admin's credentials, built from the secrets alone. The anchor answers before a new VIP does. */
export function admin({ blocks, names, references }: Graph): void {
  blocks.add(names.admin, {
    cluster_name: interpolate(names.local('name')),
    endpoint: references.anchorApi,
    machine_secrets: interpolate(names.local('secrets')),
  });
}

/**
 * What the Helm provider logs in with. A leased address cannot be had without its VM. There the fetched credentials
 * make Helm wait for every control plane's VM, so that the anchor is back from a restart.
 */
export function addonLogin({ blocks, names, controlPlanes }: Graph): void {
  const source = controlPlanes.some(isLeased) ? names.kubeconfig : names.admin;
  blocks.local(names.local('addon_login'), accessOf(names, source));
}

/** Replaced when an add-on's resource comes or goes. Add-ons depend on it, so the old one stays until they have gone. */
export function addonRecord({ blocks, names, addonResources }: Graph): void {
  blocks.add(names.addons, { ...TIMESTAMP, triggers_replace: [...addonResources].sort() });
  blocks.complete(names.bootstrapped, { depends_on: [names.addons] });
}
