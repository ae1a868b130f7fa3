# ---- Storage: no node goes down while the data in the cluster needs it. graph/storage.ts makes the records and reads.
#
# Terraform cannot wait for the content of an answer, and has no login to Kubernetes before the VMs. So the plan asks
# once, and refuses what would need a second look. `talos-proxmox deploy` looks before each node.

variable "rebooted_at" {
  description = "By group, when a rollout last finished that upgraded or rebooted its nodes. The key \"\" never changes."
  type        = map(string)
  default     = {}
}

variable "login_fetched_at" {
  description = "When the certificate for the Kubernetes API was last renewed."
  type        = string
  default     = ""
}

variable "extra_checks" {
  description = "The path of each of extraHealthChecks."
  type        = map(string)
  default     = {}
}

variable "failing_checks" {
  description = "Why each of them fails that does."
  type        = list(string)
  default     = []
}

locals {
  # The command turns this off.
  plan_guards_storage = true

  # The first deploy after an update makes all these records, which says nothing about an edit.
  tracks_reboots   = lookup(var.rebooted_at, "", var.plan_time) != var.plan_time
  rebooting_groups = [for group, at in var.rebooted_at : group if at == var.plan_time && local.tracks_reboots]

  # The rows whose VM is deleted, or goes down for a while.
  going_down = {
    for name, row in local.changes : name => row
    if local.plan_guards_storage && var.cluster.safety_checks && local.live && (
      contains(["restart", "rebuild", "remove"], row.action) ||
      (row.action == "keep" && (contains(local.rebooting_groups, row.node.group) || try(row.vm.talos - row.node.talos != 0, false)))
    )
  }

  storage_witness = join("", local.last_serving)
  # A login that is being renewed is unknown while planning, and so would the answers be.
  can_ask_storage = local.storage_witness != "" && !(local.tracks_reboots && var.login_fetched_at == var.plan_time)
  storage_reads = merge(
    {
      for key, path in merge(local.storage_paths, var.extra_checks) : key => path
      if length(local.going_down) > 0 && local.can_ask_storage
    },
    { for key, path in local.claim_paths : key => path if local.must_list_claims && local.can_ask_storage },
  )
  storage_is_unknown = !local.can_ask_storage || anytrue([
    for it in concat(values(var.storage_answers), values(var.pod_answers)) : !contains([200, 404], it.status)
  ])
  ask_storage_again = (
    local.storage_witness == "" ? "Start a control plane first." :
    "Its login is being renewed or was refused. Deploy without this edit first, or run `talos-proxmox deploy`."
  )

  # The Nodes of each row. The program no longer has the hostname of a VM that goes, so any stranger may be its Node.
  own_node_names = { for name, row in local.going_down : name => split(".", coalesce(row.node.hostname, name))[0] }
  strangers      = setsubtract(keys(local.readiness), concat(local.short_hostnames, values(local.own_node_names)))
  nodes_of = {
    for name, own in local.own_node_names : name => concat(
      [own],
      [for other in local.strangers : other if !local.going_down[name].stays && !can(local.readiness[own])],
    )
  }

  # A node that is down already takes nothing with it.
  ready_going_down = [for name, nodes in local.nodes_of : name if length(setintersection(nodes, local.ready_nodes)) > 0]
  replica_holders  = distinct(flatten([for it in local.replicated_volumes : [for copy in it.copies : copy.node if copy.up]]))
  holders_going_down = [
    for name in local.ready_going_down : name
    if length(setintersection(local.nodes_of[name], local.replica_holders)) > 0 &&
    (local.going_down[name].stays || !contains(var.cluster.allow_data_loss, name))
  ]

  # By deleted VM, where the paths start that lie on the kept disks of its successor.
  kept_paths = {
    for name, row in local.going_down : name => [
      for disk in [for it in try(row.node.volumes, []) : regex("^(\\d+)-(.*)$", it)] :
      disk[1] == "" ? "/dev/" : "/var/mnt/${disk[1]}/"
      if contains(local.kept_slots[name], disk[0]) && can(var.kept_disks["${name}.${disk[0]}"])
    ] if !row.stays
  }
  # Each volume with, for each copy, the VMs with which it goes.
  doomed_volumes = [
    for volume in concat(local.replicated_volumes, local.local_volumes, local.host_path_volumes) : merge(volume, {
      copies = [
        for copy in volume.copies : merge(copy, {
          goes_with = [
            for name, kept in local.kept_paths : name
            if contains(local.nodes_of[name], copy.node) && !anytrue([for it in kept : startswith(lower("${copy.path}/"), it)])
          ]
        })
      ]
    })
  ]
  lost_claims = {
    for loss in flatten([
      for volume in local.doomed_volumes : [
        for name in flatten(volume.copies[*].goes_with) : { name = name, claims = volume.claims }
      ] if length([for copy in volume.copies : copy if copy.up && length(copy.goes_with) == 0]) < volume.needs
    ]) : loss.name => loss.claims... if !contains(var.cluster.allow_data_loss, loss.name)
  }

  storage_problems = compact(concat(local.replicated_volumes[*].degraded, var.failing_checks))

  storage = {
    "volume-loss" = {
      class     = "manual"
      offenders = [for name, claims in local.lost_claims : "${join(", ", distinct(flatten(claims)))} on ${name}"]
      message = [
        "This deploy deletes the last copy of %s.",
        "Move that data first; `talos-proxmox deploy` does so for replicas.",
        "If it may go, name each such node in allowDataLoss for this deploy.",
      ]
    }

    "storage-degraded" = {
      class     = "manual"
      offenders = [for name in local.ready_going_down : name if length(local.storage_problems) > 0]
      message = [
        "This deploy takes %s down, while ${join("; ", slice(local.storage_problems, 0, min(5, length(local.storage_problems))))}.",
        "Deploy again once that is over, or run `talos-proxmox deploy`, which waits for it.",
      ]
    }

    "storage-needs-wait" = {
      class = "manual"
      offenders = [
        for name in local.ready_going_down : name
        if length(local.ready_going_down) > 1 && length(local.holders_going_down) + length(var.extra_checks) > 0
      ]
      message = [
        "This deploy takes %s down, and Terraform cannot wait between them for",
        length(local.holders_going_down) > 0 ? "Longhorn or Ceph to catch up." : "extraHealthChecks.",
        "Run `talos-proxmox deploy`, which does.",
      ]
    }

    "storage-unknown" = {
      class     = "manual"
      offenders = [for name, _ in local.going_down : name if local.member_remains && local.storage_is_unknown]
      message = [
        "This deploy takes %s down, and the plan cannot ask Kubernetes what data is there.",
        local.ask_storage_again,
      ]
    }
  }
}

output "storage" {
  description = "For the cases in test/safety."
  value       = { reads = local.storage_reads, pod_reads = local.pod_reads, problems = local.storage_problems }
}
