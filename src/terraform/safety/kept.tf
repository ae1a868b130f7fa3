# Kept disks. Proxmox deletes a volume with the VM whose ID is in its name, so each kept disk belongs to a stopped VM of
# its own, its holder. A holder has neither the cluster's tag nor the state's, so the inventory takes none for a node.

variable "kept_disks" {
  description = "The kept disks that the program wants, by `<node>.<slot>`."
  type = map(object({
    node  = string
    slot  = string
    size  = number # GiB
    name  = string # of the holder
    vm_id = number
  }))
}

variable "kept_records" {
  # `watched_at` is new whenever the record of `swapped_at` is merely missing.
  description = "By the same key: when the disk was first attached, and when a plan last put another volume in its place."
  type        = map(object({ attached_at = string, swapped_at = string, watched_at = string }))
}

variable "kept_volumes" {
  description = "By the same key, the volume at the node's slot and that of the holder. A new one is unknown."
  type        = map(object({ attached = string, held = string }))
}

variable "volume_node_lists" {
  description = "The API's answer to /api/v1/nodes. It is asked only when a kept disk returns to a VM."
  type        = list(string)
}

locals {
  holder_prefix = "disks.holder.${var.cluster.prefix}."
  holder_tag    = "${local.holder_prefix}${local.state_tag}"

  # A restored backup of a holder has its tags but not its ID, which is derived and so is in the tag too.
  any_holders = merge([
    for vm in local.guests : {
      for it in regexall(" disks\\.of\\.([^. ]+)\\.(\\d+)-(\\d+)\\.${vm.vm_id} ", " ${join(" ", vm.tags)} ") :
      "${it[0]}.${it[1]}" => {
        node  = it[0], slot = it[1], size = tonumber(it[2]), name = vm.name, vm_id = vm.vm_id, host = vm.node_name
        state = regex("state-\\d+", join(" ", [for tag in vm.tags : tag if startswith(tag, local.holder_prefix)]))
      }
    } if anytrue([for tag in vm.tags : startswith(tag, "${local.holder_prefix}state-")])
  ]...)

  # A disk whose state has no node left goes to the next state that declares it, which imports the holder.
  abandoned_holders = {
    for key, holder in local.any_holders : key => holder
    if can(var.kept_disks[key]) && !contains([local.state_tag, local.lost_tag], holder.state) &&
    !contains(flatten(local.guests[*].tags), holder.state)
  }
  listed_holders = merge(local.abandoned_holders, {
    for key, holder in local.any_holders : key => holder if contains([local.state_tag, local.lost_tag], holder.state)
  })
  holder_hosts = { for holder in local.listed_holders : holder.node => holder.host... }

  # A holder stays in this list for as long as Proxmox has it, whatever the program says. So no deploy deletes one.
  holders = {
    for key, holder in merge(
      local.listed_holders,
      { for key, disk in var.kept_disks : key => merge(disk, { host = local.hosts[disk.node] }) },
    ) :
    key => merge(holder, {
      tags = [local.holder_tag, "disks.of.${holder.node}.${holder.slot}-${holder.size}.${holder.vm_id}"]
    })
  }

  # By node, the slots that its VM's tag marks as kept.
  kept_slots = {
    for name, vm in local.vms :
    name => compact(split(".", try(regex(" disks\\.kept-(\\S+)", " ${join(" ", vm.tags)}")[0], "")))
  }
}

# Data: the volume that a node finds at a kept disk's slot is the one that it last wrote to.

locals {
  # The kept disks that the node's present VM has.
  attached_disks = {
    for key, disk in var.kept_disks : key => disk if contains(try(local.kept_slots[disk.node], []), disk.slot)
  }

  # Terraform would make a new holder with an empty disk. A state from before these records has only the tag, and if
  # the node's VM is gone too, not even that.
  lost_holders = {
    for key, disk in var.kept_disks : key => disk
    if !can(local.listed_by_id[disk.vm_id]) && (
      var.kept_records[key].attached_at != var.plan_time || can(local.attached_disks[key]) ||
      local.actions[disk.node] == "recreate"
    ) && !(local.changes[disk.node].arrives && contains(var.cluster.allow_data_loss, disk.node))
  }

  # Proxmox restores a backup into new volumes, which the node owns. The provider plans no change for that. Before a
  # rebuild only the record can see it, which compares by position, so a disk whose position changes looks swapped too.
  moves_position = {
    for key, disk in local.attached_disks : key => (
      length([for slot in keys(local.vms[disk.node].disks) : slot if tonumber(slot) < tonumber(disk.slot)]) !=
      length([for slot in keys(var.nodes[disk.node].disks) : slot if tonumber(slot) < tonumber(disk.slot)])
    )
  }
  copied_disks = [
    for key, disk in local.attached_disks : "${disk.node} (slot ${disk.slot})"
    if !can(local.listed_holders[key]) ? false : (
      local.changes[disk.node].stays
      ? var.kept_volumes[key].attached != var.kept_volumes[key].held
      : var.kept_records[key].swapped_at == var.plan_time && var.kept_records[key].watched_at != var.plan_time &&
      !(local.moves_position[key] && contains(var.cluster.allow_data_loss, disk.node))
    )
  ]

  # A disk that was dropped returns to its old slot, which the CSI plugin may have used since. Kubernetes knows.
  returning_disks = {
    for key, disk in var.kept_disks : key => disk
    if can(local.listed_holders[key]) && contains(try(local.csi_slots[disk.node], []), tonumber(disk.slot))
  }
  must_list_volumes = var.cluster.safety_checks && local.live && length(local.returning_disks) > 0
  without_volumes = [
    for node in flatten([for list in var.volume_node_lists : jsondecode(list).items]) : split(".", node.metadata.name)[0]
    if !anytrue([for volume in try(node.status.volumesAttached, []) : strcontains(volume.name, "proxmox")])
  ]

  kept = {
    "kept-disk-lost" = {
      class     = "manual"
      always    = true
      offenders = [for disk in local.lost_holders : "${disk.node} (slot ${disk.slot}, VM ${disk.vm_id})"]
      message = [
        "The holder of a kept disk is gone, and an empty disk would take its place: %s.",
        "If the volume still exists, bring the holder back as docs/storage.md says.",
        "To start empty, name the node in allowDataLoss, and edit its rebuildRevision if it still has a VM.",
      ]
    }

    "kept-disk-copy" = {
      class     = "manual"
      always    = true
      offenders = local.copied_disks
      message = flatten([
        "The VM of %s has another volume than its holder, as after a restore, and a rebuild would delete it.",
        "Hand that volume to the holder, as docs/storage.md says.",
        !anytrue(values(local.moves_position)) ? [] : [
          "A plan cannot tell while a disk at a lower slot comes or goes.",
          "If a plan without that edit passes, name the node in allowDataLoss.",
        ],
      ])
    }

    "disk-slot-taken (kept)" = {
      class  = "manual"
      always = true
      offenders = [
        for disk in local.returning_disks : "${disk.node} (slot ${disk.slot})"
        if !contains(local.without_volumes, split(".", var.nodes[disk.node].hostname)[0])
      ]
      message = [
        "A CSI volume may be attached where a kept disk returns, and would be taken for it: %s.",
        "Drain the node, and deploy with safety checks. Or ${local.rebuild}",
      ]
    }
  }
}
