// Written by `npm run generate:safety` from src/terraform/safety. Edit those files.
export const VARIABLES = ["addons_changed_at","bare_metal","bootstrapped_at","cluster","cluster_record","control_planes_created_at","finished_at","fixed_settings","hardware","kubernetes_node_lists","kubernetes_reached_at","listed_vms","nodes","plan_time","records","workers_created_at"] as const;
export const LOCALS = {
  "actions": "${{\nfor name, row in local.inventory : name => (\n!row.wanted ? \"remove\" :\n!row.exists ? (local.joined[name] ? \"recreate\" : \"create\") :\nlocal.created[name] ? (local.joined[name] ? \"rebuild\" : \"create\") :\nrow.starts ? \"start\" :\nrow.restarts ? \"restart\" :\n\"keep\"\n)\n}}",
  "changes": "${{\nfor name, row in local.inventory : name => merge(row, {\naction = local.actions[name]\nstays = contains([\"keep\", \"start\", \"restart\"], local.actions[name])\narrives = contains([\"create\", \"recreate\", \"rebuild\"], local.actions[name])\ndrops_member = local.live && row.vm.control_plane && local.actions[name] == \"rebuild\"\nleaves_etcd = local.live && row.vm.control_plane && !row.node.control_plane\n})\n}}",
  "created": "${{\nfor name, at in merge(var.control_planes_created_at, var.workers_created_at) : name => at == var.plan_time\n}}",
  "drops_member": "${anytrue(values(local.changes)[*].drops_member)}",
  "finished": "${[for goal, at in var.finished_at : goal if at != var.plan_time]}",
  "goals": "${toset(flatten([\n\"deploy\",\n\"nodes.${var.cluster.nodes_hash}\",\nvar.cluster.safety_checks ? [\"resets.${local.anchor}\"] : [],\n[for back in [0, 1] : \"k8s-1.${var.cluster.kubernetes_minor - back}\"],\n[for minor in distinct(values(var.nodes)[*].talos) : [\"talos-1.${minor}\", \"talos-1.${minor - 1}\"]],\n]))}",
  "joined": "${{\nfor name, row in local.inventory : name => (\ncontains(local.finished, \"nodes.${var.cluster.nodes_hash}\") ||\ntry(row.vm.build != var.hardware[name].build, false)\n)\n}}",
  "leaves_etcd": "${anytrue(values(local.changes)[*].leaves_etcd)}",
  "live": "${var.bootstrapped_at != var.plan_time}",
  "staying": "${{ for name, row in local.changes : name => row if row.stays }}",
  "any_new_control_plane": "${contains(values(var.control_planes_created_at), var.plan_time)}",
  "any_restart": "${length(local.restarting) > 0}",
  "any_worker_restart": "${anytrue([for row in local.inventory : row.restarts && !row.node.control_plane])}",
  "api_is_being_mended": "${local.any_new_control_plane || anytrue([\nfor row in local.inventory : row.starts && row.node.control_plane\n])}",
  "api_may_restart": "${(\n!local.live || local.any_new_control_plane || local.any_restart || anytrue(values(local.inventory)[*].starts)\n)}",
  "api_must_answer": "${contains(local.finished, \"deploy\") && !local.api_is_being_mended}",
  "awaited_vms": "${{ for name, row in local.inventory : name => local.any_restart && (row.restarts || row.starts) }}",
  "existing_vms": "${{ for name, row in local.inventory : name => row.exists }}",
  "has_nodes": "${local.live || length(local.vms) > 0}",
  "kubernetes_nodes": "${[\nfor node in flatten([for list in var.kubernetes_node_lists : jsondecode(list).items]) : {\nname       = node.metadata.name\nupgraded   = node.status.nodeInfo.kubeletVersion == \"v${var.cluster.kubernetes}\"\nready      = anytrue([for it in try(node.status.conditions, []) : it.type == \"Ready\" && it.status == \"True\"])\nin_program = contains(local.short_hostnames, split(\".\", node.metadata.name)[0])\n}\n]}",
  "members_are_steady": "${alltrue([for row in local.changes : row.stays && row.vm.running if row.vm.control_plane])}",
  "must_list_kubernetes_nodes": "${contains(local.finished, \"deploy\") && var.kubernetes_reached_at == var.plan_time && (\nvar.cluster.beyond_provider || (var.cluster.safety_checks && (\n!local.api_is_being_mended ||\nanytrue([for row in local.inventory : try(row.vm.kubernetes < var.cluster.kubernetes_minor, false) if row.wanted])\n))\n)}",
  "quorum_carriers": "${toset([\nfor name, row in local.staying : name\nif row.node.control_plane && (local.drops_member || local.leaves_etcd || (local.any_restart && row.vm.running))\n])}",
  "restarting": "${[for name, row in local.inventory : name if row.restarts]}",
  "restarts": "${{ for name, row in local.inventory : name => row.restarts }}",
  "running_vms": "${{ for name, row in local.inventory : name => row.vm.running }}",
  "serving": "${{ for name, row in local.changes : name => row.stays && row.vm.running }}",
  "short_hostnames": "${[for node in var.nodes : split(\".\", node.hostname)[0]]}",
  "upgrades_kubernetes": "${anytrue([for node in local.kubernetes_nodes : node.ready && !node.upgraded])}",
  "anchor": "${compact(flatten([\nvar.cluster.anchor,\n[for name in var.cluster.control_planes : name if try(local.vms[name].anchor_hostname, \"\") != \"\"],\nvar.cluster.control_planes,\n]))[0]}",
  "cloud_init_slots": "${{\nfor name, row in local.inventory : name => (\ntry(local.hardware_edited[name], false)\n? (row.vm.cloud_init_slot == \"sata4\" ? \"sata5\" : \"sata4\")\n: row.vm.cloud_init_slot\n) if row.wanted\n}}",
  "cluster_tag": "cluster-${var.cluster.prefix}",
  "copies": "${{\nfor vm in concat(\n[for vm in local.own_vms : vm if vm.status == \"running\"],\n[for vm in local.own_vms : vm if vm.status != \"running\"],\n) : vm.name => merge(vm, { text = \" ${join(\" \", vm.tags)} \" })...\n}}",
  "guests": "${[for vm in var.listed_vms : vm if !coalesce(vm.template, false)]}",
  "hardware_edited": "${{\nfor name, vm in local.vms : name => (\ncontains([\"\", var.hardware[name].build], vm.build) &&\n(vm.hash != var.hardware[name].hash || !contains([\"\", var.hardware[name].backup], vm.backup))\n) if can(var.nodes[name])\n}}",
  "hosts": "${{\nfor name, node in var.nodes :\nname => contains(node.hosts, try(local.vms[name].host, \"\")) ? local.vms[name].host : node.first_host\n}}",
  "inventory": "${{\nfor name in setunion(keys(var.nodes), keys(local.vms)) : name => {\nwanted   = can(var.nodes[name])\nexists   = can(local.vms[name])\nnode     = try(var.nodes[name], local.no_node)\nvm       = try(local.vms[name], local.no_vm)\nrestarts = try(local.vms[name].running && local.hardware_edited[name], false)\nstarts   = can(var.nodes[name]) && try(!local.vms[name].running, false)\n}\n}}",
  "no_node": {
    "control_plane": false,
    "disks": {},
    "group": "",
    "hostname": "",
    "pci": false,
    "position": -1,
    "talos": null
  },
  "no_vm": {
    "anchor_hostname": "",
    "cloud_init_slot": "",
    "control_plane": false,
    "host": "",
    "running": false,
    "tags": []
  },
  "own_vms": "${[\nfor vm in local.guests : vm\nif contains(vm.tags, local.state_tag) && (\ncontains(vm.tags, local.cluster_tag) || !anytrue([for tag in vm.tags : startswith(tag, \"cluster-\")])\n)\n]}",
  "state_tag": "state-${formatdate(\"YYYYMMDDhhmmss\", var.cluster_record.at)}",
  "untagged_clones": "${[\nfor vm in local.guests : vm.name\nif try(var.nodes[vm.name].cloned && var.nodes[vm.name].vm_id == vm.vm_id, false) &&\nvm.status == \"stopped\" && !anytrue([for tag in vm.tags : startswith(tag, \"state-\")])\n]}",
  "vip_kept": "${(\n!anytrue([for vm in local.vms : vm.control_plane]) || anytrue([for vm in local.vms : contains(vm.tags, \"api-vip\")])\n)}",
  "vms": "${{\nfor name, vm in { for name, all in local.copies : name => all[0] } : name => {\nhost            = vm.node_name\nrunning         = vm.status == \"running\"\ntags            = vm.tags\nanchor_hostname = try(regex(\" anchor\\\\.(\\\\S+)\", vm.text)[0], \"\")\ntalos           = try(tonumber(regex(\" talos-1\\\\.(\\\\d+) \", vm.text)[0]), null)\nkubernetes      = try(tonumber(regex(\" k8s-1\\\\.(\\\\d+) \", vm.text)[0]), null)\nbuild           = try(regex(\" hw-(\\\\w{4})\", vm.text)[0], \"\")\nhash            = try(regex(\" hw-\\\\w{4}(\\\\w+)\", vm.text)[0], \"\")\ncloud_init_slot = try(regex(\" hw-\\\\w+\\\\.(\\\\w+)\", vm.text)[0], \"\")\nbackup          = try(regex(\" disks\\\\.backup-(\\\\d+)\", vm.text)[0], \"\")\nlocal_iso       = can(regex(\" disks\\\\.\\\\S+\\\\.iso \", vm.text))\ndisks = {\nfor disk in regexall(\"(\\\\d+)-(\\\\d+)\", try(regex(\" disks\\\\.(0-\\\\S+)\", vm.text)[0], \"\")) :\ndisk[0] => tonumber(disk[1])\n}\ncontrol_plane = (\ncan(regex(\" (role-controlplane |anchor\\\\.)\", vm.text)) ||\n(!contains(vm.tags, \"role-worker\") && try(var.nodes[name].control_plane, true))\n)\n}\n}}",
  "address_owners": "${{ for name, node in var.nodes : node.address_tag => name }}",
  "before_vms": {
    "cluster-fixed": "${{\nfor name in [local.anchor] : name => format(local.cluster_fixed, join(\", nor its \", local.cluster_edits.literals))\nif length(local.cluster_edits.literals) > 0\n}}",
    "cluster-fixed (tokens)": "${{\nfor name in [local.anchor] : name => format(local.cluster_fixed, join(\", nor its \", local.cluster_edits.tokens))\nif length(local.cluster_edits.tokens) > 0\n}}",
    "vm-id-taken": "${{\nfor name, node in var.nodes : name => join(\" \", [\n\"VM ID ${node.vm_id} belongs to another VM, or to this cluster under another state.\",\n\"Give ${name} another vmId, or restore the state.\",\n\"If that VM is this node, give it back the name ${name} and the tag ${local.state_tag}.\",\n])\nif try(local.taken_ids[node.vm_id], name) != name && !contains(local.untagged_clones, name) &&\nlength(local.cluster_edits.literals) == 0\n}}"
  },
  "identity": {
    "address-taken": {
      "always": true,
      "message": [
        "Another node is to get the address of %s, which still exists.",
        "Remove the old node in one deploy and add the new one in the next, or keep its name.",
        "If that VM is only a copy, remove its tags."
      ],
      "offenders": "${[\nfor name, row in local.changes : name\nif anytrue([for tag in row.vm.tags : try(local.address_owners[tag], name) != name])\n]}"
    },
    "second-copy": {
      "always": true,
      "message": [
        "Another Terraform state made VMs for a cluster named ${var.cluster.prefix}: %s.",
        "Restore that state, or give this cluster another clusterName or ID."
      ],
      "offenders": "${[\nfor vm in local.guests : vm.name if contains(vm.tags, local.cluster_tag) && !contains(vm.tags, local.state_tag)\n]}"
    },
    "vm-id-taken": {
      "always": true,
      "message": [
        "A VM that this cluster did not make has the name and the VM ID of %s.",
        "Give the node another vmId, or delete that VM."
      ],
      "offenders": "${[for name in local.untagged_clones : name if try(var.records[name].at, \"\") == var.plan_time]}"
    }
  },
  "taken_ids": "${{\nfor vm in var.listed_vms : tostring(vm.vm_id) => contains(vm.tags, local.state_tag) ? vm.name : \"\"\n}}",
  "budget": {
    "control-planes-gone": {
      "message": [
        "No control plane of this cluster would remain, and etcd goes with the last.",
        "Keep one, restore their VMs from a backup, or destroy the cluster and deploy it again."
      ],
      "offenders": "${[\nfor name in var.cluster.control_planes : name\nif local.live && length(var.bare_metal) == 0 && !anytrue([for row in local.staying : row.node.control_plane])\n]}"
    },
    "rebuild-control-planes": {
      "message": [
        "This deploy rebuilds a control plane, and changes %s at once, so etcd could lose its quorum.",
        "Rebuild one control plane in a deploy that adds and removes none."
      ],
      "offenders": "${local.drops_member && length(local.changing_members) > 1 ? local.changing_members : []}"
    },
    "rebuild-needs-three": {
      "message": [
        "Rebuilding one of fewer than three control planes loses etcd. Deploy three control planes first."
      ],
      "offenders": "${[for name, row in local.changes : name if row.drops_member && local.member_count < 3]}"
    },
    "rebuild-workers": {
      "message": [
        "This deploy rebuilds more workers of %s than maxUnavailable allows. Rebuild fewer in each deploy."
      ],
      "offenders": "${[\nfor group, limit in var.cluster.max_unavailable : group\nif local.live && length([for name in local.rebuilt : name if var.nodes[name].group == group]) > limit\n]}"
    },
    "resize-beside-stopped": {
      "message": [
        "This deploy restarts ${join(\", \", local.restarting)} while %s is stopped.",
        "Start it in Proxmox, or deploy without the edit first."
      ],
      "offenders": "${[\nfor name, row in local.changes : name\nif row.starts && row.node.position > local.first_restart\n]}"
    }
  },
  "changing_members": "${[\nfor name, row in local.changes : name if(row.vm.control_plane || row.node.control_plane) && !row.stays\n]}",
  "first_restart": "${min(length(var.nodes), [for name in local.restarting : var.nodes[name].position]...)}",
  "member_count": "${length([for row in local.changes : row if row.vm.control_plane]) + length(var.bare_metal)}",
  "rebuilt": "${[for name, row in local.changes : name if row.action == \"rebuild\"]}",
  "before_addons": {
    "node-fixed": {
      "always": true,
      "message": "${local.fixed_refusals.literals.message}",
      "offenders": "${local.fixed_refusals.literals.offenders}"
    },
    "node-fixed (tokens)": {
      "always": true,
      "message": "${local.fixed_refusals.tokens.message}",
      "offenders": "${local.fixed_refusals.tokens.offenders}"
    }
  },
  "cluster_edits": "${{\nfor kind, settings in var.fixed_settings : kind => [\nfor key, value in settings.cluster : \"${key} from ${var.cluster_record[key]} to ${value}\"\nif try(var.cluster_record[key] != value, false)\n]\n}}",
  "cluster_fixed": "${join(\" \", [\n\"Cluster ${var.cluster.id} cannot change its %s: that is fixed at creation.\",\n\"Put the old value back, or make a second cluster and move the workloads.\",\n])}",
  "disk_edits": "${{\nfor name, row in local.staying : name => {\nadded   = [for slot, size in row.node.disks : tonumber(slot) if !can(row.vm.disks[slot])]\nremoved = [for slot, size in row.vm.disks : tonumber(slot) if !can(row.node.disks[slot])]\nshrinks = anytrue([for slot, size in row.vm.disks : try(row.node.disks[slot], size) < size])\nhighest = max(keys(row.vm.disks)...)\nfirst_safe = min(30, 24 + length(row.vm.disks))\n} if length(row.vm.disks) > 0\n}}",
  "fixed_edits": "${{\nfor kind, settings in var.fixed_settings : kind => [\nfor name, edits in {\nfor name, wanted in settings.nodes : name => [\nfor key, value in wanted : \"${key} from ${var.records[name][key]} to ${value}\"\nif try(var.records[name][key] != value, false)\n]\n} : \"Node ${name} cannot change its ${join(\", nor its \", edits)}: that is fixed at creation.\" if length(edits) > 0\n]\n}}",
  "fixed_refusals": "${{\nfor kind, edits in local.fixed_edits : kind => {\noffenders = edits\nmessage = flatten([\nslice(edits, 0, min(3, length(edits))),\nlength(edits) > 3 ? [\"${length(edits)} nodes have such an edit.\"] : [],\n\"Put the old value back, or edit its rebuildRevision too, which replaces the VM and its disks.\",\n])\n}\n}}",
  "intent": {
    "disk-order": {
      "always": true,
      "message": [
        "The order of the disks of %s is fixed.",
        "Give a new disk a slot above all others, and remove and add disks in separate deploys.",
        "Or edit rebuildRevision, which replaces the VM and its disks."
      ],
      "offenders": "${[\nfor name, disks in local.disk_edits : name\nif anytrue([for slot in disks.added : slot < disks.highest || length(disks.removed) > 0])\n]}"
    },
    "disk-shrinks": {
      "message": [
        "A disk of %s would shrink, which Proxmox cannot do.",
        "Put the old size back, or edit rebuildRevision too, which replaces the VM and its disks."
      ],
      "offenders": "${[for name, disks in local.disk_edits : name if disks.shrinks]}"
    },
    "disk-slot-taken": {
      "always": true,
      "message": [
        "A CSI volume may be attached at the slot of a new disk, and would be taken for it.",
        "Give the new disk a higher slot on %s. Or edit rebuildRevision too, which replaces the VM and its disks."
      ],
      "offenders": "${[\nfor name, disks in local.disk_edits : \"${name} (slot ${disks.first_safe} or higher)\"\nif anytrue([for slot in disks.added : slot > disks.highest && slot < disks.first_safe])\n]}"
    },
    "local-iso": {
      "message": [
        "%s cannot migrate while its ISO is on the host's own storage. List that host, or edit rebuildRevision.",
        "Or first deploy imageOptions with shared storage or the DISK format, and then move the node."
      ],
      "offenders": "${[for name, row in local.migrating : \"${name} (on ${row.vm.host})\" if row.vm.local_iso]}"
    },
    "pci-migration": {
      "message": [
        "%s cannot migrate while it runs with a PCI device.",
        "List that host, or shut the VM down first, or edit rebuildRevision."
      ],
      "offenders": "${[for name, row in local.migrating : \"${name} (on ${row.vm.host})\" if row.vm.running && row.node.pci]}"
    }
  },
  "migrating": "${{ for name, row in local.staying : name => row if local.hosts[name] != row.vm.host }}",
  "leaving": {
    "anchor-new": {
      "message": [
        "${local.anchor} cannot be the anchor before it has joined. Set anchorNode to %s for this deploy."
      ],
      "offenders": "${[\nfor name, row in local.tagged_anchors : name if local.live && !local.changes[local.anchor].vm.control_plane\n]}"
    },
    "anchor-removed": {
      "message": [
        "%s is the anchor, which cannot leave etcd.",
        "Set anchorNode to another control plane and deploy; then remove or rename it.",
        "If that VM is only a copy, remove its tags."
      ],
      "offenders": "${[\nfor name, row in local.tagged_anchors : name\nif !row.node.control_plane || row.node.hostname != row.vm.anchor_hostname\n]}"
    },
    "dead-member-removed": {
      "message": [
        "%s is stopped, so it cannot leave etcd. Start it, or edit its rebuildRevision and deploy; then remove it.",
        "If it has left already or never joined, delete its VM in Proxmox."
      ],
      "offenders": "${[for name, row in local.changes : name if row.leaves_etcd && !row.vm.running]}"
    },
    "removal-unprepared": {
      "message": [
        "%s might go without leaving etcd, since no deploy with safety checks and this anchor has finished.",
        "Deploy without the removal first."
      ],
      "offenders": "${[\nfor name, row in local.changes : name\nif row.leaves_etcd && row.vm.anchor_hostname == \"\" && !contains(local.finished, \"resets.${local.anchor}\")\n]}"
    }
  },
  "tagged_anchors": "${{ for name, row in local.changes : name => row if row.vm.anchor_hostname != \"\" }}",
  "kubernetes_minor": "${var.cluster.kubernetes_minor}",
  "kubernetes_minors": "${distinct([for row in local.versioned : row.vm.kubernetes])}",
  "other_nodes": "${[\nfor node in local.kubernetes_nodes : node\nif local.upgrades_kubernetes && !var.cluster.beyond_provider && !node.in_program\n]}",
  "stale_nodes": "${[for node in local.other_nodes : node.name if !node.ready]}",
  "versioned": "${{\nfor name, row in local.staying : name => row if local.live && row.vm.talos != null && row.vm.kubernetes != null\n}}",
  "versions": {
    "kubernetes-before-talos": {
      "message": [
        "Kubernetes is upgraded first, and Talos %s cannot run 1.${local.kubernetes_minor}.",
        "Deploy the newer Talos, then the newer Kubernetes."
      ],
      "offenders": "${distinct([\nfor row in local.versioned : \"1.${row.vm.talos}\"\nif local.kubernetes_minor > row.vm.talos + var.cluster.kubernetes_lead\n])}"
    },
    "kubernetes-beyond-provider": {
      "always": true,
      "message": [
        "The Talos provider cannot upgrade Kubernetes with these versions of Talos and Kubernetes.",
        "Run \"talosctl upgrade-k8s --to %s\", then deploy again."
      ],
      "offenders": "${var.cluster.beyond_provider && local.upgrades_kubernetes ? [var.cluster.kubernetes] : []}"
    },
    "kubernetes-downgrade": {
      "message": [
        "Kubernetes cannot go back from %s to 1.${local.kubernetes_minor}.",
        "Put that version back, and finish its upgrade if it stopped.",
        "Only if no node has begun it, deploy this edit alone with safetyChecks: false."
      ],
      "offenders": "${[for minor in local.kubernetes_minors : \"1.${minor}\" if local.kubernetes_minor < minor]}"
    },
    "kubernetes-step": {
      "message": [
        "Kubernetes moves one minor at a time, and this deploy goes from %s to 1.${local.kubernetes_minor}.",
        "Deploy each minor in between."
      ],
      "offenders": "${[for minor in local.kubernetes_minors : \"1.${minor}\" if local.kubernetes_minor > minor + 1]}"
    },
    "new-node-with-upgrade": {
      "message": [
        "%s would start on Kubernetes 1.${local.kubernetes_minor} before the cluster runs it.",
        "Upgrade in one deploy, and add or rebuild nodes in another."
      ],
      "offenders": "${[\nfor name, row in local.changes : name\nif row.arrives && length(setsubtract(local.kubernetes_minors, [local.kubernetes_minor])) > 0\n]}"
    },
    "stale-node": {
      "message": [
        "Kubernetes cannot be upgraded while it lists %s.",
        "Run \"kubectl delete node ${join(\" \", local.stale_nodes)}\", or bring back a machine that still exists.",
        "Then deploy again."
      ],
      "offenders": "${local.stale_nodes}"
    },
    "talos-step": {
      "message": [
        "Talos moves one minor at a time, and this deploy takes %s. Deploy each minor in between."
      ],
      "offenders": "${[\nfor name, row in local.versioned : \"${name} from 1.${row.vm.talos} to 1.${row.node.talos}\"\nif abs(row.node.talos - row.vm.talos) > 1\n]}"
    },
    "upgrade-unfinished": {
      "message": [
        "The last upgrade did not finish, so %s might skip a minor.",
        "Put the versions of that deploy back and finish it first."
      ],
      "offenders": "${[\nfor name, row in local.versioned : name\nif(row.node.talos == row.vm.talos + 1 && !contains(local.finished, \"talos-1.${row.vm.talos}\")) ||\n(local.kubernetes_minor == row.vm.kubernetes + 1 && !contains(local.finished, \"k8s-1.${row.vm.kubernetes}\"))\n]}"
    }
  },
  "adds_members": "${length(var.cluster.control_planes) > local.kept_members}",
  "kept_members": "${length([for row in local.changes : row if row.node.control_plane && row.exists])}",
  "pairs": {
    "addons-with-control-planes": {
      "message": [
        "This deploy changes the list of add-ons, and cannot safely remove or rebuild %s meanwhile.",
        "Deploy the two changes one after the other."
      ],
      "offenders": "${[\nfor name, row in local.changes : name\nif(row.leaves_etcd || row.drops_member) && var.addons_changed_at == var.plan_time\n]}"
    },
    "rebuild-with-resize": {
      "message": [
        "This deploy rebuilds %s and restarts ${join(\", \", local.restarting)}, which cannot wait for it.",
        "Deploy the two changes one after the other."
      ],
      "offenders": "${[for name in local.rebuilt : name if local.any_restart]}"
    },
    "removal-with-upgrade": {
      "message": [
        "This deploy removes %s, and the upgrade of Kubernetes would fail on its Node.",
        "Upgrade in one deploy, and remove nodes in the next."
      ],
      "offenders": "${[for name, row in local.changes : name if !row.wanted && anytrue(local.other_nodes[*].ready)]}"
    },
    "resize-with-scaling": {
      "message": [
        "This deploy adds or removes control planes, and cannot safely restart %s meanwhile.",
        "Deploy the two changes one after the other."
      ],
      "offenders": "${[\nfor name in local.restarting : name\nif(var.nodes[name].control_plane && local.scales_members && local.kept_members + length(var.bare_metal) < 3) ||\n(var.cluster.platform_addons && local.adds_members)\n]}"
    }
  },
  "scales_members": "${local.adds_members || local.member_count - length(var.bare_metal) > local.kept_members}"
} as const;
