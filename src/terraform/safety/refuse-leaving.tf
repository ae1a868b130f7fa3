# Leaving: an etcd member that goes is running, is set to leave, and is not the anchor.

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
      class     = "order"
      offenders = [for name, row in local.changes : name if row.leaves_etcd && !row.vm.running]
      message = [
        "%s is stopped, so it cannot leave etcd. Start it, or ${local.rebuild} Remove it in the next deploy.",
        "If it has left already or never joined, delete its VM in Proxmox.",
      ]
    }

    # Terraform destroys a resource with the settings of the last deploy that reached it.
    "removal-unprepared" = {
      class = "order"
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
      class = "order"
      offenders = [
        for name, row in local.changes : name if row.leaves_etcd && 2 * length(local.without_vm) >= local.wanted_members
      ]
      message = [
        "%s cannot leave etcd while there is no VM for ${join(", ", local.without_vm)}.",
        "Deploy without the removal first.",
      ]
    }

    "anchor-removed" = {
      class = "order"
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
      class     = "order"
      offenders = local.anchor_vanished ? [var.cluster.id] : []
      message = [
        "The anchor of %s has lost its VM and left the program, so it would stay a member of etcd.",
        "Put it back and deploy, which makes it again. Then move anchorNode and deploy, and then remove it.",
      ]
    }

    "anchor-new" = {
      class = "order"
      offenders = [
        for name, row in local.tagged_anchors : name if local.live && !local.changes[local.anchor].vm.control_plane
      ]
      message = ["${local.anchor} cannot be the anchor before it has joined. Set anchorNode to %s for this deploy."]
    }
  }
}
