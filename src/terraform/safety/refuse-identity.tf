# Identity: a node has at most one VM, and a new node takes nobody's ID or address.

variable "volume_owners" {
  description = "The VM IDs after which the add-ons name their volumes."
  type        = list(number)
}

locals {
  own_ids        = local.own_vms[*].vm_id
  address_owners = { for name, node in var.nodes : node.address_tag => name }

  # The provider takes over a VM whose ID it is given, and later deletes it. And once the ID of a deleted VM is reused,
  # the state stands for the new VM, so the advice must begin with making Terraform forget it.
  id_holders = {
    for name, node in var.nodes : name => local.listed_by_id[node.vm_id]
    if can(local.listed_by_id[node.vm_id]) && try(local.vms[name].id, 0) != node.vm_id
  }
  move_node = join(" ", [
    "If the state holds the VM of %[1]s, a removal or rebuild would delete that other VM.",
    local.forget_vm,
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
      class = "manual"
      message_by_node = {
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
            format(local.move_node, name, vm.vm_id),
          ])
        )
        if !contains(local.untagged_clones, name) && length(local.cluster_edits.literals) == 0 && !local.adopt_unchecked
      }
    }

    "vm-id-taken (kept disk)" = {
      class = "manual"
      message_by_node = {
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
    }

    "adopt-fixed" = {
      class = "never"
      message_by_node = {
        for name in [local.anchor] : name => local.adopt_fixed if local.adopt_fixed != ""
      }
    }

    # Without the import, the provider would take each VM for one that it has just made.
    "adopt-unchecked" = {
      class = "manual"
      message_by_node = {
        for name in [local.anchor] : name => join(" ", [
          "This state is not prepared to take over from ${var.adopt.state_tag}. Run talos-proxmox adopt --lost-state,",
          "and add the lines that it prints. For a new cluster, remove adopt. See docs/recovery.md.",
        ]) if local.adopt_unchecked
      }
    }

    "cluster-fixed" = {
      class = "never"
      message_by_node = {
        for name in [local.anchor] : name => format(local.cluster_fixed, join(", nor its ", local.cluster_edits.literals))
        if length(local.cluster_edits.literals) > 0 && local.adopt_fixed == ""
      }
    }
    "cluster-fixed (tokens)" = {
      class = "never"
      message_by_node = {
        for name in [local.anchor] : name => format(local.cluster_fixed, join(", nor its ", local.cluster_edits.tokens))
        if length(local.cluster_edits.tokens) > 0
      }
    }
  }

  # Whether this state has recorded secrets before. A VM gets a `hw.` tag only after that record.
  had_secrets = contains(local.finished, "format.2") || anytrue([
    for vm in local.vms : contains(vm.tags, local.state_tag) && length(setintersection(vm.tags, ["hw.kept", "hw.restarted"])) > 0
  ])

  identity = {
    # Only a node that an earlier deploy recorded can have left a clone behind.
    "vm-id-taken" = {
      class     = "manual"
      always    = true
      offenders = [for name in local.untagged_clones : name if try(var.records[name].at, "") == var.plan_time]
      message = [
        "A VM that this cluster did not make has the name and the VM ID of %s.",
        "Give the node another vmId, or delete that VM.",
      ]
    }

    # The provider deletes every volume that has a VM's ID in its name. Without an option, `qm destroy` does not.
    "volume-owner-taken" = {
      class     = "manual"
      always    = true
      offenders = [for vm in var.listed_vms : "${vm.name} (VM ${vm.vm_id})" if contains(var.volume_owners, vm.vm_id)]
      message = [
        "An add-on names its volumes after the ID of %s, and they would be deleted with that VM.",
        "If there is no volume yet, set another ownerVmId.",
        "Otherwise delete the VM with plain qm destroy, which leaves them, and make it again under another ID.",
      ]
    }

    "release-foreign" = {
      class     = "manual"
      offenders = local.foreign_releases
      message = [
        "An add-on would overwrite a Helm release that this stack did not install: %s.",
        "Give the add-on another releaseName, uninstall that release, or set takeOwnership to replace it.",
      ]
    }

    "release-pending" = {
      class     = "manual"
      offenders = [for it in local.pending_revisions : "\"kubectl delete secret -n ${it.namespace} ${it.name}\""]
      message = [
        "An install or upgrade of an add-on has not ended, and Helm starts no other.",
        "If none is running, remove its record with %s, and deploy again.",
      ]
    }

    "second-copy" = {
      class  = "manual"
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
      class  = "manual"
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
      class  = "manual"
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
      class     = "never"
      always    = true
      offenders = var.secrets_made_at == var.plan_time && local.had_secrets ? [var.cluster.id] : []
      message = [
        "This plan gives the running cluster %s new secrets, which would lock Terraform out of it.",
        "Plan without -replace, or restore the state that has talos_machine_secrets.${var.cluster.root}_secrets.",
        "If the last deploy could not save its state, that is errored.tfstate. Failing that, see docs/recovery.md.",
      ]
    }

    # Terraform would make the new VM while the old one still answers there, and send that one its config.
    "address-taken" = {
      class  = "order"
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
      class  = "never"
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
