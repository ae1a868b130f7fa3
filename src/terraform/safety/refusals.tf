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
  # The provider takes over a VM whose ID it is given, and later deletes it.
  taken_ids = {
    for vm in var.listed_vms : tostring(vm.vm_id) => contains(vm.tags, local.state_tag) ? vm.name : ""
  }
  address_owners = { for name, node in var.nodes : node.address_tag => name }

  # These are messages by node. They stop the node's record, and so its VM, even in a plan with -target.
  before_vms = {
    "vm-id-taken" = {
      for name, node in var.nodes : name => join(" ", [
        "VM ID ${node.vm_id} belongs to another VM, or to this cluster under another state.",
        "Give ${name} another vmId, or restore the state.",
        "If that VM is this node, give it back the name ${name} and the tag ${local.state_tag}.",
      ])
      if try(local.taken_ids[node.vm_id], name) != name && !contains(local.untagged_clones, name) &&
      length(local.cluster_edits.literals) == 0
    }

    "cluster-fixed" = {
      for name in [local.anchor] : name => format(local.cluster_fixed, join(", nor its ", local.cluster_edits.literals))
      if length(local.cluster_edits.literals) > 0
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

    "second-copy" = {
      always = true
      offenders = [
        for vm in local.guests : vm.name if contains(vm.tags, local.cluster_tag) && !contains(vm.tags, local.state_tag)
      ]
      message = [
        "Another Terraform state made VMs for a cluster named ${var.cluster.prefix}: %s.",
        "Restore that state, or give this cluster another clusterName or ID.",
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
  }
}

# ---- Budget: a majority of etcd's members remains, and no group loses more workers than its limit.
# A VM is deleted before any health check can run, so a rebuild must be judged while planning.

locals {
  member_count = length([for row in local.changes : row if row.vm.control_plane]) + length(var.bare_metal)
  changing_members = [
    for name, row in local.changes : name if(row.vm.control_plane || row.node.control_plane) && !row.stays
  ]
  rebuilt = [for name, row in local.changes : name if row.action == "rebuild"]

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
        "Keep one, restore their VMs from a backup, or destroy the cluster and deploy it again.",
      ]
    }

    "rebuild-workers" = {
      offenders = [
        for group, limit in var.cluster.max_unavailable : group
        if local.live && length([for name in local.rebuilt : name if var.nodes[name].group == group]) > limit
      ]
      message = ["This deploy rebuilds more workers of %s than maxUnavailable allows. Rebuild fewer in each deploy."]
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

  fixed_edits = {
    for kind, settings in var.fixed_settings : kind => [
      for name, edits in {
        for name, wanted in settings.nodes : name => [
          for key, value in wanted : "${key} from ${var.records[name][key]} to ${value}"
          if try(var.records[name][key] != value, false)
        ]
      } : "Node ${name} cannot change its ${join(", nor its ", edits)}: that is fixed at creation." if length(edits) > 0
    ]
  }
  fixed_refusals = {
    for kind, edits in local.fixed_edits : kind => {
      offenders = edits
      message = flatten([
        slice(edits, 0, min(3, length(edits))),
        length(edits) > 3 ? ["${length(edits)} nodes have such an edit."] : [],
        "Put the old value back, or edit its rebuildRevision too, which replaces the VM and its disks.",
      ])
    }
  }

  # These come before all other entries below, so that the edit is refused once, and not for all that follows from it.
  before_addons = {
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

  intent = {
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
        "Or edit rebuildRevision, which replaces the VM and its disks.",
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
        "Give the new disk a higher slot on %s. Or edit rebuildRevision too, which replaces the VM and its disks.",
      ]
    }

    "disk-shrinks" = {
      offenders = [for name, disks in local.disk_edits : name if disks.shrinks]
      message = [
        "A disk of %s would shrink, which Proxmox cannot do.",
        "Put the old size back, or edit rebuildRevision too, which replaces the VM and its disks.",
      ]
    }

    "local-iso" = {
      offenders = [for name, row in local.migrating : "${name} (on ${row.vm.host})" if row.vm.local_iso]
      message = [
        "%s cannot migrate while its ISO is on the host's own storage. List that host, or edit rebuildRevision.",
        "Or first deploy imageOptions with shared storage or the DISK format, and then move the node.",
      ]
    }

    "pci-migration" = {
      offenders = [for name, row in local.migrating : "${name} (on ${row.vm.host})" if row.vm.running && row.node.pci]
      message = [
        "%s cannot migrate while it runs with a PCI device.",
        "List that host, or shut the VM down first, or edit rebuildRevision.",
      ]
    }
  }
}

# ---- Leaving: an etcd member that goes is running, is set to leave, and is not the anchor.

locals {
  tagged_anchors = { for name, row in local.changes : name => row if row.vm.anchor_hostname != "" }

  leaving = {
    "dead-member-removed" = {
      offenders = [for name, row in local.changes : name if row.leaves_etcd && !row.vm.running]
      message = [
        "%s is stopped, so it cannot leave etcd. Start it, or edit its rebuildRevision and deploy; then remove it.",
        "If it has left already or never joined, delete its VM in Proxmox.",
      ]
    }

    # Terraform destroys a resource with the settings of the last deploy that reached it.
    "removal-unprepared" = {
      offenders = [
        for name, row in local.changes : name
        if row.leaves_etcd && row.vm.anchor_hostname == "" && !contains(local.finished, "resets.${local.anchor}")
      ]
      message = [
        "%s might go without leaving etcd, since no deploy with safety checks and this anchor has finished.",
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

  versions = {
    "talos-step" = {
      offenders = [
        for name, row in local.versioned : "${name} from 1.${row.vm.talos} to 1.${row.node.talos}"
        if abs(row.node.talos - row.vm.talos) > 1
      ]
      message = ["Talos moves one minor at a time, and this deploy takes %s. Deploy each minor in between."]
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

    # A new node starts on the new version, and a kubelet may not be newer than the API server.
    "new-node-with-upgrade" = {
      offenders = [
        for name, row in local.changes : name
        if row.arrives && length(setsubtract(local.kubernetes_minors, [local.kubernetes_minor])) > 0
      ]
      message = [
        "%s would start on Kubernetes 1.${local.kubernetes_minor} before the cluster runs it.",
        "Upgrade in one deploy, and add or rebuild nodes in another.",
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
  adds_members   = length(var.cluster.control_planes) > local.kept_members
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

    "removal-with-upgrade" = {
      offenders = [for name, row in local.changes : name if !row.wanted && anytrue(local.other_nodes[*].ready)]
      message = [
        "This deploy removes %s, and the upgrade of Kubernetes would fail on its Node.",
        "Upgrade in one deploy, and remove nodes in the next.",
      ]
    }
  }
}
