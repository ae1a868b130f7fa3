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

locals {
  holder_tag = "disks.holder.${var.cluster.prefix}.${local.state_tag}"

  # A restored backup of a holder has its tags but not its ID, which is derived and so is in the tag too.
  listed_holders = merge([
    for vm in local.guests : {
      for it in regexall(" disks\\.of\\.([^. ]+)\\.(\\d+)-(\\d+)\\.${vm.vm_id} ", " ${join(" ", vm.tags)} ") :
      "${it[0]}.${it[1]}" => {
        node = it[0], slot = it[1], size = tonumber(it[2]), name = vm.name, vm_id = vm.vm_id, host = vm.node_name
      }
    } if contains(vm.tags, local.holder_tag) || contains(vm.tags, "disks.holder.${var.cluster.prefix}.${local.lost_tag}")
  ]...)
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
