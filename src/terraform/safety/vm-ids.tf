# The VM IDs that the state holds. The provider knows a VM by its ID alone, so once that ID is someone else's, removing
# the node deletes their VM. And a plan sees nothing of a node that has left the program.
#
# But it can ask for a record by its key, as graph/ledger.ts does. So each ID has a record, and a plan that changes the
# IDs asks for those of other people's VMs. Asking makes a record, so it first asks a single question: are the cluster's
# VMs exactly those that the state holds? graph/vm-ids.ts makes the records.

variable "id_change" {
  description = "`local.listed_ids` as it was when the program's IDs last changed, and `at`. It keeps later plans empty."
  type        = object({ at = string, own = string, others = string })
}

variable "id_sets" {
  description = "By key, whether the state held it before that change: a hash of all IDs, and `any`."
  type        = map(object({ held = bool }))
}

variable "ids" {
  description = "The same by single ID. `at` is when its record was made, and `node` whose ID it was then."
  type        = map(object({ held = bool, at = string, node = string }))
}

locals {
  wanted_ids  = { for name, node in var.nodes : node.vm_id => name }
  wanted_set  = sha1(join(" ", keys(local.wanted_ids)))
  foreign_ids = [for id in setsubtract(var.listed_vms[*].vm_id, local.own_ids) : tostring(id)]
  listed_ids = {
    own    = sha1(join(" ", sort([for vm in local.vms : tostring(vm.id)])))
    others = join(" ", local.foreign_ids)
  }

  wanted_sets = { for key in ["any", local.wanted_set] : key => "" }
  asked_sets  = setsubtract([var.id_change.own], keys(local.wanted_sets))

  # A state without the record `any` is new, or has never had these records.
  misses_a_vm = var.id_sets["any"].held && !anytrue([for key in local.asked_sets : var.id_sets[key].held])
  asked_ids   = setsubtract(compact(split(" ", local.misses_a_vm ? var.id_change.others : "")), keys(local.wanted_ids))

  taken_ids = [for id in local.asked_ids : id if var.ids[id].held && contains(local.foreign_ids, id)]

  # A destroy also deletes the VMs of the nodes that are still in the program.
  destroys_foreign_vm = length(local.taken_away) == 0 && anytrue(concat(
    [length(local.taken_ids) > 0, length(local.lost_ids) > 0],
    [for name, vm in local.id_holders : var.ids[vm.vm_id].at != var.plan_time if !contains(local.untagged_clones, name)],
  ))

  # The arguments are the node's name and the ID. An ID may have passed from one node to another since its record.
  forget_vm = join(" ", [
    "So first run: terraform state rm proxmox_virtual_environment_vm.${var.cluster.root}_node_%[1]s",
    "'terraform_data.${var.cluster.root}_vm_ids[\"%[2]s\"]'.",
    "Do the same for whatever terraform state list -id=%[2]s still prints.",
  ])

  vm_ids = {
    "vm-id-taken (departed)" = {
      class     = "manual"
      always    = true
      offenders = local.taken_ids
      message = flatten([
        for id in local.taken_ids : [
          "VM ID ${id} was a node's, and now belongs to ${local.listed_by_id[id].name}, which this deploy would delete.",
          format(local.forget_vm, coalesce(var.ids[id].node, "NAME"), id),
        ]
      ])
    }
  }
}
