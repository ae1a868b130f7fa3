# Taking a cluster over after its state was lost. `talos-proxmox adopt --lost-state` checks the nodes and imports their
# VMs. The next deploy gives each VM the tag of the new state. Until then the VM is `unclaimed`.

variable "adopt" {
  description = "The `adopt` prop. Both are empty without it."
  type        = object({ state_tag = string, kubernetes = string })
}

variable "origin" {
  description = "When the nodes were first made or taken over, and `from` which state. A destroy deletes this record."
  type        = object({ at = string, from = string })
}

variable "adopt_checked" {
  description = "The tag of the lost state for which the command has prepared this one, or empty."
  type        = string
}

variable "adopt_edited" {
  description = "The nodes whose config or image is not the one that the command checked."
  type        = list(string)
}

locals {
  lost_tag    = coalesce(var.adopt.state_tag, local.state_tag)
  adopts      = var.adopt.state_tag != ""
  unclaimed   = { for name, vm in local.vms : name => vm if local.adopts && contains(vm.tags, var.adopt.state_tag) }
  is_new      = var.cluster_record.at == var.plan_time
  taking_over = local.adopts && (local.is_new || length(local.unclaimed) > 0)

  # The prop decides whether a state has a bootstrap, and may name the cluster. The cluster's record says which it was,
  # but outlasts a destroy that stops at a kept disk. So it counts only for nodes that exist.
  first_origin = length(local.vms) > 0 ? lookup(var.cluster_record, "adoptedFrom", "") : var.adopt.state_tag
  adopted_from = var.origin.from
  adopt_fixed = (
    local.adopted_from == var.adopt.state_tag ? "" :
    local.adopted_from != ""
    ? "This state took the cluster over from ${local.adopted_from}. Put adopt back as it was, and leave it there."
    : join(" ", [
      "This state made the cluster, so it is not lost. If another state has taken over since, discard this one.",
      "Otherwise remove adopt, and put secrets back as it was. See docs/recovery.md.",
    ])
  )
  adopt_unchecked = local.adopts && var.adopt_checked != var.adopt.state_tag && (
    local.is_new || (var.origin.at == var.plan_time && length(local.vms) == 0)
  )

  # The nodes whose VM another state has taken over from this one.
  taken_away = [
    for name, vm in local.id_holders : name
    if !local.is_new && vm.has_state && contains(vm.tags, local.cluster_tag) && !contains(local.own_ids, vm.vm_id)
  ]

  unclaimed_edits = flatten([
    for name, vm in local.unclaimed : !can(var.nodes[name]) ? ["${name} (not in the program)"] : compact([
      vm.control_plane != var.nodes[name].control_plane ? "${name} (role)" : "",
      "${vm.build}${vm.hash}" != "${var.hardware[name].build}${var.hardware[name].hash}" ||
      !contains(["", var.hardware[name].backup], vm.backup)
      ? "${name} (hardware or revision; the program has hw-${var.hardware[name].build}${var.hardware[name].hash})" : "",
      local.hosts[name] != vm.host ? "${name} (host)" : "",
    ])
  ])
  adopt_absent = [for name, _ in var.nodes : name if local.taking_over && !try(local.vms[name].running, false)]

  # Talos's health check, while planning. It fails on a node that has died since the command ran.
  adopt_needs_proof = (
    local.taking_over && local.adopt_fixed == "" && !local.adopt_unchecked && length(local.adopt_absent) == 0
  )
  adoption_unfinished = local.adopts && local.adopt_fixed == "" && !contains(local.finished, "deploy")

  adoption = {
    "adopt-vm-missing" = {
      class     = "manual"
      always    = true
      offenders = local.adopt_unchecked ? [] : local.adopt_absent
      message = [
        "No VM of the lost state runs for %s. Start it, or restore it from a Proxmox backup.",
        "Or take the node out of the program until the cluster is taken over. See docs/recovery.md.",
      ]
    }

    "adopt-differs" = {
      class     = "never"
      always    = true
      offenders = local.adopt_fixed == "" ? local.unclaimed_edits : []
      message = [
        "The program differs from the VMs of the lost state: %s.",
        "Put it back as it was last deployed, take the cluster over, and edit it afterwards. See docs/recovery.md.",
      ]
    }
    "adopt-differs (config)" = {
      class     = "never"
      always    = true
      offenders = [for name in var.adopt_edited : name if can(local.unclaimed[name])]
      message = [
        "The secrets, versions or config of %s are not those that talos-proxmox adopt --lost-state checked.",
        "Add exactly the lines that it printed, and edit the program afterwards. See docs/recovery.md.",
      ]
    }

    # The provider's talos_cluster takes any version for reached when it is made, and bootstraps a node without etcd.
    "adopt-unfinished" = {
      class  = "never"
      always = true
      offenders = compact([
        local.adoption_unfinished && var.cluster.kubernetes != var.adopt.kubernetes
        ? "kubernetesVersion ${var.adopt.kubernetes}" : "",
        local.adoption_unfinished && !var.cluster.safety_checks ? "safetyChecks" : "",
      ])
      message = ["Keep %s until one deploy has finished taking the cluster over. See docs/recovery.md."]
    }
  }
}
