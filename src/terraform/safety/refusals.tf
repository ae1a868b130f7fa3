# Every reason for which a plan is refused. To find one, search for the code in brackets at the end of its message.
#
# An entry refuses the plan if it has `offenders`, and %s in its message stands for them. Entries marked `always` hold
# with `safetyChecks: false` too.
#
# A `row` is one node in the table `changes`. `row.node` is what the program wants, `row.vm` is what Proxmox has, and
# `row.action` is keep, create, recreate, start, restart, rebuild or remove. `staying` has the rows that keep their VM.
# `live` is false until etcd is bootstrapped, and `finished` lists the goals that earlier deploys reached.

# ---- Identity: a node has at most one VM, and a new node takes nobody's ID or address.

locals {
  own_ids        = local.own_vms[*].vm_id
  address_owners = { for name, node in var.nodes : node.address_tag => name }

  # The provider takes over a VM whose ID it is given, and later deletes it. And once the ID of a deleted VM is reused,
  # the state stands for the new VM, so the advice must begin with making Terraform forget it.
  id_holders = {
    for name, node in var.nodes : name => local.listed_by_id[node.vm_id]
    if can(local.listed_by_id[node.vm_id]) && try(local.vms[name].id, 0) != node.vm_id
  }
  forget_vm = join(" ", [
    "If the state holds the VM of %[1]s, a removal or rebuild would delete that other VM.",
    "So first run: terraform state rm proxmox_virtual_environment_vm.${var.cluster.root}_node_%[1]s.",
    "Then give %[1]s another vmId and a new rebuildRevision.",
  ])
  lost_state = join(" ", [
    "Restore the state, and check the names of the stack and of the cluster's construct.",
    "If the state is lost for good, run talos-proxmox adopt --lost-state, and add the lines that it prints.",
    "See docs/recovery.md.",
  ])

  # These are messages by node. They stop the node's record, and so its VM, even in a plan with -target.
  before_vms = {
    "vm-id-taken" = {
      for name, vm in local.id_holders : name => (
        vm.has_state && var.cluster_record.at == var.plan_time
        ? "VM ID ${vm.vm_id} belongs to ${vm.name}, which another Terraform state made. ${local.lost_state}"
        : contains(local.taken_away, name)
        ? "${vm.name} now belongs to another Terraform state. Use that one, and discard this. See docs/recovery.md."
        : can(local.vms[name])
        ? "VM ID ${vm.vm_id} belongs to ${vm.name}. Give ${name} the vmId ${local.vms[name].id} of its own VM."
        : join(" ", [
          "VM ID ${vm.vm_id} belongs to another VM, ${vm.name}.",
          "If that VM is this node, give it back the name ${var.nodes[name].vm_name} and the tag ${local.state_tag}.",
          format(local.forget_vm, name),
        ])
      )
      if !contains(local.untagged_clones, name) && length(local.cluster_edits.literals) == 0 && !local.adopt_unchecked
    }

    "vm-id-taken (kept disk)" = {
      for name, disks in {
        for key, disk in var.kept_disks : disk.node => disk...
        if can(local.listed_by_id[disk.vm_id]) && !can(local.listed_holders[key])
      } :
      name => join(" ", local.is_new ? ["Another state holds a kept disk of ${name}.", local.lost_state] : [
        "VM ID ${disks[0].vm_id} is for the holder of a kept disk of ${name}, but another VM or state has it.",
        "Restore that state as docs/recovery.md says, or give the disk another slot.",
        "If that VM is this disk's holder, give it the tags",
        "${join(" and ", local.holders["${name}.${disks[0].slot}"].tags)}.",
      ])
    }

    "adopt-fixed" = {
      for name in [local.anchor] : name => local.adopt_fixed if local.adopt_fixed != ""
    }

    # Without the import, the provider would take each VM for one that it has just made.
    "adopt-unchecked" = {
      for name in [local.anchor] : name => join(" ", [
        "This state is not prepared to take over from ${var.adopt.state_tag}. Run talos-proxmox adopt --lost-state,",
        "and add the lines that it prints. For a new cluster, remove adopt. See docs/recovery.md.",
      ]) if local.adopt_unchecked
    }

    "cluster-fixed" = {
      for name in [local.anchor] : name => format(local.cluster_fixed, join(", nor its ", local.cluster_edits.literals))
      if length(local.cluster_edits.literals) > 0 && local.adopt_fixed == ""
    }
    "cluster-fixed (tokens)" = {
      for name in [local.anchor] : name => format(local.cluster_fixed, join(", nor its ", local.cluster_edits.tokens))
      if length(local.cluster_edits.tokens) > 0
    }
  }

  identity = {
    # Only a node that an earlier deploy recorded can have left a clone behind.
    "vm-id-taken" = {
      always    = true
      offenders = [for name in local.untagged_clones : name if try(var.records[name].at, "") == var.plan_time]
      message = [
        "A VM that this cluster did not make has the name and the VM ID of %s.",
        "Give the node another vmId, or delete that VM.",
      ]
    }

    "release-foreign" = {
      offenders = local.foreign_releases
      message = [
        "An add-on would overwrite a Helm release that Terraform did not install: %s.",
        "Give the add-on another releaseName, uninstall that release, or set takeOwnership to replace it.",
      ]
    }

    "release-pending" = {
      offenders = [for it in local.pending_revisions : "\"kubectl delete secret -n ${it.namespace} ${it.name}\""]
      message = [
        "An install or upgrade of an add-on has not ended, and Helm starts no other.",
        "If none is running, remove its record with %s, and deploy again.",
      ]
    }

    "second-copy" = {
      always = true
      offenders = [
        for vm in local.guests : vm.name
        if contains(vm.tags, local.cluster_tag) && !contains(local.own_ids, vm.vm_id)
      ]
      message = [
        "Another Terraform state made VMs for a cluster named ${var.cluster.prefix}: %s.",
        local.lost_state,
        "A second cluster needs another clusterName, and addresses and secrets of its own.",
      ]
    }

    # A deploy would make or start a twin with the same MAC and address.
    "vm-copy" = {
      always = true
      offenders = flatten([
        for name, copies in local.copies : [
          for index, vm in copies : "${name} (VM ${vm.vm_id})"
          if vm.vm_id != try(var.nodes[name].vm_id, copies[0].vm_id) &&
          (index == 0 ? !local.renewed[name] : vm.status == "running")
        ]
      ])
      message = [
        "A copy of a node has another VM ID than the node: %s. Restore a backup under the node's own ID.",
        "If that VM is not to be the node, stop it and remove its tags.",
      ]
    }

    # Without these the checks below would have nothing to compare with.
    "tag-missing" = {
      always = true
      offenders = flatten([
        for name, row in local.changes : [
          row.stays && row.vm.talos == null ? ["${name} (talos-1.${row.node.talos})"] : [],
          row.stays && row.vm.kubernetes == null ? ["${name} (k8s-1.${local.kubernetes_minor})"] : [],
          row.stays && length(row.vm.disks) == 0 ? ["${name} (disks.${local.disk_lists[name]})"] : [],
          row.stays && length(row.vm.disks) > 1 && length(row.vm.volumes) == 0 && contains(local.finished, "format.2")
          ? ["${name} (disks.names.${try(join(".", row.node.volumes), "")})"] : [],
          !row.stays && !row.vm.has_role ? ["${name} (role-worker, role-controlplane or anchor.HOSTNAME)"] : [],
        ] if row.exists && local.live
      ])
      message = [
        "A VM lacks a tag that this plan must compare with: %s. Add it in Proxmox.",
        "If you have edited that setting since the last deploy, write the value from before the edit.",
      ]
    }

    "secrets-replaced" = {
      always    = true
      offenders = var.secrets_made_at == var.plan_time && contains(local.finished, "format.2") ? [var.cluster.id] : []
      message = [
        "This plan gives the running cluster %s new secrets, which would lock Terraform out of it.",
        "Plan without -replace, or restore the state that has talos_machine_secrets.${var.cluster.root}_secrets.",
        "Failing that, see docs/recovery.md.",
      ]
    }

    # Terraform would make the new VM while the old one still answers there, and send that one its config.
    "address-taken" = {
      always = true
      offenders = [
        for name, row in local.changes : name
        if anytrue([for tag in row.vm.tags : try(local.address_owners[tag], name) != name])
      ]
      message = [
        "Another node is to get the address of %s, which still exists.",
        "Remove the old node in one deploy and add the new one in the next, or keep its name.",
        "If that VM is only a copy, remove its tags.",
      ]
    }
    "address-taken (other cluster)" = {
      always = true
      offenders = [
        for vm in local.guests : vm.name
        if vm.status == "running" && !contains(vm.tags, local.cluster_tag) && !contains(local.own_ids, vm.vm_id) &&
        anytrue([for tag in vm.tags : try(!local.inventory[local.address_owners[tag]].exists, false)])
      ]
      message = [
        "A new node is to get the address of %s, which runs in another cluster and would receive its config.",
        "Choose another address. If that cluster is this one under a lost state: ${local.lost_state}",
      ]
    }
  }
  disk_lists = { for name, node in var.nodes : name => join(".", [for slot, size in node.disks : "${slot}-${size}"]) }
}

