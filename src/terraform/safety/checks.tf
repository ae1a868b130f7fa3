# When each health check and probe exists. One that ran in every plan would let a dead node block its own repair.

locals {
  # ---- Between restarts. The provider returns before Talos is back, so a check holds the next VM until it is.

  restarting   = [for name, row in local.inventory : name if row.restarts]
  any_restart  = length(local.restarting) > 0
  awaited_vms  = { for name, row in local.inventory : name => local.any_restart && row.exists }
  running_vms  = { for name, row in local.inventory : name => row.vm.running }
  existing_vms = { for name, row in local.inventory : name => row.exists }

  checked_vms = { for name, row in local.inventory : name => row.restarts }

  # Talos's check passes before an API server is back, so between control planes that server is asked too.
  member_restarts = anytrue([for name in var.cluster.control_planes : local.checked_vms[name]])


  running_members = {
    for name in var.cluster.control_planes : name => var.nodes[name].vm_id if local.running_vms[name]
  }

  # Talos's check fails on an etcd member that is stopped, or that its list lacks because it is about to leave.
  members_are_steady = alltrue([for row in local.changes : row.stays && row.vm.running if row.vm.control_plane])

  # The nodes that run now and keep their VM.
  serving = { for name, row in local.changes : name => row.stays && row.vm.running }

  # The control planes that must answer while planning, since they are to carry the quorum.
  quorum_at_stake = local.drops_member || local.leaves_etcd
  quorum_carriers = toset(concat(
    [
      for name, row in local.staying : name
      if row.node.control_plane && (local.quorum_at_stake || (local.any_restart && row.vm.running))
    ],
    [for index, _ in var.bare_metal : "bare metal ${index + 1}" if local.quorum_at_stake || local.any_restart],
  ))

  # The control plane that is asked while planning. A rollout reaches it last, so a failed one has seldom broken it.
  last_serving    = slice(local.serving_members, max(0, length(local.serving_members) - 1), length(local.serving_members))
  serving_members = [for name in var.cluster.control_planes : name if local.serving[name]]

  # ---- In the rollout of configs and upgrades

  # A deploy that makes every VM and bootstraps etcd takes no node down.
  has_nodes = local.bootstrapped || local.joins || length(local.vms) > 0

  # ---- The Kubernetes API. Helm does not retry, so reads of /readyz stand before it.

  any_new_control_plane = contains(values(var.control_planes_created_at), var.plan_time)

  api_may_restart = (
    !local.bootstrapped || local.any_new_control_plane || local.any_restart ||
    anytrue(values(local.inventory)[*].starts)
  )

  # A deploy that starts or makes a control plane may be the one that brings the API back.
  api_is_being_mended = local.any_new_control_plane || anytrue([
    for row in local.inventory : row.starts && row.node.control_plane
  ])

  # Helm takes a silent API for a release that is gone, and drops it from the state. So such a plan must fail.
  api_must_answer     = contains(local.finished, "deploy") && !local.api_is_being_mended
  addons_must_be_seen = local.api_must_answer && (var.cluster.has_addons || local.addons_change)

  # A config carries Kubernetes's CA, and would replace one that `talosctl rotate-ca` has made.
  must_verify_authority = contains(local.finished, "deploy") && var.control_planes_edited_at == var.plan_time

  # Older states have no record of the version that was reached. There only a new minor is a sure sign of an upgrade.
  must_list_kubernetes_nodes = contains(local.finished, "deploy") && var.kubernetes_reached_at == var.plan_time && (
    var.cluster.beyond_provider || (var.cluster.safety_checks && (
      !local.api_is_being_mended ||
      anytrue([for row in local.inventory : try(row.vm.kubernetes < var.cluster.kubernetes_minor, false) if row.wanted])
    ))
  )

  kubernetes_nodes = [
    for node in flatten([for list in var.kubernetes_node_lists : jsondecode(list).items]) : {
      name       = node.metadata.name
      upgraded   = node.status.nodeInfo.kubeletVersion == "v${var.cluster.kubernetes}"
      ready      = anytrue([for it in try(node.status.conditions, []) : it.type == "Ready" && it.status == "True"])
      in_program = contains(local.short_hostnames, split(".", node.metadata.name)[0])
    }
  ]
  short_hostnames     = [for node in var.nodes : split(".", node.hostname)[0]]
  upgrades_kubernetes = anytrue([for node in local.kubernetes_nodes : node.ready && !node.upgraded])
}
