import { minorOf } from '../../talos/versions';
import { interpolate } from '../syntax';
import { addressTag, clusterTag, isSameBuild, TAG } from '../tags';
import { Graph } from './context';

/** `nodes` is what the program wants, and `vms` what Proxmox holds while planning. Both are maps by node name. */
export function inventory({ blocks, names, cluster, nodes }: Graph): void {
  const { local } = names;
  const wanted = nodes.map((node, position) => [
    node.name,
    {
      position,
      group: node.group,
      hosts: node.hosts,
      first_host: node.firstHost,
      address_tag: addressTag(node),
      talos: minorOf(node.image.talosVersion.value),
      disks: Object.fromEntries(node.disks.map(({ slot, sizeGiB }) => [slot, sizeGiB])),
      pci: node.pciDevices.length > 0,
      clone_id: node.image.boot.kind === 'template' ? node.vmId.value : undefined,
    },
  ]);
  blocks.local(local('nodes'), Object.fromEntries(wanted));

  const all = `${blocks.add(`data.proxmox_virtual_environment_vms.${names.part('vms')}`, {})}.vms`;
  const tagged = blocks.local(
    local('tagged'),
    interpolate(
      `[for vm in ${all} : vm if contains(vm.tags, "${clusterTag(cluster)}") && !coalesce(vm.template, false)]`,
    ),
  );
  const state = blocks.local(
    local('state_tag'),
    `state-${interpolate(`formatdate("YYYYMMDDhhmmss", ${names.fixed}.input.at)`)}`,
  );
  blocks.local(
    local('holders'),
    interpolate(`{ for vm in ${all} : vm.vm_id => contains(vm.tags, ${state}) ? vm.name : "" }`),
  );
  // A clone gets its tags in a second request. If that fails, a stopped VM with the node's name and ID is left.
  const bare = `vm.status == "stopped" && !anytrue([for tag in vm.tags : startswith(tag, "state-")])`;
  blocks.local(
    local('bare_clones'),
    interpolate(
      `[for vm in ${all} : vm.name if try(${local('nodes')}[vm.name].clone_id == vm.vm_id, false) && ${bare}]`,
    ),
  );

  // A restored backup shares its name with the VM that runs.
  const runningFirst = `flatten([for running in [true, false] : [for vm in ${tagged} : vm if (vm.status == "running") == running]])`;
  const after = (prefix: string) =>
    `[for tag in all[0].tags : trimprefix(tag, "${prefix}") if startswith(tag, "${prefix}")]`;
  const fields = [
    'host = all[0].node_name',
    'running = all[0].status == "running"',
    'tags = all[0].tags',
    `talos = try(tonumber(${after(TAG.talos)}[0]), null)`,
    `kubernetes = try(tonumber(${after(TAG.kubernetes)}[0]), null)`,
    `hardware = try("${TAG.hardware}${interpolate(`split(".", ${after(TAG.hardware)}[0])[0]`)}", "")`,
    `cloud_init_slot = try(split(".", ${after(TAG.hardware)}[0])[1], "")`,
    `disks = try("0-${interpolate(`${after(`${TAG.disks}0-`)}[0]`)}", "")`,
    `backup = try(${after(TAG.backup)}[0], "")`,
    `anchor = try(${after(TAG.anchor)}[0], "")`,
  ];
  const vms = blocks.local(
    local('vms'),
    interpolate(
      `{ for name, all in { for vm in ${runningFirst} : vm.name => vm... } : name => { ${fields.join(', ')} } }`,
    ),
  );

  const kept = blocks.local(
    local('kept'),
    interpolate(`{ for name, vm in ${vms} : name => vm if can(${local('nodes')}[name]) }`),
  );
  blocks.local(
    local('etcd_members'),
    interpolate(`[for name, vm in ${vms} : name if vm.anchor != "" || contains(vm.tags, "${TAG.controlPlane}")]`),
  );

  // A VM with a new `rebuildRevision` is replaced, not restarted.
  const tag = `${local('hardware')}[name]`;
  const sameBuild = `(vm.hardware == "" || ${isSameBuild('vm.hardware', tag)})`;
  // A VM that has no backup tag yet gets it without a restart.
  const differs = `(vm.hardware != ${tag} || !contains(["", ${local('backup')}[name]], vm.backup))`;
  const edited = blocks.local(
    local('hardware_edited'),
    interpolate(`{ for name, vm in ${kept} : name => ${differs} && ${sameBuild} }`),
  );
  const stale = blocks.local(
    local('stale'),
    interpolate(`[for name, vm in ${kept} : name if vm.running && ${edited}[name]]`),
  );
  // Each such edit moves the cloud-init drive, which makes the provider shut the VM down first. See vm/restart.ts.
  const slot = `try(${kept}[name].cloud_init_slot, "")`;
  const moved = `try(${edited}[name], false) ? (${slot} == "sata4" ? "sata5" : "sata4") : ${slot}`;
  blocks.local(local('cloud_init_slots'), interpolate(`{ for name, node in ${local('nodes')} : name => ${moved} }`));
  blocks.local(local('stopped'), interpolate(`[for name, vm in ${kept} : name if !vm.running]`));
  blocks.local(local('resizing'), interpolate(`length(${stale}) > 0`));
}

/** A VM stays where Proxmox has it while that host is listed, so a failover or a new host moves nothing. */
export function placement({ blocks, names: { local } }: Graph): void {
  const found = `try(${local('vms')}[name].host, "")`;
  blocks.local(
    local('hosts'),
    interpolate(
      `{ for name, node in ${local('nodes')} : name => contains(node.hosts, ${found}) ? ${found} : node.first_host }`,
    ),
  );
}
