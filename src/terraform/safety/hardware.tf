# Hardware: a VM restarts only if the plan means it to, and so checks health first.
#
# The tags do not show an edit that was made in Proxmox, and the provider would restart the VM to undo it. A plan that
# can see such an edit refuses it. A plan that cannot see one forbids those restarts. graph/hardware.ts makes the records.

variable "hardware_wanted_at" {
  description = "When the program's nodes or their hardware were last edited. This record comes before the VMs."
  type        = string
}

# `changed_at` is when a plan last changed the hardware, as Proxmox has it, and `edited_at` when the program last asked
# for that. The second is new whenever the record of the first is merely missing.
variable "hardware_records" {
  description = "Of all VMs together."
  type        = object({ changed_at = string, edited_at = string })
}

variable "device_records" {
  description = "By node, of its disks and NICs alone, which the provider would put back while the VM runs."
  type        = map(object({ changed_at = string, edited_at = string }))
}

locals {
  # The records of all VMs say nothing beside a change to another VM, or after a failed one.
  may_miss_drift = var.hardware_wanted_at == var.plan_time || anytrue([
    for row in local.inventory : row.restarts || row.starts || !row.exists
  ])

  # The provider's `reboot_after_update`. It stays on after a restart, or the next plan would not be empty.
  # bpg/proxmox does not import the agent's settings, and below 0.120 would restart an unclaimed VM to put them back.
  may_restart = {
    for name, row in local.inventory : name => (
      row.restarts || (!local.may_miss_drift && contains(row.vm.tags, "hw.restarted"))
    ) && !can(local.unclaimed[name])
  }

  hardware_drifted = (
    var.hardware_records.changed_at == var.plan_time && var.hardware_records.edited_at != var.plan_time &&
    !local.any_restart
  )
  drifted_nodes = [
    for name, it in var.device_records : name
    if it.changed_at == var.plan_time && it.edited_at != var.plan_time &&
    local.running_vms[name] && !local.checked_vms[name]
  ]

  drift = {
    "hardware-drift" = {
      class     = "manual"
      offenders = length(local.drifted_nodes) == 0 && local.hardware_drifted ? ["a VM of ${var.cluster.id}"] : local.drifted_nodes
      message = [
        "The hardware of %s was edited in Proxmox, and putting it back would skip the health checks.",
        "The plan shows the VM and the value. To keep the value, or a disk that has grown, put it in the program.",
        local.taking_over
        ? "While the cluster is taken over, undo the edit in Proxmox instead. See docs/recovery.md."
        : "To undo it, edit the rebootRevision of each such node.",
      ]
    }
  }
}
