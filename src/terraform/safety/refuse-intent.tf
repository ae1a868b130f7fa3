# Intent: an edit works in place, or the user has asked for a rebuild.

locals {
  rebuild = "edit its rebuildRevision, which deletes the VM with all its disks and the data on them, except kept disks."

  # How the fixed settings differ from their records, in words. A key that a record lacks is newer than the record.
  cluster_edits = {
    for kind, settings in var.fixed_settings : kind => [
      for key, value in settings.cluster : "${key} from ${var.cluster_record[key]} to ${value}"
      if try(var.cluster_record[key] != value, false)
    ]
  }
  cluster_fixed = join(" ", [
    "Cluster ${var.cluster.id} cannot change its %s: that is fixed at creation.",
    "Put the old value back, or make a second cluster and move the workloads.",
  ])

  # The nodes whose recorded ID is now someone else's. Advice to rebuild such a node would delete that VM.
  lost_ids = [
    for name, record in var.records : name
    if try(tonumber(record.vmId) != try(local.vms[name].id, 0) && can(local.listed_by_id[record.vmId].name), false) &&
    !contains(local.untagged_clones, name) && try(record.at, "") != var.plan_time
  ]
  fixed_edits = {
    for kind, settings in var.fixed_settings : kind => [
      for name, edits in {
        for name, wanted in settings.nodes : name => [
          for key, value in wanted : "${key} from ${var.records[name][key]} to ${value}"
          if try(var.records[name][key] != value, false)
        ] if !contains(local.lost_ids, name)
      } : "Node ${name} cannot change its ${join(", nor its ", edits)}: that is fixed at creation." if length(edits) > 0
    ]
  }
  fixed_refusals = {
    for kind, edits in local.fixed_edits : kind => {
      offenders = edits
      message = flatten([
        slice(edits, 0, min(3, length(edits))),
        length(edits) > 3 ? ["${length(edits)} nodes have such an edit."] : [],
        "Put the old value back, or ${local.rebuild}",
      ])
    }
  }

  # These come before all other entries below, so that the edit is refused once, and not for all that follows from it.
  before_addons = {
    "vm-id-taken (recorded)" = {
      class     = "manual"
      always    = true
      offenders = local.lost_ids
      message = [
        for name in local.lost_ids :
        "Another VM has the ID of ${name}. ${format(local.move_node, name, var.records[name].vmId)}"
      ]
    }
    "node-fixed" = {
      class     = "never"
      always    = true
      offenders = local.fixed_refusals.literals.offenders
      message   = local.fixed_refusals.literals.message
    }
    "node-fixed (tokens)" = {
      class     = "never"
      always    = true
      offenders = local.fixed_refusals.tokens.offenders
      message   = local.fixed_refusals.tokens.message
    }
  }

  disk_edits = {
    for name, row in local.edited : name => {
      added   = [for slot, size in row.node.disks : tonumber(slot) if !can(row.vm.disks[slot])]
      removed = [for slot, size in row.vm.disks : tonumber(slot) if !can(row.node.disks[slot])]
      shrinks = anytrue([for slot, size in row.vm.disks : try(row.node.disks[slot], size) < size])
      highest = max(keys(row.vm.disks)...)
      # Proxmox's CSI plugin puts up to 24 volumes at the lowest free slots, and none at 30.
      first_safe = min(30, 24 + length(row.vm.disks))
    } if length(row.vm.disks) > 0
  }
  # By node, the slots of its new disks that the plugin may have used.
  csi_slots = {
    for name, disks in local.disk_edits :
    name => [for slot in disks.added : slot if slot > disks.highest && slot < disks.first_safe]
  }
  migrating = { for name, row in local.edited : name => row if local.hosts[name] != row.vm.host }

  # The VMs that have a new record, and so are replaced, though the program does not ask for another build.
  no_build = substr(sha256(""), 0, 4)
  outdated = [
    for name, row in local.changes : name
    if try(row.renewed && (row.stays || contains(["", var.hardware[name].build], row.vm.build)), false)
  ]
  tidied = [
    for name, row in local.changes : name
    if try(row.renewed && var.hardware[name].build == local.no_build, false) && !contains(local.outdated, name)
  ]

  # The slots of the data disks that this plan deletes, by node. A VM without the tag may have any.
  deleted_disks = {
    for name, row in local.changes : name => (
      row.stays ? try(local.disk_edits[name].removed, []) :
      length(row.vm.disks) == 0 ? ["unknown"] :
      [
        for slot, size in row.vm.disks : slot
        if slot != "0" && !(contains(local.kept_slots[name], slot) && can(var.kept_disks["${name}.${slot}"]))
      ]
    ) if local.live && row.exists && row.action != "create" && !contains(var.cluster.allow_data_loss, name)
  }
  new_groups = [
    for group, actions in { for row in local.changes : row.node.group => row.action... if row.wanted } : group
    if alltrue([for action in actions : action == "create"])
  ]

  intent = {
    "rebuild-unasked" = {
      class     = "never"
      always    = true
      offenders = local.tidied
      message = [
        "Removing the rebuildRevision of %s would delete its VM with all its disks.",
        "Put the value back, and leave it there for as long as the node lives.",
      ]
    }

    # The VM already has the build that the program asks for, so the state is older than the VM, or lacks its record.
    "state-outdated" = {
      class     = "manual"
      always    = true
      offenders = [for name in local.outdated : "${name} (VM ${local.vms[name].id})"]
      message = flatten([
        "The state is older than the VM of %s, and a deploy could wipe that node. Restore the newest state.",
        "If that is lost, bring this one up to date, which touches no VM.",
        "To do so, run: terraform apply",
        [for name in local.outdated : "-target='terraform_data.${var.cluster.root}_nodes[\"${name}\"]'"],
        "-target=terraform_data.${var.cluster.root}_roll",
      ])
    }

    "data-loss" = {
      class  = "never"
      always = true
      offenders = [
        for name, slots in local.deleted_disks : "${name} (slot ${join(", ", slots)})"
        if length(slots) > 0 && !contains(concat(local.tidied, local.outdated), name)
      ]
      message = [
        "This deploy deletes the data disks of %s, with all that is on them.",
        "If you mean that, name each such node in allowDataLoss for this deploy.",
        "A kept disk is only taken from its node, and stays with its holder.",
      ]
    }

    # A plan cannot tell a renamed group from one that goes while another comes.
    "group-renamed" = {
      class  = "order"
      always = true
      offenders = [
        for name, row in local.changes : name
        if local.live && !row.wanted && !row.vm.control_plane && length(local.new_groups) > 0 &&
        !contains(var.cluster.allow_data_loss, name)
      ]
      message = [
        "This deploy deletes %s before the new group ${join(", ", local.new_groups)} has joined.",
        "To rename a group and keep its VMs, keep the nodes' names with nameFormat.",
        "Else add the new group first and remove them in the next deploy, or name each in allowDataLoss.",
      ]
    }

    # The provider matches disks by position, and would attach one volume twice.
    "disk-order" = {
      class  = "never"
      always = true
      offenders = [
        for name, disks in local.disk_edits : name
        if anytrue([for slot in disks.added : slot < disks.highest || length(disks.removed) > 0])
      ]
      message = [
        "The order of the disks of %s is fixed.",
        "Give a new disk a slot above all others, and remove and add disks in separate deploys.",
        "A kept disk that was dropped has its data only at its old slot.",
        "Or ${local.rebuild}",
      ]
    }

    # A new disk takes over the volume that is at its slot, and no plan can see one.
    "disk-slot-taken" = {
      class  = "never"
      always = true
      offenders = [
        for name, disks in local.disk_edits : "${name} (slot ${disks.first_safe} or higher)"
        if anytrue([for slot in local.csi_slots[name] : !can(local.returning_disks["${name}.${slot}"])])
      ]
      message = [
        "A CSI volume may be attached at the slot of a new disk, and would be taken for it.",
        "Give the new disk a higher slot on %s. Or ${local.rebuild}",
      ]
    }

    # Talos finds a volume by the label of its partition, which fills the disk. One with a new name never gets room.
    "disk-renamed" = {
      class  = "never"
      always = true
      offenders = flatten([
        for name, row in local.edited : [
          for pair in setproduct(row.vm.volumes, row.node.volumes) : "${name} (from ${pair[0]} to ${pair[1]})"
          if pair[0] != pair[1] && split("-", pair[0])[0] == split("-", pair[1])[0] &&
          !anytrue([for it in pair : can(regex("^\\d+-$", it))])
        ]
      ])
      message = [
        "A data disk would get another name, and never be mounted again: %s.",
        "Put its key in dataDisks back, or add a disk with the new name and copy the data.",
      ]
    }

    "disk-shrinks" = {
      class     = "never"
      offenders = [for name, disks in local.disk_edits : name if disks.shrinks]
      message = [
        "A disk of %s would shrink, which Proxmox cannot do.",
        "Put the old size back, or ${local.rebuild}",
      ]
    }

    # The provider would leave the old volume at the slot, and show no change.
    "kept-disk-fixed" = {
      class  = "never"
      always = true
      offenders = flatten([
        for name, row in local.edited : [
          for slot, size in row.node.disks : "${name} (slot ${slot})"
          if can(row.vm.disks[slot]) && contains(local.kept_slots[name], slot) != can(var.kept_disks["${name}.${slot}"])
        ]
      ])
      message = [
        "keep is fixed when a disk is made, and this deploy changes it for %s.",
        "Put it back. To move the data, add a disk at another slot and copy it there.",
        "If you did not change it, give the VM back its tag, such as disks.kept-1.2 for slots 1 and 2.",
      ]
    }

    "disk-shrinks (kept)" = {
      class = "never"
      offenders = [
        for key, disk in var.kept_disks : "${disk.node} (slot ${disk.slot})"
        if try(disk.size < local.listed_holders[key].size, false)
      ]
      message = ["The kept disk of %s would shrink, which not even a rebuild can do. Put the old size back."]
    }

    # A kept disk's size is ignored by its position, and would become that of the disk before it.
    "disk-order (kept)" = {
      class  = "never"
      always = true
      offenders = distinct([
        for disk in var.kept_disks : disk.node
        if anytrue([for slot in try(local.disk_edits[disk.node].removed, []) : slot < tonumber(disk.slot)])
      ])
      message = [
        "A disk of %s cannot be removed below one that is kept.",
        "Leave it, or edit the node's rebuildRevision too, which deletes the VM with each disk that is not kept.",
      ]
    }

    # A plan cannot tell whether a storage is shared. A holder that Proxmox has moved shows that the disk is there.
    "kept-disk-host" = {
      class = "manual"
      offenders = [
        for key, holder in local.listed_holders : "${holder.name} (on ${holder.host})"
        if can(var.kept_disks[key]) && try(
          local.hosts[holder.node] != holder.host &&
          (local.changes[holder.node].arrives || can(local.migrating[holder.node])),
          false
        )
      ]
      message = [
        "A node would be put on another host than its kept disk, which %s holds. Keep the node on that host.",
        "Only if the disk's storage is shared, migrate that holder in Proxmox first.",
      ]
    }

    "local-iso" = {
      class     = "never"
      offenders = [for name, row in local.migrating : "${name} (on ${row.vm.host})" if row.vm.local_iso]
      message = [
        "%s cannot migrate while its ISO is on the host's own storage. List that host.",
        "Or first deploy imageOptions with shared storage or the DISK format, and then move the node.",
        "Or ${local.rebuild}",
      ]
    }

    "pci-migration" = {
      class     = "manual"
      offenders = [for name, row in local.migrating : "${name} (on ${row.vm.host})" if row.vm.running && row.node.pci]
      message = [
        "%s cannot migrate while it runs with a PCI or USB device.",
        "List that host, or shut the VM down first, or ${local.rebuild}",
      ]
    }
  }
}