# ---- Budget: a majority of etcd's members remains, and no group loses more workers than its limit.
# A VM is deleted before any health check can run, so a rebuild must be judged while planning.

locals {
  member_count = length([for row in local.changes : row if row.vm.control_plane]) + length(var.bare_metal)
  changing_members = [
    for name, row in local.changes : name if(row.vm.control_plane || row.node.control_plane) && !row.stays
  ]
  rebuilt = [for name, row in local.changes : name if row.action == "rebuild"]

  rebuilt_workers = { for name in local.rebuilt : var.nodes[name].group => name... if !var.nodes[name].control_plane }
  vanished        = [for name, row in local.changes : name if row.node.control_plane && row.action == "recreate"]
  recover         = "Restore them from a Proxmox backup, or run talos-proxmox etcd restore FILE. See docs/recovery.md."

  budget = {
    "rebuild-control-planes" = {
      offenders = local.drops_member && length(local.changing_members) > 1 ? local.changing_members : []
      message = [
        "This deploy rebuilds a control plane, and changes %s at once, so etcd could lose its quorum.",
        "Rebuild one control plane in a deploy that adds and removes none.",
      ]
    }

    "rebuild-needs-three" = {
      offenders = [for name, row in local.changes : name if row.drops_member && local.member_count < 3]
      message   = ["Rebuilding one of fewer than three control planes loses etcd. Deploy three control planes first."]
    }

    "control-planes-gone" = {
      offenders = [
        for name in var.cluster.control_planes : name
        if local.live && length(var.bare_metal) == 0 && !anytrue([for row in local.staying : row.node.control_plane])
      ]
      message = [
        "No control plane of this cluster would remain, and etcd goes with the last.",
        "Keep one. If their VMs are gone: ${local.recover}",
      ]
    }

    # A new member can join only while a majority of the old ones answers.
    "quorum-lost" = {
      offenders = [
        for name in local.vanished : name if local.member_count > 0 && local.member_count <= length(local.vanished)
      ]
      message = ["etcd has lost its quorum, since the VMs of %s are gone. New ones could not join.", local.recover]
    }

    "rebuild-workers" = {
      offenders = [
        for group, limit in var.cluster.max_unavailable : group
        if local.live && length(try(local.rebuilt_workers[group], [])) > (length(local.rebuilt_workers) > 1 ? 0 : limit)
      ]
      message = [
        "This deploy rebuilds more workers of %s than maxUnavailable allows.",
        "Rebuild fewer in each deploy, and those of one group only.",
      ]
    }

    # A stopped VM that comes earlier in the rollout is started first, so a rollout that failed at a start can go on.
    "resize-beside-stopped" = {
      offenders = [
        for name, row in local.changes : name
        if row.starts && row.node.position > local.first_restart
      ]
      message = [
        "This deploy restarts ${join(", ", local.restarting)} while %s is stopped.",
        "Start it in Proxmox, or deploy without the edit first.",
      ]
    }
  }
  first_restart = min(length(var.nodes), [for name in local.restarting : var.nodes[name].position]...)
}

