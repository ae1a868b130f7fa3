# etcd does not go back. Each Talos brings its own, and once all members have run a newer one, an older one cannot start.

variable "etcd_minors" {
  description = "The minor of etcd by that of Talos."
  type        = map(number)
}

variable "pinned_etcd" {
  description = "By control plane whose patches choose etcd's image, its minor, or null if the image does not tell."
  type        = map(number)
}

variable "versioned_node_lists" {
  description = "The API's answer to /api/v1/nodes. It is asked only before etcd would go back, and for `unrecorded_members`."
  type        = list(string)
}

locals {
  member_rows = { for name, row in local.changes : name => row if row.vm.control_plane }
  pinned_vms  = [for name, row in local.member_rows : name if can(regex(" etcd\\.pinned", " ${join(" ", row.vm.tags)}"))]
  oldest_tagged_etcd = try(min([
    for row in local.member_rows :
    try(tonumber(regex(" etcd\\.pinned-(\\d+)", " ${join(" ", row.vm.tags)}")[0]), var.etcd_minors[row.vm.talos], 0)
  ]...), 0)

  # The oldest etcd that each control plane runs from this deploy on. The provider upgrades a node before it sends the
  # config, so it has that of its Talos unless it is pinned both before and after. Release 0.1.0 wrote no tag for a pin.
  next_etcd = {
    for name in var.cluster.control_planes : name => min(
      contains(local.finished, "members") ? coalesce(try(var.pinned_etcd[name], null), local.oldest_tagged_etcd) : local.oldest_tagged_etcd,
      contains(keys(var.pinned_etcd), name) && (local.changes[name].arrives || contains(local.pinned_vms, name))
      ? local.oldest_tagged_etcd : var.etcd_minors[var.nodes[name].talos],
    )
  }
  older_etcd         = { for name, minor in local.next_etcd : name => minor if local.live && minor < local.oldest_tagged_etcd }
  must_list_versions = var.cluster.safety_checks && length(local.older_etcd) + length(local.unrecorded_members) > 0

  # Tags are written before an upgrade. If it stopped, a member may still run the old Talos, and the way back is open.
  running_talos = {
    for node in flatten([for list in var.versioned_node_lists : jsondecode(list).items]) :
    split(".", node.metadata.name)[0] => try(regex("v1\\.(\\d+)", node.status.nodeInfo.osImage)[0], "")...
  }
  running_etcd = [
    for name, row in local.member_rows :
    try(var.etcd_minors[local.running_talos[split(".", row.node.hostname)[0]][0]], local.oldest_tagged_etcd)
    if !contains(local.pinned_vms, name)
  ]

  etcd = {
    "etcd-downgrade" = {
      class     = "never"
      offenders = [for name, minor in local.older_etcd : name if !anytrue([for it in local.running_etcd : it <= minor])]
      message = [
        "This deploy would give %s an etcd that cannot open the data of etcd 3.${local.oldest_tagged_etcd}.",
        "Keep the control planes on their version. Or first deploy a patch that sets cluster.etcd.image to the image",
        "that they run, and keep that patch until their Talos brings that etcd again.",
      ]
    }
  }
}
