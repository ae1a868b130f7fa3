// Every Terraform address of a cluster. Those of resources are in users' state: never change one.

/** Terraform names cannot start with a digit. */
export const rootName = (clusterId: string): string => (/^\d/.test(clusterId) ? `_${clusterId}` : clusterId);

/** The name without its type. */
export const logicalId = (address: string): string => address.slice(address.lastIndexOf('.') + 1);

/** Stands between the cluster's ID and the add-on's in the name of each resource of an add-on. */
export const ADDON_INFIX = '_addon_';
/** The context key under which an add-on's scope passes its stage to all that is made in it. */
export const STAGE_CONTEXT = 'talos-proxmox:stage';

/** The ID of the cluster that a resource of this name would belong to. No ID has an underscore. */
export const clusterIdOf = (name: string): string | undefined => /^_?([a-z0-9-]+)_/.exec(name)?.[1];

function nodeNames(name: string) {
  return {
    vm: `proxmox_virtual_environment_vm.${name}`,
    machine: `talos_machine.${name}`,
    firstConfig: `talos_machine_configuration_apply.${name}`,
    services: `talos_machine_configuration_apply.${name}_services`,
    servicesCheck: `ephemeral.talos_cluster_health.${name}_services`,
    creationRecord: `terraform_data.${name}_born`,
    diskAttached: (slot: number) => `terraform_data.${name}_disk_${slot}`,
    diskSwapped: (slot: number) => `terraform_data.${name}_disk_${slot}_swapped`,
    diskWatched: (slot: number) => `terraform_data.${name}_disk_${slot}_watched`,
    devicesChanged: `terraform_data.${name}_devices_changed`,
    devicesEdited: `terraform_data.${name}_devices_edited`,
    lease: `terraform_data.${name}_lease`,
    config: `data.talos_machine_configuration.${name}`,
    check: `ephemeral.talos_cluster_health.${name}`,
    settings: `terraform_data.${name}_settings`,
    pauseLogin: `ephemeral.talos_client_configuration.${name}_pause`,
    pause: `ephemeral.talos_cluster_health.${name}_pause`,
    restarted: `data.http.${name}_back_after_edit`,
    resizeCheck: `data.talos_cluster_health.${name}_resize`,
    resizeProbe: `data.http.${name}_resize`,
    /** What was true when the VM was made. */
    atCreation: `local.${name}`,
    byHost: `local.${name}_by_host`,
    devices: `local.${name}_devices`,
    hardware: `local.${name}_hardware`,
    heldTags: `local.${name}_held_tags`,
  };
}

export type NodeNames = ReturnType<typeof nodeNames>;

export function clusterNames(clusterId: string) {
  const root = rootName(clusterId);
  return {
    /** `<id>_<part>`, without a type. */
    part: (part: string) => `${root}_${part}`,
    node: (name: string) => nodeNames(`${root}_node_${name}`),
    addon: (id: string) => `${root}${ADDON_INFIX}${id}`,
    bareMetalConfig: (id: string) => `data.talos_machine_configuration.${root}_config_${id}`,
    image: (key: string) => ({
      schematic: `talos_image_factory_schematic.${root}_${key}`,
      serial: `random_id.${root}_${key}`,
      download: (host: string) => `proxmox_download_file.${root}_${key}_on_${host.replaceAll('.', '-')}`,
    }),
    suffix: `random_id.${root}_suffix`,
    secrets: `talos_machine_secrets.${root}_secrets`,
    secretsRecord: `terraform_data.${root}_secrets`,
    fixed: `terraform_data.${root}_fixed`,
    adoption: `terraform_data.${root}_adoption`,
    origin: `terraform_data.${root}_origin`,
    releases: `terraform_data.${root}_releases`,
    claimed: `terraform_data.${root}_claimed`,
    claimedAsked: `terraform_data.${root}_claimed_asked`,
    claimedChange: `terraform_data.${root}_claimed_change`,
    records: `terraform_data.${root}_nodes`,
    /** One node's instance of `records`. */
    record: (name: string) => `terraform_data.${root}_nodes["${name}"]`,
    vmIds: `terraform_data.${root}_vm_ids`,
    vmIdsAsked: `terraform_data.${root}_vm_ids_asked`,
    vmIdSets: `terraform_data.${root}_vm_id_sets`,
    vmIdSetsAsked: `terraform_data.${root}_vm_id_sets_asked`,
    vmIdChange: `terraform_data.${root}_vm_id_change`,
    /** The VMs that own kept disks, by `<node>.<slot>`. */
    holders: `proxmox_virtual_environment_vm.${root}_holders`,
    restore: `terraform_data.${root}_restore`,
    roll: `terraform_data.${root}_roll`,
    bootstrap: `talos_machine_bootstrap.${root}_bootstrap`,
    bootstrapTime: `terraform_data.${root}_bootstrap`,
    kubeconfig: `talos_cluster_kubeconfig.${root}_kubeconfig`,
    oldKubeconfig: `talos_cluster_kubeconfig.${root}_old_kubeconfig`,
    admin: `ephemeral.talos_cluster_kubeconfig.${root}_admin`,
    checkBeforeKubernetes: `ephemeral.talos_cluster_health.${root}_before_kubernetes`,
    checkBeforeWorkers: `ephemeral.talos_cluster_health.${root}_before_workers`,
    checkAfterRollout: `ephemeral.talos_cluster_health.${root}_after_roll`,
    addons: `terraform_data.${root}_addons`,
    services: `terraform_data.${root}_services`,
    clients: `terraform_data.${root}_clients`,
    beforeDeletion: `local.${root}_before_deletion`,
    kubernetes: `talos_cluster.${root}_kubernetes`,
    kubernetesVersion: `terraform_data.${root}_kubernetes_version`,
    settled: `terraform_data.${root}_settled`,
    edited: `terraform_data.${root}_edited`,
    rebooted: `terraform_data.${root}_rebooted`,
    loginRecord: `terraform_data.${root}_login`,
    hardwareWanted: `terraform_data.${root}_hardware_wanted`,
    hardwareChanged: `terraform_data.${root}_hardware_changed`,
    hardwareEdited: `terraform_data.${root}_hardware_edited`,
    bootSettings: `terraform_data.${root}_boot_settings`,
    booted: `terraform_data.${root}_booted`,
    finished: `terraform_data.${root}_finished`,
    presence: `null_resource.${root}_must_be_destroyed_first`,
    minors: `terraform_data.${root}_minors`,
    protection: `null_resource.${root}_protection`,
    bootstrapped: `null_resource.${root}_bootstrapped`,
    platform: `null_resource.${root}_platform`,
    workload: `null_resource.${root}_workload`,
    ready: `null_resource.${root}_ready`,
    /** By node, the config that it was last sent. Only a stack with a hold declares this variable. */
    sentConfigs: `${root}_sent_configs`,
    talosconfig: `data.talos_client_configuration.${root}_talosconfig`,
  };
}

export type Names = ReturnType<typeof clusterNames>;

/** The addresses of a `TalosTemplate`. No cluster has them, since none has a part that starts with `template`. */
export function templateNames(id: string) {
  const root = `${rootName(id)}_template`;
  return {
    factory: root,
    schematic: `talos_image_factory_schematic.${root}`,
    download: `proxmox_download_file.${root}`,
    record: `terraform_data.${root}`,
    idRecord: `terraform_data.${root}_id`,
    build: `terraform_data.${root}_build`,
    vms: `data.proxmox_virtual_environment_vms.${root}`,
    vm: `proxmox_virtual_environment_vm.${root}`,
    destroyCheck: `local.${root}_must_spare_other_vms`,
  };
}