# ---- Intent: an edit works in place, or the user has asked for a rebuild.

locals {
  rebuild = "edit its rebuildRevision, which deletes the VM with all its disks and the data on them."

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
      always    = true
      offenders = local.lost_ids
      message   = [for name in local.lost_ids : "Another VM has the ID of ${name}. ${format(local.forget_vm, name)}"]
    }
    "node-fixed" = {
      always    = true
      offenders = local.fixed_refusals.literals.offenders
      message   = local.fixed_refusals.literals.message
    }
    "node-fixed (tokens)" = {
      always    = true
      offenders = local.fixed_refusals.tokens.offenders
      message   = local.fixed_refusals.tokens.message
    }
  }

  disk_edits = {
    for name, row in local.staying : name => {
      added   = [for slot, size in row.node.disks : tonumber(slot) if !can(row.vm.disks[slot])]
      removed = [for slot, size in row.vm.disks : tonumber(slot) if !can(row.node.disks[slot])]
      shrinks = anytrue([for slot, size in row.vm.disks : try(row.node.disks[slot], size) < size])
      highest = max(keys(row.vm.disks)...)
      # Proxmox's CSI plugin puts up to 24 volumes at the lowest free slots, and none at 30.
      first_safe = min(30, 24 + length(row.vm.disks))
    } if length(row.vm.disks) > 0
  }
  migrating = { for name, row in local.staying : name => row if local.hosts[name] != row.vm.host }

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
      always    = true
      offenders = local.tidied
      message = [
        "Removing the rebuildRevision of %s would delete its VM with all its disks.",
        "Put the value back, and leave it there for as long as the node lives.",
      ]
    }

    # The VM already has the build that the program asks for, so the state is older than the VM, or lacks its record.
    # The old record is replaced in this plan, so only the user can compare its VM ID.
    "state-outdated" = {
      always    = true
      offenders = [for name in local.outdated : "${name} (VM ${local.vms[name].id})"]
      message = flatten([
        "The state is older than the VM of %s, and a deploy could wipe that node. Restore the newest state.",
        "If that is lost, bring this one up to date as follows, which touches no VM, and make the next deploy with",
        "talos-proxmox deploy, which also judges the nodes that only this state has.",
        "If terraform state show proxmox_virtual_environment_vm.${var.cluster.root}_node_NAME has another ID,",
        "that VM may be someone else's by now, so first take it out with terraform state rm.",
        "Then run: terraform apply",
        [for name in local.outdated : "-target='terraform_data.${var.cluster.root}_nodes[\"${name}\"]'"],
      ])
    }

    "data-loss" = {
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
      always = true
      offenders = [
        for name, disks in local.disk_edits : name
        if anytrue([for slot in disks.added : slot < disks.highest || length(disks.removed) > 0])
      ]
      message = [
        "The order of the disks of %s is fixed.",
        "Give a new disk a slot above all others, and remove and add disks in separate deploys.",
        "Or ${local.rebuild}",
      ]
    }

    # A new disk takes over the volume that is at its slot, and no plan can see one.
    "disk-slot-taken" = {
      always = true
      offenders = [
        for name, disks in local.disk_edits : "${name} (slot ${disks.first_safe} or higher)"
        if anytrue([for slot in disks.added : slot > disks.highest && slot < disks.first_safe])
      ]
      message = [
        "A CSI volume may be attached at the slot of a new disk, and would be taken for it.",
        "Give the new disk a higher slot on %s. Or ${local.rebuild}",
      ]
    }

    # Talos finds a volume by the label of its partition, which fills the disk. One with a new name never gets room.
    "disk-renamed" = {
      always = true
      offenders = flatten([
        for name, row in local.staying : [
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
      offenders = [for name, disks in local.disk_edits : name if disks.shrinks]
      message = [
        "A disk of %s would shrink, which Proxmox cannot do.",
        "Put the old size back, or ${local.rebuild}",
      ]
    }

    # The provider would leave the old volume at the slot, and show no change.
    "kept-disk-fixed" = {
      always = true
      offenders = flatten([
        for name, row in local.staying : [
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
      offenders = [
        for key, disk in var.kept_disks : "${disk.node} (slot ${disk.slot})"
        if try(disk.size < local.listed_holders[key].size, false)
      ]
      message = ["The kept disk of %s would shrink, which not even a rebuild can do. Put the old size back."]
    }

    # A kept disk's size is ignored by its position, and would become that of the disk before it.
    "disk-order (kept)" = {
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
      offenders = [for name, row in local.migrating : "${name} (on ${row.vm.host})" if row.vm.local_iso]
      message = [
        "%s cannot migrate while its ISO is on the host's own storage. List that host.",
        "Or first deploy imageOptions with shared storage or the DISK format, and then move the node.",
        "Or ${local.rebuild}",
      ]
    }

    "pci-migration" = {
      offenders = [for name, row in local.migrating : "${name} (on ${row.vm.host})" if row.vm.running && row.node.pci]
      message = [
        "%s cannot migrate while it runs with a PCI or USB device.",
        "List that host, or shut the VM down first, or ${local.rebuild}",
      ]
    }
  }
}

# ---- Leaving: an etcd member that goes is running, is set to leave, and is not the anchor.

locals {
  # State format 1 has no generations. There, the record of the resets has to do.
  members_will_leave = contains(local.finished, "resets.${local.anchor}") && (
    contains(local.finished, "etcd.${coalesce(local.tagged_generation, "missing")}") ||
    (coalesce(local.tagged_generation, 0) == 0 && !contains(local.finished, "format.2"))
  )
  anchor_vanished = (
    length(local.tagged_anchors) == 0 && length(local.vanished) == 0 && length(local.staying) > 0 &&
    alltrue([for row in local.staying : row.vm.has_role]) &&
    contains(local.finished, "deploy") && !contains(local.finished, "resets.${local.anchor}")
  )
  tagged_anchors = { for name, row in local.changes : name => row if row.vm.anchor_hostname != "" }
  without_vm     = [for name in var.cluster.control_planes : name if !local.changes[name].exists]

  leaving = {
    "dead-member-removed" = {
      offenders = [for name, row in local.changes : name if row.leaves_etcd && !row.vm.running]
      message = [
        "%s is stopped, so it cannot leave etcd. Start it, or ${local.rebuild} Remove it in the next deploy.",
        "If it has left already or never joined, delete its VM in Proxmox.",
      ]
    }

    # Terraform destroys a resource with the settings of the last deploy that reached it.
    "removal-unprepared" = {
      offenders = [
        for name, row in local.changes : name
        if row.leaves_etcd && row.vm.anchor_hostname == "" && row.vm.running && !local.members_will_leave
      ]
      message = [
        "%s might go without leaving etcd, which can cost the quorum.",
        "No deploy with safety checks, this anchor and these control planes has finished.",
        "Deploy without the removal first. If talosctl etcd members does not list a node, delete its VM in Proxmox.",
      ]
    }

    # A member leaves before any VM is made, and etcd lets it go only if most of the others run. A node without a VM
    # may be one of those even if it looks new, as after a rebuild that was interrupted.
    "removal-unprepared (too few stay)" = {
      offenders = [
        for name, row in local.changes : name if row.leaves_etcd && 2 * length(local.without_vm) >= local.wanted_members
      ]
      message = [
        "%s cannot leave etcd while there is no VM for ${join(", ", local.without_vm)}.",
        "Deploy without the removal first.",
      ]
    }

    "anchor-removed" = {
      offenders = [
        for name, row in local.tagged_anchors : name
        if !row.node.control_plane || row.node.hostname != row.vm.anchor_hostname
      ]
      message = [
        "%s is the anchor, which cannot leave etcd.",
        "Set anchorNode to another control plane and deploy; then remove or rename it.",
        "If that VM is only a copy, remove its tags.",
      ]
    }

    "anchor-removed (VM is gone)" = {
      offenders = local.anchor_vanished ? [var.cluster.id] : []
      message = [
        "The anchor of %s has lost its VM and left the program, so it would stay a member of etcd.",
        "Put it back and deploy, which makes it again. Then move anchorNode and deploy, and then remove it.",
      ]
    }

    "anchor-new" = {
      offenders = [
        for name, row in local.tagged_anchors : name if local.live && !local.changes[local.anchor].vm.control_plane
      ]
      message = ["${local.anchor} cannot be the anchor before it has joined. Set anchorNode to %s for this deploy."]
    }
  }
}

# ---- Versions: each moves one step from a version that the cluster has reached.

locals {
  kubernetes_minor = var.cluster.kubernetes_minor
  versioned = {
    for name, row in local.staying : name => row if local.live && row.vm.talos != null && row.vm.kubernetes != null
  }
  kubernetes_minors = distinct([for row in local.versioned : row.vm.kubernetes])
  kubernetes_pending = (
    contains(local.finished, "deploy") && !contains(local.finished, "k8s-1.${local.kubernetes_minor}") &&
    var.kubernetes_reached_at == var.plan_time
  )

  versions = {
    "talos-step" = {
      offenders = [
        for name, row in local.versioned : "${name} from 1.${row.vm.talos} to 1.${row.node.talos}"
        if abs(row.node.talos - row.vm.talos) > 1
      ]
      message = ["Talos moves one minor at a time, and this deploy takes %s. Deploy each minor in between."]
    }

    "addon-step" = {
      offenders = local.skipping_addons
      message = [
        "%s is more than one minor from the version of the last deploy that finished.",
        "Deploy each minor in between.",
      ]
    }

    "kubernetes-step" = {
      offenders = [for minor in local.kubernetes_minors : "1.${minor}" if local.kubernetes_minor > minor + 1]
      message = [
        "Kubernetes moves one minor at a time, and this deploy goes from %s to 1.${local.kubernetes_minor}.",
        "Deploy each minor in between.",
      ]
    }

    # After a failed upgrade Talos would not even be asked, and the next config edit would downgrade the API servers.
    "kubernetes-downgrade" = {
      offenders = [for minor in local.kubernetes_minors : "1.${minor}" if local.kubernetes_minor < minor]
      message = [
        "Kubernetes cannot go back from %s to 1.${local.kubernetes_minor}.",
        "Put that version back, and finish its upgrade if it stopped.",
        "Only if no node has begun it, deploy this edit alone with safetyChecks: false.",
      ]
    }

    "kubernetes-before-talos" = {
      offenders = distinct([
        for row in local.versioned : "1.${row.vm.talos}"
        if local.kubernetes_minor > row.vm.talos + var.cluster.kubernetes_lead
      ])
      message = [
        "Kubernetes is upgraded first, and Talos %s cannot run 1.${local.kubernetes_minor}.",
        "Deploy the newer Talos, then the newer Kubernetes.",
      ]
    }

    "upgrade-unfinished" = {
      offenders = [
        for name, row in local.versioned : name
        if(row.node.talos == row.vm.talos + 1 && !contains(local.finished, "talos-1.${row.vm.talos}")) ||
        (local.kubernetes_minor == row.vm.kubernetes + 1 && !contains(local.finished, "k8s-1.${row.vm.kubernetes}"))
      ]
      message = [
        "The last upgrade did not finish, so %s might skip a minor.",
        "Put the versions of that deploy back and finish it first.",
      ]
    }

    # A new node starts on the new version, and a kubelet may not be newer than the API server. A control plane may
    # still be rebuilt once the upgrade has begun, since it brings its own, and the upgrade may need it to finish.
    "new-node-with-upgrade" = {
      offenders = [
        for name, row in local.changes : name
        if row.arrives && (
          anytrue([for minor in local.kubernetes_minors : minor < local.kubernetes_minor]) ||
          (local.kubernetes_pending && !row.node.control_plane)
        )
      ]
      message = [
        "%s would start on Kubernetes 1.${local.kubernetes_minor} before the cluster runs it.",
        "Upgrade in one deploy, and add or rebuild nodes in another.",
        "If a dead worker holds up the upgrade, take it out of the program until that has finished.",
      ]
    }

    # The provider is not asked to upgrade, so the deploy must not seem to.
    "kubernetes-beyond-provider" = {
      always    = true
      offenders = var.cluster.beyond_provider && local.upgrades_kubernetes ? [var.cluster.kubernetes] : []
      message = [
        "The Talos provider cannot upgrade Kubernetes with these versions of Talos and Kubernetes.",
        "Run \"talosctl upgrade-k8s --to %s\", then deploy again.",
      ]
    }

    # Talos's upgrade goes through every Node object, and nothing deletes that of a removed node.
    "stale-node" = {
      offenders = local.stale_nodes
      message = [
        "Kubernetes cannot be upgraded while it lists %s.",
        "Run \"kubectl delete node ${join(" ", local.stale_nodes)}\", or bring back a machine that still exists.",
        "Then deploy again.",
      ]
    }
  }
  other_nodes = [
    for node in local.kubernetes_nodes : node
    if local.upgrades_kubernetes && !var.cluster.beyond_provider && !node.in_program
  ]
  stale_nodes = [for node in local.other_nodes : node.name if !node.ready]
}

# ---- Pairs of changes that no order makes safe in one deploy.

locals {
  kept_members   = length([for row in local.changes : row if row.node.control_plane && row.exists])
  scales_members = local.adds_members || local.member_count - length(var.bare_metal) > local.kept_members

  pairs = {
    "rebuild-with-resize" = {
      offenders = [for name in local.rebuilt : name if local.any_restart]
      message = [
        "This deploy rebuilds %s and restarts ${join(", ", local.restarting)}, which cannot wait for it.",
        "Deploy the two changes one after the other.",
      ]
    }

    # Control planes leave before the restarts and join after them, so too few may be there in between. And the checks
    # between workers list a new control plane, whose kubelet certificate may wait for an add-on that comes later.
    "resize-with-scaling" = {
      offenders = [
        for name in local.restarting : name
        if(var.nodes[name].control_plane && local.scales_members && local.kept_members + length(var.bare_metal) < 3) ||
        (var.cluster.platform_addons && local.adds_members)
      ]
      message = [
        "This deploy adds or removes control planes, and cannot safely restart %s meanwhile.",
        "Deploy the two changes one after the other.",
      ]
    }

    # Uninstalling an add-on beside a change to a control plane's VM is a cycle, of which Terraform may drop any edge:
    # perhaps the one that lets the member leave etcd first. A plan cannot tell an add-on that goes from one that comes.
    "addons-with-control-planes" = {
      offenders = [
        for name, row in local.changes : name
        if(row.leaves_etcd || row.drops_member) && var.addons_changed_at == var.plan_time
      ]
      message = [
        "This deploy changes the list of add-ons, and cannot safely remove or rebuild %s meanwhile.",
        "Deploy the two changes one after the other.",
      ]
    }

    # Under DHCP Helm's login depends on the control planes' VMs, and those read every node's record. So a worker's new
    # record makes the same cycle.
    "addons-with-rebuild" = {
      offenders = [
        for name, row in local.changes : name
        if var.cluster.leased_api && row.renewed && !row.vm.control_plane && var.addons_changed_at == var.plan_time
      ]
      message = [
        "This deploy changes the list of add-ons, and under DHCP cannot rebuild %s meanwhile.",
        "Deploy the two changes one after the other.",
      ]
    }

    "removal-with-upgrade" = {
      offenders = [for name, row in local.changes : name if !row.wanted && anytrue(local.other_nodes[*].ready)]
      message = [
        "This deploy removes %s, and the upgrade of Kubernetes would fail on its Node.",
        "Upgrade in one deploy, and remove nodes in the next.",
      ]
    }
  }
}
