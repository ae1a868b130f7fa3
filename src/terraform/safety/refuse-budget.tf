# Budget: a majority of etcd's members remains, and no group loses more workers than its limit.
# A VM is deleted before any health check can run, so a rebuild must be judged while planning.

locals {
  member_count = length([for row in local.changes : row if row.vm.control_plane]) + length(var.bare_metal)
  changing_members = [
    for name, row in local.changes : name if(row.vm.control_plane || row.node.control_plane) && !row.stays
  ]
  member_remains = length(var.bare_metal) > 0 || anytrue([for row in local.staying : row.node.control_plane])
  rebuilt        = [for name, row in local.changes : name if row.action == "rebuild"]

  rebuilt_workers = { for name in local.rebuilt : var.nodes[name].group => name... if !var.nodes[name].control_plane }
  vanished        = [for name, row in local.changes : name if row.node.control_plane && row.action == "recreate"]
  recover         = "Restore them from a Proxmox backup, or run talos-proxmox etcd restore FILE. See docs/recovery.md."

  # A state of release 0.1.0 has no goal for the members, and one whose first deploy stopped has had no removal.
  members_verified = (
    contains(local.finished, local.members_goal) || !contains(local.finished, "deploy") ||
    (!contains(local.finished, "members") && local.members_will_leave)
  )

  # A state of release 0.1.0 does not have the record by which a machine is reset for another hostname or role.
  unrecorded_members = {
    for name, row in local.changes : name => row
    if row.drops_member && row.vm.running && var.origin.at == var.plan_time
  }

  budget = {
    "rebuild-control-planes" = {
      class     = "order"
      offenders = local.drops_member && length(local.changing_members) > 1 ? local.changing_members : []
      message = [
        "This deploy rebuilds a control plane, and changes %s at once, so etcd could lose its quorum.",
        "Rebuild one control plane in a deploy that adds and removes none.",
      ]
    }

    "rebuild-needs-three" = {
      class     = "never"
      offenders = [for name, row in local.changes : name if row.drops_member && local.member_count < 3]
      message   = ["Rebuilding one of fewer than three control planes loses etcd. Deploy three control planes first."]
    }

    # etcd may hold a member that no plan can see, which counts against the quorum. A stopped VM has no vote to lose.
    "rebuild-unverified" = {
      class = "order"
      offenders = [
        for name, row in local.changes : name
        if row.drops_member && !row.leaves_etcd && row.vm.running &&
        length(local.changing_members) == 1 && !local.members_verified
      ]
      message = [
        "No deploy with safety checks has finished since etcd's members changed, so rebuilding %s could cost the quorum.",
        "Deploy without the rebuild first. If talosctl etcd members lists a node that is gone, remove that member.",
        "Only if the node to rebuild is dead, stop its VM instead.",
      ]
    }

    "rebuild-unverified (renamed)" = {
      class = "order"
      offenders = [
        for name, row in local.unrecorded_members : name
        if row.leaves_etcd || !can(local.running_talos[split(".", row.node.hostname)[0]])
      ]
      message = [
        "The state has no record of the hostname and role of %s yet, so it would not leave etcd for new ones.",
        "Deploy without the rebuild first.",
      ]
    }

    "control-planes-gone" = {
      class     = "manual"
      offenders = [for name in var.cluster.control_planes : name if local.live && !local.member_remains]
      message = [
        "No control plane of this cluster would remain, and etcd goes with the last.",
        "Keep one. If their VMs are gone: ${local.recover}",
      ]
    }

    # A new member can join only while a majority of the old ones answers.
    "quorum-lost" = {
      class = "manual"
      offenders = [
        for name in local.vanished : name if local.member_count > 0 && local.member_count <= length(local.vanished)
      ]
      message = ["etcd has lost its quorum, since the VMs of %s are gone. New ones could not join.", local.recover]
    }

    "rebuild-workers" = {
      class = "order"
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
      class = "order"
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
