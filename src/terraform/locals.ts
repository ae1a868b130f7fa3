import { LOCALS, VARIABLES } from '../../.gen/safety';
import { Names } from '../contract/addresses';

/** The variables of src/terraform/safety. */
export type SafetyVariable = (typeof VARIABLES)[number];

/** References to the variables and locals of src/terraform/safety, by their names there. */
export type Safety = Readonly<Record<SafetyVariable | keyof typeof LOCALS, string>>;

export const safetyOf = ({ part }: Names): Safety =>
  Object.fromEntries([...VARIABLES, ...Object.keys(LOCALS)].map((name) => [name, `local.${part(name)}`])) as Safety;

/** References to the locals that TypeScript defines. They are in no state, so their names are free to change. */
export function localsOf({ part }: Names) {
  const local = (name: string) => `local.${part(name)}`;
  return {
    /** The cluster's name in Talos and Kubernetes. */
    name: local('name'),
    /** The URL of the Kubernetes API in the machine configs, and the token that the user gave for it. */
    endpoint: local('endpoint'),
    givenEndpoint: local('given_endpoint'),
    /** The VIP, or an empty string. */
    vip: local('vip'),
    /** Talos's machine secrets, and the admin's login to the Talos API. */
    secrets: local('secrets'),
    client: local('client'),
    /** Addresses by node name. */
    controlPlanes: local('control_planes'),
    workers: local('workers'),
    anchorAddress: local('anchor_address'),
    /** The addresses of all etcd members, and of those that exist before this deploy. */
    members: local('members'),
    existingMembers: local('existing_members'),
    /** `vip` or `anchor`: where Terraform reaches the Kubernetes API. Then both URLs, and the chosen one. */
    apiVia: local('api_via'),
    apiUrls: local('api_urls'),
    apiUrl: local('api_url'),
    /** That URL with the admin's certificates, for Terraform's own reads and for Helm. */
    apiLogin: local('api'),
    addonLogin: local('addon_login'),
    kubeconfig: local('kubeconfig'),
    /** The ID of each image file by image and host, and of the one that each node boots. */
    files: local('files'),
    bootFiles: local('boot_files'),
    /** A hash of each node's `rebuildRevision`. */
    revisions: local('revisions'),
    /** By control plane, the URL of its own API server. */
    apiServers: local('api_servers'),
    /** Whether this deploy changes a control plane's config or Talos version. */
    controlPlanesEdited: local('control_planes_edited'),
    /** By node, the record of its last config edit, and the request that shows whether it came back from it. */
    editRecords: local('edit_records'),
    editProbes: local('edit_probes'),
  };
}

export type Locals = ReturnType<typeof localsOf>;
