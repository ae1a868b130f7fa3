// Written by `npm run generate:safety` from src/terraform/safety. Edit the files that it reads.
export const VARIABLES = ["addon_versions","addons_changed_at","addons_reached_at","adopt","adopt_checked","adopt_edited","applying","bare_metal","boot_edited_at","boot_patches","boot_salt","boot_table","booted","bootstrapped_at","claimed_releases","clients_changed_at","cluster","cluster_record","control_planes_created_at","control_planes_edited_at","device_records","etcd_minors","extra_checks","failing_checks","finished_at","fixed_settings","hardware","hardware_records","hardware_wanted_at","id_change","id_sets","ids","joining","kept_disks","kept_records","kept_volumes","kubernetes_node_lists","kubernetes_reached_at","listed_vms","login_fetched_at","nodes","old_node_lists","origin","pinned_etcd","plan_time","pod_answers","protected","rebooted_at","records","release_secret_lists","releases","releases_recorded_at","secrets_made_at","services_changed_at","storage_answers","tainted_node_lists","taints","versioned_node_lists","volume_node_lists","volume_owners","workers_created_at"] as const;
export const TABLES = ["adoption","claims","effect","etcd","drift","kept","old_nodes","budget","identity","before_addons","intent","leaving","maintenance","pairs","storage","versions","vm_edits","vm_ids"] as const;
export const LOCALS = {
  "addon_goals": "${toset(flatten(values(local.goals_by_addon)))}",
  "goals_by_addon": "${{\nfor id, it in var.addon_versions :\nid => [\"${id} ${it.major}\", \"${id} ${it.major}.${it.minor}\", \"${id} ${it.major}.${it.minor - 1}\"]\n}}",
  "skipping_addons": "${[\nfor id, goals in local.goals_by_addon : goals[1]\nif[for goal in goals : var.addons_reached_at[goal] != var.plan_time] == [true, false, false]\n]}",
  "adopt_absent": "${[for name, _ in var.nodes : name if local.taking_over && !try(local.vms[name].running, false)]}",
  "adopt_fixed": "${(\nlocal.adopted_from == var.adopt.state_tag ? \"\" :\nlocal.adopted_from != \"\"\n? \"This state took the cluster over from ${local.adopted_from}. Put adopt back as it was, and leave it there.\"\n: join(\" \", [\n\"This state made the cluster, so it is not lost. If another state has taken over since, discard this one.\",\n\"Otherwise remove adopt, and put secrets back as it was. See docs/recovery.md.\",\n])\n)}",
  "adopt_needs_proof": "${(\nlocal.taking_over && local.adopt_fixed == \"\" && !local.adopt_unchecked && length(local.adopt_absent) == 0\n)}",
  "adopt_unchecked": "${local.adopts && var.adopt_checked != var.adopt.state_tag && (\nlocal.is_new || (var.origin.at == var.plan_time && length(local.vms) == 0)\n)}",
  "adopted_from": "${var.origin.from}",
  "adoption": {
    "adopt-differs": {
      "always": true,
      "class": "never",
      "message": [
        "The program differs from the VMs of the lost state: %s.",
        "Put it back as it was last deployed, take the cluster over, and edit it afterwards. See docs/recovery.md."
      ],
      "offenders": "${local.adopt_fixed == \"\" ? local.unclaimed_edits : []}"
    },
    "adopt-differs (config)": {
      "always": true,
      "class": "never",
      "message": [
        "The secrets, versions or config of %s are not those that talos-proxmox adopt --lost-state checked.",
        "Add exactly the lines that it printed, and edit the program afterwards. See docs/recovery.md."
      ],
      "offenders": "${[for name in var.adopt_edited : name if can(local.unclaimed[name])]}"
    },
    "adopt-unfinished": {
      "always": true,
      "class": "never",
      "message": [
        "Keep %s until one deploy has finished taking the cluster over. See docs/recovery.md."
      ],
      "offenders": "${compact([\nlocal.adoption_unfinished && var.cluster.kubernetes != var.adopt.kubernetes\n? \"kubernetesVersion ${var.adopt.kubernetes}\" : \"\",\nlocal.adoption_unfinished && !var.cluster.safety_checks ? \"safetyChecks\" : \"\",\n])}"
    },
    "adopt-vm-missing": {
      "always": true,
      "class": "manual",
      "message": [
        "No VM of the lost state runs for %s. Start it, or restore it from a Proxmox backup.",
        "Or take the node out of the program until the cluster is taken over. See docs/recovery.md."
      ],
      "offenders": "${local.adopt_unchecked ? [] : local.adopt_absent}"
    }
  },
  "adoption_unfinished": "${local.adopts && local.adopt_fixed == \"\" && !contains(local.finished, \"deploy\")}",
  "adopts": "${var.adopt.state_tag != \"\"}",
  "first_origin": "${length(local.vms) > 0 ? lookup(var.cluster_record, \"adoptedFrom\", \"\") : var.adopt.state_tag}",
  "is_new": "${var.cluster_record.at == var.plan_time}",
  "lost_tag": "${coalesce(var.adopt.state_tag, local.state_tag)}",
  "taken_away": "${[\nfor name, vm in local.id_holders : name\nif !local.is_new && vm.has_state && contains(vm.tags, local.cluster_tag) && !contains(local.own_ids, vm.vm_id)\n]}",
  "taking_over": "${local.adopts && (local.is_new || length(local.unclaimed) > 0)}",
  "unclaimed": "${{ for name, vm in local.vms : name => vm if local.adopts && contains(vm.tags, var.adopt.state_tag) }}",
  "unclaimed_edits": "${flatten([\nfor name, vm in local.unclaimed : !can(var.nodes[name]) ? [\"${name} (not in the program)\"] : compact([\nvm.control_plane != var.nodes[name].control_plane ? \"${name} (role)\" : \"\",\n\"${vm.build}${vm.hash}\" != \"${var.hardware[name].build}${var.hardware[name].hash}\" ||\n!contains([\"\", var.hardware[name].backup], vm.backup)\n? \"${name} (hardware or revision; the program has hw-${var.hardware[name].build}${var.hardware[name].hash})\" : \"\",\nlocal.hosts[name] != vm.host ? \"${name} (host)\" : \"\",\n])\n])}",
  "actions": "${{\nfor name, row in local.inventory : name => (\n!row.wanted ? \"remove\" :\n!row.exists ? (local.joined[name] ? \"recreate\" : \"create\") :\nlocal.created[name] ? (local.joined[name] ? \"rebuild\" : \"create\") :\nrow.starts ? \"start\" :\nrow.restarts ? \"restart\" :\n\"keep\"\n)\n}}",
  "bootstrapped": "${var.bootstrapped_at != var.plan_time}",
  "changes": "${{\nfor name, row in local.inventory : name => merge(row, {\naction = local.actions[name]\nstays = contains([\"keep\", \"start\", \"restart\"], local.actions[name])\narrives = contains([\"create\", \"recreate\", \"rebuild\"], local.actions[name])\ndrops_member = local.live && row.vm.control_plane && local.actions[name] == \"rebuild\"\nleaves_etcd = local.live && row.vm.control_plane && !row.node.control_plane\n})\n}}",
  "created": "${{\nfor name, at in merge(var.control_planes_created_at, var.workers_created_at) : name => at == var.plan_time\n}}",
  "drops_member": "${anytrue(values(local.changes)[*].drops_member)}",
  "edited": "${{ for name, row in local.staying : name => row if !row.node.held }}",
  "finished": "${[for goal, at in var.finished_at : goal if at != var.plan_time]}",
  "goals": "${toset(flatten([\n\"deploy\",\n\"format.2\",\nvalues(local.join_goals),\nvalues(local.boot_goals),\nvar.cluster.safety_checks ? [\"members\", local.members_goal] : [],\nvar.cluster.safety_checks ? [\"resets.${local.anchor}\"] : [],\n[for back in [0, 1] : \"etcd.${max(0, local.generation - back)}\"],\n[for back in [0, 1] : \"k8s-1.${var.cluster.kubernetes_minor - back}\"],\n[for minor in distinct(values(var.nodes)[*].talos) : [\"talos-1.${minor}\", \"talos-1.${minor - 1}\"]],\n]))}",
  "join_goals": "${{ for name, record in var.records : name => try(\"joined.${record.at}\", \"deploy\") }}",
  "joined": "${{\nfor name, row in local.inventory : name => (\n!row.wanted || row.renewed || contains(local.finished, try(local.join_goals[name], \"\")) ||\n(local.bootstrapped && !contains(local.finished, \"deploy\") && row.vm.control_plane && row.vm.running)\n)\n}}",
  "leaves_etcd": "${anytrue(values(local.changes)[*].leaves_etcd)}",
  "live": "${local.bootstrapped || local.joins || contains(local.finished, \"deploy\")}",
  "members_goal": "members.${substr(sha256(join(\" \", sort(var.cluster.control_planes))), 0, 12)}.${length(var.bare_metal)}",
  "staying": "${{ for name, row in local.changes : name => row if row.stays }}",
  "addons_must_be_seen": "${local.api_must_answer && (var.cluster.has_addons || local.addons_change)}",
  "any_new_control_plane": "${contains(values(var.control_planes_created_at), var.plan_time)}",
  "any_restart": "${length(local.restarting) > 0}",
  "api_is_being_mended": "${local.any_new_control_plane || anytrue([\nfor row in local.inventory : row.starts && row.node.control_plane\n])}",
  "api_may_restart": "${(\n!local.bootstrapped || local.any_new_control_plane || local.any_restart ||\nanytrue(values(local.inventory)[*].starts)\n)}",
  "api_must_answer": "${contains(local.finished, \"deploy\") && !local.api_is_being_mended}",
  "awaited_vms": "${{ for name, row in local.inventory : name => local.any_restart && row.exists }}",
  "checked_vms": "${{ for name, row in local.inventory : name => row.restarts }}",
  "existing_vms": "${{ for name, row in local.inventory : name => row.exists }}",
  "has_nodes": "${local.bootstrapped || local.joins || length(local.vms) > 0}",
  "kubernetes_nodes": "${[\nfor node in flatten([for list in var.kubernetes_node_lists : jsondecode(list).items]) : {\nname       = node.metadata.name\nupgraded   = node.status.nodeInfo.kubeletVersion == \"v${var.cluster.kubernetes}\"\nready      = anytrue([for it in try(node.status.conditions, []) : it.type == \"Ready\" && it.status == \"True\"])\nin_program = contains(local.short_hostnames, split(\".\", node.metadata.name)[0])\n}\n]}",
  "last_serving": "${slice(local.serving_members, max(0, length(local.serving_members) - 1), length(local.serving_members))}",
  "member_restarts": "${anytrue([for name in var.cluster.control_planes : local.checked_vms[name]])}",
  "members_are_steady": "${alltrue([for row in local.changes : row.stays && row.vm.running if row.vm.control_plane])}",
  "must_list_kubernetes_nodes": "${contains(local.finished, \"deploy\") && var.kubernetes_reached_at == var.plan_time && (\nvar.cluster.beyond_provider || (var.cluster.safety_checks && (\n!local.api_is_being_mended ||\nanytrue([for row in local.inventory : try(row.vm.kubernetes < var.cluster.kubernetes_minor, false) if row.wanted])\n))\n)}",
  "must_verify_authority": "${contains(local.finished, \"deploy\") && var.control_planes_edited_at == var.plan_time}",
  "quorum_at_stake": "${local.drops_member || local.leaves_etcd}",
  "quorum_carriers": "${toset(concat(\n[\nfor name, row in local.staying : name\nif row.node.control_plane && (local.quorum_at_stake || (local.any_restart && row.vm.running))\n],\n[for index, _ in var.bare_metal : \"bare metal ${index + 1}\" if local.quorum_at_stake || local.any_restart],\n))}",
  "restarting": "${[for name, row in local.inventory : name if row.restarts]}",
  "running_members": "${{\nfor name in var.cluster.control_planes : name => var.nodes[name].vm_id if local.running_vms[name]\n}}",
  "running_vms": "${{ for name, row in local.inventory : name => row.vm.running }}",
  "serving": "${{ for name, row in local.changes : name => row.stays && row.vm.running }}",
  "serving_members": "${[for name in var.cluster.control_planes : name if local.serving[name]]}",
  "short_hostnames": "${[for node in var.nodes : split(\".\", node.hostname)[0]]}",
  "upgrades_kubernetes": "${anytrue([for node in local.kubernetes_nodes : node.ready && !node.upgraded])}",
  "chart_claims": "${{\nfor it in local.objects.claims[*].metadata : \"${it.namespace}/${it.name}\" =>\n\"${it.annotations[\"meta.helm.sh/release-namespace\"]}/${it.annotations[\"meta.helm.sh/release-name\"]}\"\nif can(it.annotations[\"meta.helm.sh/release-namespace\"]) && can(it.annotations[\"meta.helm.sh/release-name\"]) &&\n!can(it.deletionTimestamp) && !(try(it.annotations[\"helm.sh/resource-policy\"], \"\") == \"keep\" && anytrue([\nfor writer in try(it.managedFields, []) : strcontains(writer.manager, \"helm\")\nif can(writer.fieldsV1[\"f:metadata\"][\"f:annotations\"][\"f:helm.sh/resource-policy\"])\n]))\n}}",
  "claim_paths": {
    "claims": "/api/v1/persistentvolumeclaims",
    "persistent": "${local.storage_paths.persistent}"
  },
  "claims": {
    "storage-unknown (claims)": {
      "class": "manual",
      "message": [
        "An add-on of %s comes or goes, and the plan cannot ask Kubernetes which claims would go with it.",
        "${local.ask_storage_again}"
      ],
      "offenders": "${local.must_list_claims && local.storage_is_unknown ? [var.cluster.id] : []}"
    },
    "volume-loss (claims)": {
      "class": "manual",
      "message": "${[\nfor it in local.doomed_claims : join(\" \", [\n\"This deploy uninstalls ${it.release}, which deletes ${it.claim} and its data. To keep the data, run\",\n\"`kubectl patch pv ${it.name} -p '{\\\"spec\\\":{\\\"persistentVolumeReclaimPolicy\\\":\\\"Retain\\\"}}'`.\",\n\"If it may go, run `kubectl delete pvc --wait=false -n ${replace(it.claim, \"/\", \" \")}`.\",\n])\n]}",
      "offenders": "${local.doomed_claims[*].claim}"
    }
  },
  "doomed_claims": "${[\nfor it in local.unretained_claims : it\nif contains(local.unlisted_releases, it.release) && try(var.claimed_releases[it.release].held, false)\n]}",
  "must_list_claims": "${(\nlocal.plan_guards_storage && var.cluster.safety_checks &&\nlocal.addons_change && local.api_must_answer && local.tracks_reboots\n)}",
  "unlisted_releases": "${local.must_list_claims ? sort(setsubtract(local.unretained_claims[*].release, keys(var.releases))) : []}",
  "unretained_claims": "${[\nfor volume in local.bound_volumes : merge(volume, { release = local.chart_claims[volume.claim] })\nif can(local.chart_claims[volume.claim]) && !volume.retained\n]}",
  "must_list_taints": "${var.cluster.safety_checks && local.live && length(local.retainted) > 0}",
  "present_taints": "${{\nfor node in flatten([for list in var.tainted_node_lists : jsondecode(list).items]) :\nnode.metadata.name => [\nfor it in try(node.spec.taints, []) :\nmerge({ value = \"\", tag_start = \"taint-${substr(sha256(\"${it.key}:${it.effect}\"), 0, 6)}\" }, it)\n]\n}}",
  "retainted": "${{\nfor name, edit in local.taint_edits : split(\".\", var.nodes[name].hostname)[0] => edit\nif length(edit.added) + length(edit.dropped) > 0\n}}",
  "taint_arguments": "${{\nfor name, present in local.present_taints : name => concat(\n[\nfor it in local.retainted[split(\".\", name)[0]].added :\n\"${trimsuffix(\"${it.key}=${it.value}\", \"=\")}:${it.effect}\"\nif !anytrue([for has in present : has.key == it.key && has.value == it.value && has.effect == it.effect])\n],\n[\nfor it in present : \"${it.key}:${it.effect}-\"\nif contains(local.retainted[split(\".\", name)[0]].dropped, it.tag_start)\n],\n) if can(local.retainted[split(\".\", name)[0]])\n}}",
  "taint_commands": "${{\nfor name, arguments in local.taint_arguments :\nname => \"\\\"kubectl taint node ${name} --overwrite ${join(\" \", arguments)}\\\"\" if length(arguments) > 0\n}}",
  "taint_edits": "${{\nfor name, row in local.edited : name => {\nadded = [\nfor taint in try(var.taints[name], []) : taint\nif !contains(row.vm.tags, taint.tag) && !can(regex(\"(not-ready|uninitialized)$\", taint.key))\n]\ndropped = setsubtract(\n[for tag in row.vm.tags : substr(tag, 0, 12) if can(regex(\"^taint-[0-9a-f]{10}$\", tag))],\n[for taint in try(var.taints[name], []) : substr(taint.tag, 0, 12)],\n)\n} if !row.node.control_plane\n}}",
  "awaiting_boot": "${[for name in local.never_reboots : name if var.booted[name].hash != local.boot_hashes[name]]}",
  "boot_documents": "${[\nfor text in var.boot_patches.texts :\n[for part in split(\"\\n---\", nonsensitive(sensitive(text))) : try(yamldecode(part), {})]\n]}",
  "boot_goals": "${{\nfor name, at in var.boot_edited_at : name => \"boot.${at}\" if at != null && at != try(var.records[name].at, \"\")\n}}",
  "boot_hashes": "${{\nfor name, node in var.nodes : name => join(\"\", [\nfor hash in flatten([for index in try(var.boot_patches.by_node[name], []) : local.boot_settings[index]]) :\nsubstr(hash, 0, 8)\n])\n}}",
  "boot_settings": "${[\nfor texts in local.boot_values : [\nfor text in texts : sha256(\"${nonsensitive(sensitive(var.boot_salt))}${text}\") if !contains([\"null\", \"{}\"], text)\n]\n]}",
  "boot_values": "${[\nfor documents in local.boot_documents : flatten([\nfor doc in documents : [\nfor it in var.boot_table : [\nfor value in flatten([[\ndoc,\ntry(doc[it.path[0]], null),\ntry(doc[it.path[0]][it.path[1]], null),\ntry(doc[it.path[0]][it.path[1]][it.path[2]], null),\n][length(it.path)]]) : jsonencode(value)\nif(it.onlyWith == \"\" || can(value[it.onlyWith][0])) && try(value.path != it.exceptFile, true)\n] if try(doc.kind, \"\") == it.kind\n]\n])\n]}",
  "never_reboots": "${[for name, row in local.edited : name if local.live && row.node.talos >= 14]}",
  "repairs_a_node": "${anytrue([for action in local.actions : !contains([\"keep\", \"restart\"], action)])}",
  "unsent_boot": "${[for name, goal in local.boot_goals : name if !contains(local.finished, goal)]}",
  "effect": {
    "restart-needed": {
      "class": "order",
      "message": [
        "The config of %s has a new boot setting, and from 1.14 Talos does not reboot for it.",
        "Edit their rebootRevision and deploy again, which restarts them in turn."
      ],
      "offenders": "${(length(local.unsent_boot) > 0 || local.repairs_a_node ? var.applying : true) ? local.awaiting_boot : []}"
    },
    "restart-too-early": {
      "class": "order",
      "message": [
        "This deploy restarts %s before it sends the edit of a boot setting, which Talos would then not read.",
        "Deploy the config edit first, without the hardware edit, new rebootRevision or upgrade to Talos 1.14."
      ],
      "offenders": "${[\nfor name in local.never_reboots : name\nif contains(local.unsent_boot, name) && var.booted[name].at == var.plan_time &&\ncontains(local.finished, \"format.2\")\n]}"
    },
    "taints-differ": {
      "class": "manual",
      "message": [
        "A worker takes its taints only when it registers, so the edit would not reach %s.",
        "Run ${join(\" and \", values(local.taint_commands))}, then deploy again."
      ],
      "offenders": "${keys(local.taint_commands)}"
    }
  },
  "etcd": {
    "etcd-downgrade": {
      "class": "never",
      "message": [
        "This deploy would give %s an etcd that cannot open the data of etcd 3.${local.oldest_tagged_etcd}.",
        "Keep the control planes on their version. Or first deploy a patch that sets cluster.etcd.image to the image",
        "that they run, and keep that patch until their Talos brings that etcd again."
      ],
      "offenders": "${[for name, minor in local.older_etcd : name if !anytrue([for it in local.running_etcd : it <= minor])]}"
    }
  },
  "member_rows": "${{ for name, row in local.changes : name => row if row.vm.control_plane }}",
  "must_list_versions": "${var.cluster.safety_checks && length(local.older_etcd) + length(local.unrecorded_members) > 0}",
  "next_etcd": "${{\nfor name in var.cluster.control_planes : name => min(\ncontains(local.finished, \"members\") ? coalesce(try(var.pinned_etcd[name], null), local.oldest_tagged_etcd) : local.oldest_tagged_etcd,\ncontains(keys(var.pinned_etcd), name) && (local.changes[name].arrives || contains(local.pinned_vms, name))\n? local.oldest_tagged_etcd : var.etcd_minors[var.nodes[name].talos],\n)\n}}",
  "older_etcd": "${{ for name, minor in local.next_etcd : name => minor if local.live && minor < local.oldest_tagged_etcd }}",
  "oldest_tagged_etcd": "${try(min([\nfor row in local.member_rows :\ntry(tonumber(regex(\" etcd\\\\.pinned-(\\\\d+)\", \" ${join(\" \", row.vm.tags)}\")[0]), var.etcd_minors[row.vm.talos], 0)\n]...), 0)}",
  "pinned_vms": "${[for name, row in local.member_rows : name if can(regex(\" etcd\\\\.pinned\", \" ${join(\" \", row.vm.tags)}\"))]}",
  "running_etcd": "${[\nfor name, row in local.member_rows :\ntry(var.etcd_minors[local.running_talos[split(\".\", row.node.hostname)[0]][0]], local.oldest_tagged_etcd)\nif !contains(local.pinned_vms, name)\n]}",
  "running_talos": "${{\nfor node in flatten([for list in var.versioned_node_lists : jsondecode(list).items]) :\nsplit(\".\", node.metadata.name)[0] => try(regex(\"v1\\\\.(\\\\d+)\", node.status.nodeInfo.osImage)[0], \"\")...\n}}",
  "drift": {
    "hardware-drift": {
      "class": "manual",
      "message": [
        "The hardware of %s was edited in Proxmox, and putting it back would skip the health checks.",
        "The plan shows the VM and the value. To keep the value, or a disk that has grown, put it in the program.",
        "${local.taking_over\n? \"While the cluster is taken over, undo the edit in Proxmox instead. See docs/recovery.md.\"\n: \"To undo it, edit the rebootRevision of each such node.\"}"
      ],
      "offenders": "${length(local.drifted_nodes) == 0 && local.hardware_drifted ? [\"a VM of ${var.cluster.id}\"] : local.drifted_nodes}"
    }
  },
  "drifted_nodes": "${[\nfor name, it in var.device_records : name\nif it.changed_at == var.plan_time && it.edited_at != var.plan_time &&\nlocal.running_vms[name] && !local.checked_vms[name]\n]}",
  "hardware_drifted": "${(\nvar.hardware_records.changed_at == var.plan_time && var.hardware_records.edited_at != var.plan_time &&\n!local.any_restart\n)}",
  "may_miss_drift": "${var.hardware_wanted_at == var.plan_time || anytrue([\nfor row in local.inventory : row.restarts || row.starts || !row.exists\n])}",
  "may_restart": "${{\nfor name, row in local.inventory : name => (\nrow.restarts || (!local.may_miss_drift && contains(row.vm.tags, \"hw.restarted\"))\n) && !can(local.unclaimed[name])\n}}",
  "app_pods": "${[\nfor pod in flatten([for answer in var.pod_answers : try(jsondecode(answer.body).items, [])]) : pod\nif !anytrue(concat(\n[for owner in try(pod.metadata.ownerReferences, []) : owner.kind == \"DaemonSet\" && try(owner.controller, false)],\n[for label in [\"longhorn.io/managed-by\", \"rook_cluster\"] : can(pod.metadata.labels[label])],\n[can(pod.metadata.annotations[\"kubernetes.io/config.mirror\"])],\n[contains([\"Succeeded\", \"Failed\"], try(pod.status.phase, \"\"))],\n))\n]}",
  "host_path_volumes": "${[\nfor it in local.written_paths : {\nclaims = [it.claim]\nneeds  = 1\ncopies = [{ node = it.node, path = it.path, up = contains(local.ready_nodes, it.node) }]\n} if can(regex(\"^/var/.\", it.path)) && !can(regex(\"^/var/(run|log|lib/(kubelet|containerd|cni|etcd))(/|$)\", it.path))\n]}",
  "must_list_pods": "${contains(local.finished, \"deploy\") && !alltrue(values(local.going_down)[*].stays)}",
  "pod_reads": "${toset(!local.must_list_pods ? [] : [\nfor name in local.objects.nodes[*].metadata.name : name if contains(local.wiped_nodes, split(\".\", name)[0])\n])}",
  "unpinned_paths": "${{ for volume in local.bound_volumes : volume.claim => volume.path... if length(volume.nodes) == 0 }}",
  "wiped_nodes": "${flatten([\nfor name, row in local.going_down : local.nodes_of[name] if !row.stays && !contains(var.cluster.allow_data_loss, name)\n])}",
  "written_paths": "${flatten([\nfor pod in local.app_pods : [\nfor volume in try(pod.spec.volumes, []) : {\nnode = split(\".\", pod.spec.nodeName)[0]\nclaim = try(\n\"${volume.hostPath.path} of ${pod.metadata.namespace}/${pod.metadata.name}\",\n\"${pod.metadata.namespace}/${volume.persistentVolumeClaim.claimName}\",\n\"\",\n)\npath = try(\nvolume.hostPath.path,\nlocal.unpinned_paths[\"${pod.metadata.namespace}/${volume.persistentVolumeClaim.claimName}\"][0],\n\"\",\n)\n}\nif anytrue([\nfor mount in flatten([for it in try(pod.spec.containers, []) : try(it.volumeMounts, [])]) :\nmount.name == volume.name && !try(mount.readOnly, false)\n])\n]\n])}",
  "adds_members": "${length(setsubtract(var.cluster.control_planes, keys(local.vms))) > 0}",
  "anchor": "${compact(flatten([\nvar.cluster.anchor,\n[for name in var.cluster.control_planes : name if try(local.vms[name].anchor_hostname, \"\") != \"\"],\nvar.cluster.control_planes,\n]))[0]}",
  "claimants": "${{\nfor vm in [for vm in local.own_vms : merge(vm, { text = \" ${join(\" \", vm.tags)} \" })] :\ntry(regex(\" node\\\\.(\\\\S+)\", vm.text)[0], vm.name) => vm...\n}}",
  "cloud_init_slots": "${{\nfor name, row in local.inventory : name => (\ntry(local.hardware_edited[name], false)\n? (row.vm.cloud_init_slot == \"sata4\" ? \"sata5\" : \"sata4\")\n: row.vm.cloud_init_slot\n) if row.wanted\n}}",
  "cluster_tag": "cluster-${var.cluster.prefix}",
  "control_plane_choices": "${distinct(flatten([for name in var.cluster.control_planes : var.nodes[name].hosts]))}",
  "control_plane_hosts": "${[for name in var.cluster.control_planes : local.hosts[name]]}",
  "copies": "${{\nfor name, all in local.claimants : name => concat(\n[for vm in all : vm if vm.vm_id == try(var.nodes[name].vm_id, 0)],\n[for vm in all : vm if vm.vm_id != try(var.nodes[name].vm_id, 0) && vm.status == \"running\"],\n[for vm in all : vm if vm.vm_id != try(var.nodes[name].vm_id, 0) && vm.status != \"running\"],\n)\n}}",
  "generation": "${coalesce(local.tagged_generation, 0) + (local.adds_members ? 1 : 0)}",
  "guests": "${[for vm in var.listed_vms : vm if !coalesce(vm.template, false)]}",
  "hardware_edited": "${{\nfor name, vm in local.vms : name => (\n!local.renewed[name] && !var.nodes[name].held &&\n(vm.hash != var.hardware[name].hash || !contains([\"\", var.hardware[name].backup], vm.backup))\n) if can(var.nodes[name])\n}}",
  "hosts": "${merge(local.settled_hosts, { for turn, name in local.unplaced : name => local.places[turn] })}",
  "hosts_with_quorum": "${[\nfor host in distinct(local.control_plane_hosts) : host\nif 2 * length([for it in local.control_plane_hosts : it if it == host]) >= local.wanted_members &&\nlocal.wanted_members >= 3 && length(local.control_plane_choices) > 1\n]}",
  "inventory": "${{\nfor name in setunion(keys(var.nodes), keys(local.vms)) : name => {\nwanted   = can(var.nodes[name])\nexists   = can(local.vms[name])\nnode     = try(var.nodes[name], local.no_node)\nvm       = try(local.vms[name], local.no_vm)\nrenewed  = try(local.renewed[name], false)\nrestarts = try(local.vms[name].running && local.hardware_edited[name], false)\nstarts   = can(var.nodes[name]) && try(!local.vms[name].running, false)\n}\n}}",
  "listed_by_id": "${{\nfor vm in var.listed_vms :\nvm.vm_id => merge(vm, { has_state = anytrue([for tag in vm.tags : startswith(tag, \"state-\")]) })\n}}",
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
  "own_vms": "${[\nfor vm in local.guests : vm\nif(contains(vm.tags, local.state_tag) || contains(vm.tags, local.lost_tag)) && (\ncontains(vm.tags, local.cluster_tag) || !anytrue([for tag in vm.tags : startswith(tag, \"cluster-\")])\n)\n]}",
  "places": "${flatten([\nfor load in range(length(var.cluster.control_planes)) : [\nfor host in try(var.nodes[local.unplaced[0]].hosts, []) : host\nif length([for name in var.cluster.control_planes : name if local.settled_hosts[name] == host]) <= load\n]\n])}",
  "renewed": "${{ for name, vm in local.vms : name => try(var.records[name].at, \"\") == var.plan_time }}",
  "settled_hosts": "${{\nfor name, node in var.nodes : name => (\ncontains(node.hosts, try(local.vms[name].host, \"\")) ? local.vms[name].host :\ncontains(node.hosts, try(local.holder_hosts[name][0], \"\")) ? local.holder_hosts[name][0] :\nnode.control_plane && length(node.hosts) > 1 ? \"\" :\nnode.first_host\n)\n}}",
  "state_tag": "state-${formatdate(\"YYYYMMDDhhmmss\", var.cluster_record.at)}",
  "tagged_generation": "${try(max([for vm in local.vms : vm.generation if vm.generation != null]...), null)}",
  "unplaced": "${[for name in var.cluster.control_planes : name if local.settled_hosts[name] == \"\"]}",
  "untagged_clones": "${[\nfor name, node in var.nodes : name\nif node.cloned && try(\nlocal.listed_by_id[node.vm_id].name == node.vm_name && local.listed_by_id[node.vm_id].status == \"stopped\" &&\n!local.listed_by_id[node.vm_id].has_state && !coalesce(local.listed_by_id[node.vm_id].template, false),\nfalse\n)\n]}",
  "vip_kept": "${(\n!anytrue([for vm in local.vms : vm.control_plane]) || anytrue([for vm in local.vms : contains(vm.tags, \"api-vip\")])\n)}",
  "vms": "${{\nfor name, vm in { for name, all in local.copies : name => all[0] } : name => {\nid              = vm.vm_id\nhost            = vm.node_name\nrunning         = vm.status == \"running\"\ntags            = vm.tags\nanchor_hostname = try(regex(\" anchor\\\\.(\\\\S+)\", vm.text)[0], \"\")\ntalos           = try(tonumber(regex(\" talos-1\\\\.(\\\\d+) \", vm.text)[0]), null)\nkubernetes      = try(tonumber(regex(\" k8s-1\\\\.(\\\\d+) \", vm.text)[0]), null)\ngeneration      = try(tonumber(regex(\" etcd\\\\.(\\\\d+) \", vm.text)[0]), null)\nhas_role        = can(regex(\" (role-controlplane |role-worker |anchor\\\\.)\", vm.text))\nbuild           = try(regex(\" hw-(\\\\w{4})\", vm.text)[0], \"\")\nhash            = try(regex(\" hw-\\\\w{4}(\\\\w+)\", vm.text)[0], \"\")\ncloud_init_slot = try(regex(\" hw-\\\\w+\\\\.(\\\\w+)\", vm.text)[0], \"\")\nbackup          = try(regex(\" disks\\\\.backup-(\\\\d+)\", vm.text)[0], \"\")\nlocal_iso       = can(regex(\" disks\\\\.0-\\\\S+\\\\.iso \", vm.text))\nvolumes         = try(split(\".\", regex(\" disks\\\\.names\\\\.(\\\\S+)\", vm.text)[0]), [])\ndisks = {\nfor disk in regexall(\"(\\\\d+)-(\\\\d+)\", try(regex(\" disks\\\\.(0-\\\\S+)\", vm.text)[0], \"\")) :\ndisk[0] => tonumber(disk[1])\n}\ncontrol_plane = (\ncan(regex(\" (role-controlplane |anchor\\\\.)\", vm.text)) ||\n(!contains(vm.tags, \"role-worker\") && try(var.nodes[name].control_plane, true))\n)\n}\n}}",
  "wanted_members": "${length(var.cluster.control_planes) + length(var.bare_metal)}",
  "abandoned_holders": "${{\nfor key, holder in local.any_holders : key => holder\nif can(var.kept_disks[key]) && !contains([local.state_tag, local.lost_tag], holder.state) &&\n!contains(flatten(local.guests[*].tags), holder.state)\n}}",
  "any_holders": "${merge([\nfor vm in local.guests : {\nfor it in regexall(\" disks\\\\.of\\\\.([^. ]+)\\\\.(\\\\d+)-(\\\\d+)\\\\.${vm.vm_id} \", \" ${join(\" \", vm.tags)} \") :\n\"${it[0]}.${it[1]}\" => {\nnode  = it[0], slot = it[1], size = tonumber(it[2]), name = vm.name, vm_id = vm.vm_id, host = vm.node_name\nstate = regex(\"state-\\\\d+\", join(\" \", [for tag in vm.tags : tag if startswith(tag, local.holder_prefix)]))\n}\n} if anytrue([for tag in vm.tags : startswith(tag, \"${local.holder_prefix}state-\")])\n]...)}",
  "holder_hosts": "${{ for holder in local.listed_holders : holder.node => holder.host... }}",
  "holder_prefix": "disks.holder.${var.cluster.prefix}.",
  "holder_tag": "${local.holder_prefix}${local.state_tag}",
  "holders": "${{\nfor key, holder in merge(\nlocal.listed_holders,\n{ for key, disk in var.kept_disks : key => merge(disk, { host = local.hosts[disk.node] }) },\n) :\nkey => merge(holder, {\ntags = [local.holder_tag, \"disks.of.${holder.node}.${holder.slot}-${holder.size}.${holder.vm_id}\"]\n})\n}}",
  "kept_slots": "${{\nfor name, vm in local.vms :\nname => compact(split(\".\", try(regex(\" disks\\\\.kept-(\\\\S+)\", \" ${join(\" \", vm.tags)}\")[0], \"\")))\n}}",
  "listed_holders": "${merge(local.abandoned_holders, {\nfor key, holder in local.any_holders : key => holder if contains([local.state_tag, local.lost_tag], holder.state)\n})}",
  "attached_disks": "${{\nfor key, disk in var.kept_disks : key => disk if contains(try(local.kept_slots[disk.node], []), disk.slot)\n}}",
  "copied_disks": "${[\nfor key, disk in local.attached_disks : \"${disk.node} (slot ${disk.slot})\"\nif !can(local.listed_holders[key]) ? false : (\nlocal.changes[disk.node].stays\n? var.kept_volumes[key].attached != var.kept_volumes[key].held\n: var.kept_records[key].swapped_at == var.plan_time && var.kept_records[key].watched_at != var.plan_time &&\n!(local.moves_position[key] && contains(var.cluster.allow_data_loss, disk.node))\n)\n]}",
  "kept": {
    "disk-slot-taken (kept)": {
      "always": true,
      "class": "manual",
      "message": [
        "A CSI volume may be attached where a kept disk returns, and would be taken for it: %s.",
        "Drain the node, and deploy with safety checks. Or ${local.rebuild}"
      ],
      "offenders": "${[\nfor disk in local.returning_disks : \"${disk.node} (slot ${disk.slot})\"\nif !contains(local.without_volumes, split(\".\", var.nodes[disk.node].hostname)[0])\n]}"
    },
    "kept-disk-copy": {
      "always": true,
      "class": "manual",
      "message": "${flatten([\n\"The VM of %s has another volume than its holder, as after a restore, and a rebuild would delete it.\",\n\"Hand that volume to the holder, as docs/storage.md says.\",\n!anytrue(values(local.moves_position)) ? [] : [\n\"A plan cannot tell while a disk at a lower slot comes or goes.\",\n\"If a plan without that edit passes, name the node in allowDataLoss.\",\n],\n])}",
      "offenders": "${local.copied_disks}"
    },
    "kept-disk-lost": {
      "always": true,
      "class": "manual",
      "message": [
        "The holder of a kept disk is gone, and an empty disk would take its place: %s.",
        "If the volume still exists, bring the holder back as docs/storage.md says.",
        "To start empty, name the node in allowDataLoss, and edit its rebuildRevision if it still has a VM."
      ],
      "offenders": "${[for disk in local.lost_holders : \"${disk.node} (slot ${disk.slot}, VM ${disk.vm_id})\"]}"
    }
  },
  "lost_holders": "${{\nfor key, disk in var.kept_disks : key => disk\nif !can(local.listed_by_id[disk.vm_id]) && (\nvar.kept_records[key].attached_at != var.plan_time || can(local.attached_disks[key]) ||\nlocal.actions[disk.node] == \"recreate\"\n) && !(local.changes[disk.node].arrives && contains(var.cluster.allow_data_loss, disk.node))\n}}",
  "moves_position": "${{\nfor key, disk in local.attached_disks : key => (\nlength([for slot in keys(local.vms[disk.node].disks) : slot if tonumber(slot) < tonumber(disk.slot)]) !=\nlength([for slot in keys(var.nodes[disk.node].disks) : slot if tonumber(slot) < tonumber(disk.slot)])\n)\n}}",
  "must_list_volumes": "${var.cluster.safety_checks && local.live && length(local.returning_disks) > 0}",
  "returning_disks": "${{\nfor key, disk in var.kept_disks : key => disk\nif can(local.listed_holders[key]) && contains(try(local.csi_slots[disk.node], []), tonumber(disk.slot))\n}}",
  "without_volumes": "${[\nfor node in flatten([for list in var.volume_node_lists : jsondecode(list).items]) : split(\".\", node.metadata.name)[0]\nif !anytrue([for volume in try(node.status.volumesAttached, []) : strcontains(volume.name, \"proxmox\")])\n]}",
  "first_old_nodes": "${split(\" \", try(var.cluster_record.oldNodes, \"\"))}",
  "has_joined": "${can(var.cluster_record.joined)}",
  "has_no_vm": "${!contains(flatten(local.guests[*].tags), local.cluster_tag)}",
  "has_old_members": "${anytrue([for node in var.joining.old_nodes : node.control_plane])}",
  "join_needs_proof": "${local.join_starts && local.has_old_members}",
  "join_stands": "${local.has_joined && var.origin.at == var.cluster_record.at}",
  "join_starts": "${local.join_unfinished && length(local.vms) == 0}",
  "join_unfinished": "${local.joins && !contains(local.finished, \"deploy\")}",
  "joins": "${var.joining.kubernetes != \"\"}",
  "must_list_old_nodes": "${length(local.successors) > 0}",
  "old_nodes": {
    "adopt-fixed (old nodes)": {
      "always": true,
      "class": "never",
      "message": "${local.joins ? [\n\"This state did not join %s as a cluster that was made elsewhere. Put adopt back as it was, or remove it.\",\n] : [\n\"This state joined %s, which was made elsewhere. Put adopt back, and leave it there when oldNodes is empty.\",\n]}",
      "offenders": "${(local.joins ? !local.has_joined : local.join_stands) && !local.adopts ? [var.cluster.id] : []}"
    },
    "adopt-unchecked (old nodes)": {
      "always": true,
      "class": "never",
      "message": [
        "adopt.oldNodes of %s lists no control plane, so there is no etcd to join. For a new cluster, remove adopt.",
        "If the state is lost, run talos-proxmox adopt --lost-state. See docs/recovery.md."
      ],
      "offenders": "${local.join_starts && !local.has_old_members ? [var.cluster.id] : []}"
    },
    "adopt-unfinished (old nodes)": {
      "always": true,
      "class": "never",
      "message": [
        "Keep %s until one deploy has joined the cluster. See docs/migrating.md."
      ],
      "offenders": "${!local.join_unfinished ? [] : compact([\nvar.cluster.kubernetes != var.joining.kubernetes ? \"kubernetesVersion ${var.joining.kubernetes}\" : \"\",\nvar.cluster.safety_checks ? \"\" : \"safetyChecks\",\nlookup(var.fixed_settings.literals.cluster, \"serviceAccountIssuer\", \"\") == \"(default)\"\n? \"the old cluster's service-account-issuer in a patch of the control planes\" : \"\",\nvar.joining.has_addons ? \"the list of add-ons empty\" : \"\",\n])}"
    },
    "old-node-in-use": {
      "always": true,
      "class": "manual",
      "message": [
        "%s is to get the hostname or the address of an old node that Kubernetes still lists. Choose another.",
        "Or put the old node back into adopt.oldNodes, and run talos-proxmox retire first."
      ],
      "offenders": "${[\nfor name, places in local.successors : name if length(setintersection(places, local.places_in_use)) > 0\n]}"
    },
    "old-node-retired": {
      "class": "never",
      "message": [
        "%s has been retired. Remove it from adopt.oldNodes."
      ],
      "offenders": "${[\nfor name, _ in var.joining.old_nodes : name\nif anytrue([for vm in local.guests : contains(vm.tags, \"retired.${var.cluster.prefix}.${name}\")])\n]}"
    }
  },
  "places_in_use": "${flatten([\nfor node in flatten([for list in var.old_node_lists : jsondecode(list).items]) : [\nsplit(\".\", node.metadata.name)[0],\n[for it in try(node.status.addresses, []) : \"addr-${replace(it.address, \":\", \"-\")}\"],\n]\n])}",
  "successors": "${{\nfor name, node in var.nodes : name => [split(\".\", node.hostname)[0], node.address_tag]\nif !local.is_new && !can(local.vms[name]) && try(var.records[name].at, \"\") == var.plan_time &&\nlength(setintersection(local.first_old_nodes, [split(\".\", node.hostname)[0], node.address_tag])) > 0\n}}",
  "wanted_issuer": "${lookup(merge(values(var.fixed_settings)[*].cluster...), \"serviceAccountIssuer\", \"\")}",
  "budget": {
    "control-planes-gone": {
      "class": "manual",
      "message": [
        "No control plane of this cluster would remain, and etcd goes with the last.",
        "Keep one. If their VMs are gone: ${local.recover}"
      ],
      "offenders": "${[for name in var.cluster.control_planes : name if local.live && !local.member_remains]}"
    },
    "quorum-lost": {
      "class": "manual",
      "message": [
        "etcd has lost its quorum, since the VMs of %s are gone. New ones could not join.",
        "${local.recover}"
      ],
      "offenders": "${[\nfor name in local.vanished : name if local.member_count > 0 && local.member_count <= length(local.vanished)\n]}"
    },
    "rebuild-control-planes": {
      "class": "order",
      "message": [
        "This deploy rebuilds a control plane, and changes %s at once, so etcd could lose its quorum.",
        "Rebuild one control plane in a deploy that adds and removes none."
      ],
      "offenders": "${local.drops_member && length(local.changing_members) > 1 ? local.changing_members : []}"
    },
    "rebuild-needs-three": {
      "class": "never",
      "message": [
        "Rebuilding one of fewer than three control planes loses etcd. Deploy three control planes first."
      ],
      "offenders": "${[for name, row in local.changes : name if row.drops_member && local.member_count < 3]}"
    },
    "rebuild-unverified": {
      "class": "order",
      "message": [
        "No deploy with safety checks has finished since etcd's members changed, so rebuilding %s could cost the quorum.",
        "Deploy without the rebuild first. If talosctl etcd members lists a node that is gone, remove that member.",
        "Only if the node to rebuild is dead, stop its VM instead."
      ],
      "offenders": "${[\nfor name, row in local.changes : name\nif row.drops_member && !row.leaves_etcd && row.vm.running &&\nlength(local.changing_members) == 1 && !local.members_verified\n]}"
    },
    "rebuild-unverified (renamed)": {
      "class": "order",
      "message": [
        "The state has no record of the hostname and role of %s yet, so it would not leave etcd for new ones.",
        "Deploy without the rebuild first."
      ],
      "offenders": "${[\nfor name, row in local.unrecorded_members : name\nif row.leaves_etcd || !can(local.running_talos[split(\".\", row.node.hostname)[0]])\n]}"
    },
    "rebuild-workers": {
      "class": "order",
      "message": [
        "This deploy rebuilds more workers of %s than maxUnavailable allows.",
        "Rebuild fewer in each deploy, and those of one group only."
      ],
      "offenders": "${[\nfor group, limit in var.cluster.max_unavailable : group\nif local.live && length(try(local.rebuilt_workers[group], [])) > (length(local.rebuilt_workers) > 1 ? 0 : limit)\n]}"
    },
    "resize-beside-stopped": {
      "class": "order",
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
  "member_remains": "${length(var.bare_metal) > 0 || anytrue([for row in local.staying : row.node.control_plane])}",
  "members_verified": "${(\ncontains(local.finished, local.members_goal) || !contains(local.finished, \"deploy\") ||\n(!contains(local.finished, \"members\") && local.members_will_leave)\n)}",
  "rebuilt": "${[for name, row in local.changes : name if row.action == \"rebuild\"]}",
  "rebuilt_workers": "${{ for name in local.rebuilt : var.nodes[name].group => name... if !var.nodes[name].control_plane }}",
  "recover": "Restore them from a Proxmox backup, or run talos-proxmox etcd restore FILE. See docs/recovery.md.",
  "unrecorded_members": "${{\nfor name, row in local.changes : name => row\nif row.drops_member && row.vm.running && var.origin.at == var.plan_time\n}}",
  "vanished": "${[for name, row in local.changes : name if row.node.control_plane && row.action == \"recreate\"]}",
  "address_owners": "${{ for name, node in var.nodes : node.address_tag => name }}",
  "before_vms": {
    "adopt-fixed": {
      "class": "never",
      "message_by_node": "${{\nfor name in [local.anchor] : name => local.adopt_fixed if local.adopt_fixed != \"\"\n}}"
    },
    "adopt-unchecked": {
      "class": "manual",
      "message_by_node": "${{\nfor name in [local.anchor] : name => join(\" \", [\n\"This state is not prepared to take over from ${var.adopt.state_tag}. Run talos-proxmox adopt --lost-state,\",\n\"and add the lines that it prints. For a new cluster, remove adopt. See docs/recovery.md.\",\n]) if local.adopt_unchecked\n}}"
    },
    "cluster-fixed": {
      "class": "never",
      "message_by_node": "${{\nfor name in [local.anchor] : name => format(local.cluster_fixed, join(\", nor its \", local.cluster_edits.literals))\nif length(local.cluster_edits.literals) > 0 && local.adopt_fixed == \"\"\n}}"
    },
    "cluster-fixed (tokens)": {
      "class": "never",
      "message_by_node": "${{\nfor name in [local.anchor] : name => format(local.cluster_fixed, join(\", nor its \", local.cluster_edits.tokens))\nif length(local.cluster_edits.tokens) > 0\n}}"
    },
    "vm-id-taken": {
      "class": "manual",
      "message_by_node": "${{\nfor name, vm in local.id_holders : name => (\nvm.has_state && var.cluster_record.at == var.plan_time\n? \"VM ID ${vm.vm_id} belongs to ${vm.name}, which another Terraform state made. ${local.lost_state}\"\n: contains(local.taken_away, name)\n? \"${vm.name} now belongs to another Terraform state. Use that one, and discard this. See docs/recovery.md.\"\n: can(local.vms[name])\n? \"VM ID ${vm.vm_id} belongs to ${vm.name}. Give ${name} the vmId ${local.vms[name].id} of its own VM.\"\n: join(\" \", [\n\"VM ID ${vm.vm_id} belongs to another VM, ${vm.name}.\",\n\"If that VM is this node, give it back the name ${var.nodes[name].vm_name} and the tag ${local.state_tag}.\",\nformat(local.move_node, name, vm.vm_id),\n])\n)\nif !contains(local.untagged_clones, name) && length(local.cluster_edits.literals) == 0 && !local.adopt_unchecked\n}}"
    },
    "vm-id-taken (kept disk)": {
      "class": "manual",
      "message_by_node": "${{\nfor name, disks in {\nfor key, disk in var.kept_disks : disk.node => disk...\nif can(local.listed_by_id[disk.vm_id]) && !can(local.listed_holders[key])\n} :\nname => join(\" \", local.is_new ? [\"Another state holds a kept disk of ${name}.\", local.lost_state] : [\n\"VM ID ${disks[0].vm_id} is for the holder of a kept disk of ${name}, but another VM or state has it.\",\n\"Restore that state as docs/recovery.md says, or give the disk another slot.\",\n\"If that VM is this disk's holder, give it the tags\",\n\"${join(\" and \", local.holders[\"${name}.${disks[0].slot}\"].tags)}.\",\n])\n}}"
    }
  },
  "disk_lists": "${{ for name, node in var.nodes : name => join(\".\", [for slot, size in node.disks : \"${slot}-${size}\"]) }}",
  "had_secrets": "${contains(local.finished, \"format.2\") || anytrue([\nfor vm in local.vms : contains(vm.tags, local.state_tag) && length(setintersection(vm.tags, [\"hw.kept\", \"hw.restarted\"])) > 0\n])}",
  "id_holders": "${{\nfor name, node in var.nodes : name => local.listed_by_id[node.vm_id]\nif can(local.listed_by_id[node.vm_id]) && try(local.vms[name].id, 0) != node.vm_id\n}}",
  "identity": {
    "address-taken": {
      "always": true,
      "class": "order",
      "message": [
        "Another node is to get the address of %s, which still exists.",
        "Remove the old node in one deploy and add the new one in the next, or keep its name.",
        "If that VM is only a copy, remove its tags."
      ],
      "offenders": "${[\nfor name, row in local.changes : name\nif anytrue([for tag in row.vm.tags : try(local.address_owners[tag], name) != name])\n]}"
    },
    "address-taken (other cluster)": {
      "always": true,
      "class": "never",
      "message": [
        "A new node is to get the address of %s, which runs in another cluster and would receive its config.",
        "Choose another address. If that cluster is this one under a lost state: ${local.lost_state}"
      ],
      "offenders": "${[\nfor vm in local.guests : vm.name\nif vm.status == \"running\" && !contains(vm.tags, local.cluster_tag) && !contains(local.own_ids, vm.vm_id) &&\nanytrue([for tag in vm.tags : try(!local.inventory[local.address_owners[tag]].exists, false)])\n]}"
    },
    "release-foreign": {
      "class": "manual",
      "message": [
        "An add-on would overwrite a Helm release that this stack did not install: %s.",
        "Give the add-on another releaseName, uninstall that release, or set takeOwnership to replace it."
      ],
      "offenders": "${local.foreign_releases}"
    },
    "release-pending": {
      "class": "manual",
      "message": [
        "An install or upgrade of an add-on has not ended, and Helm starts no other.",
        "If none is running, remove its record with %s, and deploy again."
      ],
      "offenders": "${[for it in local.pending_revisions : \"\\\"kubectl delete secret -n ${it.namespace} ${it.name}\\\"\"]}"
    },
    "second-copy": {
      "always": true,
      "class": "manual",
      "message": [
        "Another Terraform state made VMs for a cluster named ${var.cluster.prefix}: %s.",
        "${local.lost_state}",
        "A second cluster needs another clusterName, and addresses and secrets of its own."
      ],
      "offenders": "${[\nfor vm in local.guests : vm.name\nif contains(vm.tags, local.cluster_tag) && !contains(local.own_ids, vm.vm_id)\n]}"
    },
    "secrets-replaced": {
      "always": true,
      "class": "never",
      "message": [
        "This plan gives the running cluster %s new secrets, which would lock Terraform out of it.",
        "Plan without -replace, or restore the state that has talos_machine_secrets.${var.cluster.root}_secrets.",
        "If the last deploy could not save its state, that is errored.tfstate. Failing that, see docs/recovery.md."
      ],
      "offenders": "${var.secrets_made_at == var.plan_time && local.had_secrets ? [var.cluster.id] : []}"
    },
    "tag-missing": {
      "always": true,
      "class": "manual",
      "message": [
        "A VM lacks a tag that this plan must compare with: %s. Add it in Proxmox.",
        "If you have edited that setting since the last deploy, write the value from before the edit."
      ],
      "offenders": "${flatten([\nfor name, row in local.changes : [\nrow.stays && row.vm.talos == null ? [\"${name} (talos-1.${row.node.talos})\"] : [],\nrow.stays && row.vm.kubernetes == null ? [\"${name} (k8s-1.${local.kubernetes_minor})\"] : [],\nrow.stays && length(row.vm.disks) == 0 ? [\"${name} (disks.${local.disk_lists[name]})\"] : [],\nrow.stays && length(row.vm.disks) > 1 && length(row.vm.volumes) == 0 && contains(local.finished, \"format.2\")\n? [\"${name} (disks.names.${try(join(\".\", row.node.volumes), \"\")})\"] : [],\n!row.stays && !row.vm.has_role ? [\"${name} (role-worker, role-controlplane or anchor.HOSTNAME)\"] : [],\n] if row.exists && local.live\n])}"
    },
    "vm-copy": {
      "always": true,
      "class": "manual",
      "message": [
        "A copy of a node has another VM ID than the node: %s. Restore a backup under the node's own ID.",
        "If that VM is not to be the node, stop it and remove its tags."
      ],
      "offenders": "${flatten([\nfor name, copies in local.copies : [\nfor index, vm in copies : \"${name} (VM ${vm.vm_id})\"\nif vm.vm_id != try(var.nodes[name].vm_id, copies[0].vm_id) &&\n(index == 0 ? !local.renewed[name] : vm.status == \"running\")\n]\n])}"
    },
    "vm-id-taken": {
      "always": true,
      "class": "manual",
      "message": [
        "A VM that this cluster did not make has the name and the VM ID of %s.",
        "Give the node another vmId, or delete that VM."
      ],
      "offenders": "${[for name in local.untagged_clones : name if try(var.records[name].at, \"\") == var.plan_time]}"
    },
    "volume-owner-taken": {
      "always": true,
      "class": "manual",
      "message": [
        "An add-on names its volumes after the ID of %s, and they would be deleted with that VM.",
        "If there is no volume yet, set another ownerVmId.",
        "Otherwise delete the VM with plain qm destroy, which leaves them, and make it again under another ID."
      ],
      "offenders": "${[for vm in var.listed_vms : \"${vm.name} (VM ${vm.vm_id})\" if contains(var.volume_owners, vm.vm_id)]}"
    }
  },
  "lost_state": "${join(\" \", [\n\"Restore the state, and check the names of the stack and of the cluster's construct.\",\n\"If the state is lost for good, run talos-proxmox adopt --lost-state, and add the lines that it prints.\",\n\"See docs/recovery.md.\",\n])}",
  "move_node": "${join(\" \", [\n\"If the state holds the VM of %[1]s, a removal or rebuild would delete that other VM.\",\nlocal.forget_vm,\n\"Then give %[1]s another vmId and a new rebuildRevision.\",\n])}",
  "own_ids": "${local.own_vms[*].vm_id}",
  "before_addons": {
    "node-fixed": {
      "always": true,
      "class": "never",
      "message": "${local.fixed_refusals.literals.message}",
      "offenders": "${local.fixed_refusals.literals.offenders}"
    },
    "node-fixed (tokens)": {
      "always": true,
      "class": "never",
      "message": "${local.fixed_refusals.tokens.message}",
      "offenders": "${local.fixed_refusals.tokens.offenders}"
    },
    "vm-id-taken (recorded)": {
      "always": true,
      "class": "manual",
      "message": "${[\nfor name in local.lost_ids :\n\"Another VM has the ID of ${name}. ${format(local.move_node, name, var.records[name].vmId)}\"\n]}",
      "offenders": "${local.lost_ids}"
    }
  },
  "cluster_edits": "${{\nfor kind, settings in var.fixed_settings : kind => [\nfor key, value in settings.cluster : \"${key} from ${var.cluster_record[key]} to ${value}\"\nif try(var.cluster_record[key] != value, false)\n]\n}}",
  "cluster_fixed": "${join(\" \", [\n\"Cluster ${var.cluster.id} cannot change its %s: that is fixed at creation.\",\n\"Put the old value back, or make a second cluster and move the workloads.\",\n])}",
  "csi_slots": "${{\nfor name, disks in local.disk_edits :\nname => [for slot in disks.added : slot if slot > disks.highest && slot < disks.first_safe]\n}}",
  "deleted_disks": "${{\nfor name, row in local.changes : name => (\nrow.stays ? try(local.disk_edits[name].removed, []) :\nlength(row.vm.disks) == 0 ? [\"unknown\"] :\n[\nfor slot, size in row.vm.disks : slot\nif slot != \"0\" && !(contains(local.kept_slots[name], slot) && can(var.kept_disks[\"${name}.${slot}\"]))\n]\n) if local.live && row.exists && row.action != \"create\" && !contains(var.cluster.allow_data_loss, name)\n}}",
  "disk_edits": "${{\nfor name, row in local.edited : name => {\nadded   = [for slot, size in row.node.disks : tonumber(slot) if !can(row.vm.disks[slot])]\nremoved = [for slot, size in row.vm.disks : tonumber(slot) if !can(row.node.disks[slot])]\nshrinks = anytrue([for slot, size in row.vm.disks : try(row.node.disks[slot], size) < size])\nhighest = max(keys(row.vm.disks)...)\nfirst_safe = min(30, 24 + length(row.vm.disks))\n} if length(row.vm.disks) > 0\n}}",
  "fixed_edits": "${{\nfor kind, settings in var.fixed_settings : kind => [\nfor name, edits in {\nfor name, wanted in settings.nodes : name => [\nfor key, value in wanted : \"${key} from ${var.records[name][key]} to ${value}\"\nif try(var.records[name][key] != value, false)\n] if !contains(local.lost_ids, name)\n} : \"Node ${name} cannot change its ${join(\", nor its \", edits)}: that is fixed at creation.\" if length(edits) > 0\n]\n}}",
  "fixed_refusals": "${{\nfor kind, edits in local.fixed_edits : kind => {\noffenders = edits\nmessage = flatten([\nslice(edits, 0, min(3, length(edits))),\nlength(edits) > 3 ? [\"${length(edits)} nodes have such an edit.\"] : [],\n\"Put the old value back, or ${local.rebuild}\",\n])\n}\n}}",
  "intent": {
    "data-loss": {
      "always": true,
      "class": "never",
      "message": [
        "This deploy deletes the data disks of %s, with all that is on them.",
        "If you mean that, name each such node in allowDataLoss for this deploy.",
        "A kept disk is only taken from its node, and stays with its holder."
      ],
      "offenders": "${[\nfor name, slots in local.deleted_disks : \"${name} (slot ${join(\", \", slots)})\"\nif length(slots) > 0 && !contains(concat(local.tidied, local.outdated), name)\n]}"
    },
    "disk-order": {
      "always": true,
      "class": "never",
      "message": [
        "The order of the disks of %s is fixed.",
        "Give a new disk a slot above all others, and remove and add disks in separate deploys.",
        "A kept disk that was dropped has its data only at its old slot.",
        "Or ${local.rebuild}"
      ],
      "offenders": "${[\nfor name, disks in local.disk_edits : name\nif anytrue([for slot in disks.added : slot < disks.highest || length(disks.removed) > 0])\n]}"
    },
    "disk-order (kept)": {
      "always": true,
      "class": "never",
      "message": [
        "A disk of %s cannot be removed below one that is kept.",
        "Leave it, or edit the node's rebuildRevision too, which deletes the VM with each disk that is not kept."
      ],
      "offenders": "${distinct([\nfor disk in var.kept_disks : disk.node\nif anytrue([for slot in try(local.disk_edits[disk.node].removed, []) : slot < tonumber(disk.slot)])\n])}"
    },
    "disk-renamed": {
      "always": true,
      "class": "never",
      "message": [
        "A data disk would get another name, and never be mounted again: %s.",
        "Put its key in dataDisks back, or add a disk with the new name and copy the data."
      ],
      "offenders": "${flatten([\nfor name, row in local.edited : [\nfor pair in setproduct(row.vm.volumes, row.node.volumes) : \"${name} (from ${pair[0]} to ${pair[1]})\"\nif pair[0] != pair[1] && split(\"-\", pair[0])[0] == split(\"-\", pair[1])[0] &&\n!anytrue([for it in pair : can(regex(\"^\\\\d+-$\", it))])\n]\n])}"
    },
    "disk-shrinks": {
      "class": "never",
      "message": [
        "A disk of %s would shrink, which Proxmox cannot do.",
        "Put the old size back, or ${local.rebuild}"
      ],
      "offenders": "${[for name, disks in local.disk_edits : name if disks.shrinks]}"
    },
    "disk-shrinks (kept)": {
      "class": "never",
      "message": [
        "The kept disk of %s would shrink, which not even a rebuild can do. Put the old size back."
      ],
      "offenders": "${[\nfor key, disk in var.kept_disks : \"${disk.node} (slot ${disk.slot})\"\nif try(disk.size < local.listed_holders[key].size, false)\n]}"
    },
    "disk-slot-taken": {
      "always": true,
      "class": "never",
      "message": [
        "A CSI volume may be attached at the slot of a new disk, and would be taken for it.",
        "Give the new disk a higher slot on %s. Or ${local.rebuild}"
      ],
      "offenders": "${[\nfor name, disks in local.disk_edits : \"${name} (slot ${disks.first_safe} or higher)\"\nif anytrue([for slot in local.csi_slots[name] : !can(local.returning_disks[\"${name}.${slot}\"])])\n]}"
    },
    "group-renamed": {
      "always": true,
      "class": "order",
      "message": [
        "This deploy deletes %s before the new group ${join(\", \", local.new_groups)} has joined.",
        "To rename a group and keep its VMs, keep the nodes' names with nameFormat.",
        "Else add the new group first and remove them in the next deploy, or name each in allowDataLoss."
      ],
      "offenders": "${[\nfor name, row in local.changes : name\nif local.live && !row.wanted && !row.vm.control_plane && length(local.new_groups) > 0 &&\n!contains(var.cluster.allow_data_loss, name)\n]}"
    },
    "kept-disk-fixed": {
      "always": true,
      "class": "never",
      "message": [
        "keep is fixed when a disk is made, and this deploy changes it for %s.",
        "Put it back. To move the data, add a disk at another slot and copy it there.",
        "If you did not change it, give the VM back its tag, such as disks.kept-1.2 for slots 1 and 2."
      ],
      "offenders": "${flatten([\nfor name, row in local.edited : [\nfor slot, size in row.node.disks : \"${name} (slot ${slot})\"\nif can(row.vm.disks[slot]) && contains(local.kept_slots[name], slot) != can(var.kept_disks[\"${name}.${slot}\"])\n]\n])}"
    },
    "kept-disk-host": {
      "class": "manual",
      "message": [
        "A node would be put on another host than its kept disk, which %s holds. Keep the node on that host.",
        "Only if the disk's storage is shared, migrate that holder in Proxmox first."
      ],
      "offenders": "${[\nfor key, holder in local.listed_holders : \"${holder.name} (on ${holder.host})\"\nif can(var.kept_disks[key]) && try(\nlocal.hosts[holder.node] != holder.host &&\n(local.changes[holder.node].arrives || can(local.migrating[holder.node])),\nfalse\n)\n]}"
    },
    "local-iso": {
      "class": "never",
      "message": [
        "%s cannot migrate while its ISO is on the host's own storage. List that host.",
        "Or first deploy imageOptions with shared storage or the DISK format, and then move the node.",
        "Or ${local.rebuild}"
      ],
      "offenders": "${[for name, row in local.migrating : \"${name} (on ${row.vm.host})\" if row.vm.local_iso]}"
    },
    "pci-migration": {
      "class": "manual",
      "message": [
        "%s cannot migrate while it runs with a PCI or USB device.",
        "List that host, or shut the VM down first, or ${local.rebuild}"
      ],
      "offenders": "${[for name, row in local.migrating : \"${name} (on ${row.vm.host})\" if row.vm.running && row.node.pci]}"
    },
    "rebuild-unasked": {
      "always": true,
      "class": "never",
      "message": [
        "Removing the rebuildRevision of %s would delete its VM with all its disks.",
        "Put the value back, and leave it there for as long as the node lives."
      ],
      "offenders": "${local.tidied}"
    },
    "state-outdated": {
      "always": true,
      "class": "manual",
      "message": "${flatten([\n\"The state is older than the VM of %s, and a deploy could wipe that node. Restore the newest state.\",\n\"If that is lost, bring this one up to date, which touches no VM.\",\n\"To do so, run: terraform apply\",\n[for name in local.outdated : \"-target='terraform_data.${var.cluster.root}_nodes[\\\"${name}\\\"]'\"],\n\"-target=terraform_data.${var.cluster.root}_roll\",\n])}",
      "offenders": "${[for name in local.outdated : \"${name} (VM ${local.vms[name].id})\"]}"
    }
  },
  "lost_ids": "${[\nfor name, record in var.records : name\nif try(tonumber(record.vmId) != try(local.vms[name].id, 0) && can(local.listed_by_id[record.vmId].name), false) &&\n!contains(local.untagged_clones, name) && try(record.at, \"\") != var.plan_time\n]}",
  "migrating": "${{ for name, row in local.edited : name => row if local.hosts[name] != row.vm.host }}",
  "new_groups": "${[\nfor group, actions in { for row in local.changes : row.node.group => row.action... if row.wanted } : group\nif alltrue([for action in actions : action == \"create\"])\n]}",
  "no_build": "${substr(sha256(\"\"), 0, 4)}",
  "outdated": "${[\nfor name, row in local.changes : name\nif try(row.renewed && (row.stays || contains([\"\", var.hardware[name].build], row.vm.build)), false)\n]}",
  "rebuild": "edit its rebuildRevision, which deletes the VM with all its disks and the data on them, except kept disks.",
  "tidied": "${[\nfor name, row in local.changes : name\nif try(row.renewed && var.hardware[name].build == local.no_build, false) && !contains(local.outdated, name)\n]}",
  "anchor_vanished": "${(\nlength(local.tagged_anchors) == 0 && length(local.vanished) == 0 && length(local.staying) > 0 &&\nalltrue([for row in local.staying : row.vm.has_role]) &&\ncontains(local.finished, \"deploy\") && !contains(local.finished, \"resets.${local.anchor}\")\n)}",
  "leaving": {
    "anchor-new": {
      "class": "order",
      "message": [
        "${local.anchor} cannot be the anchor before it has joined. Set anchorNode to %s for this deploy."
      ],
      "offenders": "${[\nfor name, row in local.tagged_anchors : name if local.live && !local.changes[local.anchor].vm.control_plane\n]}"
    },
    "anchor-removed": {
      "class": "order",
      "message": [
        "%s is the anchor, which cannot leave etcd.",
        "Set anchorNode to another control plane and deploy; then remove or rename it.",
        "If that VM is only a copy, remove its tags."
      ],
      "offenders": "${[\nfor name, row in local.tagged_anchors : name\nif !row.node.control_plane || row.node.hostname != row.vm.anchor_hostname\n]}"
    },
    "anchor-removed (VM is gone)": {
      "class": "order",
      "message": [
        "The anchor of %s has lost its VM and left the program, so it would stay a member of etcd.",
        "Put it back and deploy, which makes it again. Then move anchorNode and deploy, and then remove it."
      ],
      "offenders": "${local.anchor_vanished ? [var.cluster.id] : []}"
    },
    "dead-member-removed": {
      "class": "order",
      "message": [
        "%s is stopped, so it cannot leave etcd. Start it, or ${local.rebuild} Remove it in the next deploy.",
        "If it has left already or never joined, delete its VM in Proxmox."
      ],
      "offenders": "${[for name, row in local.changes : name if row.leaves_etcd && !row.vm.running]}"
    },
    "removal-unprepared": {
      "class": "order",
      "message": [
        "%s might go without leaving etcd, which can cost the quorum.",
        "No deploy with safety checks, this anchor and these control planes has finished.",
        "Deploy without the removal first. If talosctl etcd members does not list a node, delete its VM in Proxmox."
      ],
      "offenders": "${[\nfor name, row in local.changes : name\nif row.leaves_etcd && row.vm.anchor_hostname == \"\" && row.vm.running && !local.members_will_leave\n]}"
    },
    "removal-unprepared (too few stay)": {
      "class": "order",
      "message": [
        "%s cannot leave etcd while there is no VM for ${join(\", \", local.without_vm)}.",
        "Deploy without the removal first."
      ],
      "offenders": "${[\nfor name, row in local.changes : name if row.leaves_etcd && 2 * length(local.without_vm) >= local.wanted_members\n]}"
    }
  },
  "members_will_leave": "${contains(local.finished, \"resets.${local.anchor}\") && (\ncontains(local.finished, \"etcd.${coalesce(local.tagged_generation, \"missing\")}\") ||\n(coalesce(local.tagged_generation, 0) == 0 && !contains(local.finished, \"format.2\"))\n)}",
  "tagged_anchors": "${{ for name, row in local.changes : name => row if row.vm.anchor_hostname != \"\" }}",
  "without_vm": "${[for name in var.cluster.control_planes : name if !local.changes[name].exists]}",
  "maintenance": {
    "host-in-maintenance": {
      "class": "manual",
      "message": [
        "The host %s is in maintenance, and a deploy would undo that.",
        "Once the host is back, run: talos-proxmox maintenance end %s"
      ],
      "offenders": "${distinct(flatten([\nfor vm in local.vms : regexall(\" host-maintenance\\\\.(\\\\S+)\", \" ${join(\" \", vm.tags)}\")\n]))}"
    }
  },
  "addons_change": "${var.addons_changed_at == var.plan_time}",
  "kept_members": "${length([for row in local.changes : row if row.node.control_plane && row.exists])}",
  "pairs": {
    "addons-with-control-planes": {
      "class": "order",
      "message": [
        "This deploy changes the list of add-ons, or of your own resources in Kubernetes,",
        "and cannot safely remove or rebuild %s meanwhile.",
        "Deploy the two changes one after the other."
      ],
      "offenders": "${[\nfor name, row in local.changes : name\nif(row.leaves_etcd || row.drops_member) && (local.addons_change || var.clients_changed_at == var.plan_time)\n]}"
    },
    "addons-with-control-planes (API may be down)": {
      "class": "order",
      "message": [
        "This deploy changes the list of add-ons, and cannot tell what Helm has installed while %s is down.",
        "Deploy without that change first."
      ],
      "offenders": "${[\nfor name in var.cluster.control_planes : name\nif local.addons_change && contains(local.finished, \"deploy\") && !var.cluster.leased_api &&\ncontains([\"start\", \"recreate\"], local.actions[name])\n]}"
    },
    "addons-with-rebuild": {
      "class": "order",
      "message": [
        "This deploy changes the list of add-ons, and under DHCP cannot make, restart or delete the VM of %s meanwhile.",
        "Deploy the two changes one after the other."
      ],
      "offenders": "${[\nfor name, row in local.changes : name\nif var.cluster.leased_api && local.live && local.addons_change && row.action != \"keep\" &&\n!row.leaves_etcd && !row.drops_member && !local.join_unfinished\n]}"
    },
    "addons-with-services": {
      "class": "never",
      "message": [
        "This deploy changes the add-ons' releases and the extension services of %s, which under DHCP has no safe order.",
        "Add or remove Tailscale, or another ExtensionServiceConfig, in a deploy of its own."
      ],
      "offenders": "${(\nvar.cluster.leased_api && local.addons_change && var.services_changed_at == var.plan_time &&\ncontains(local.finished, \"members\") ? [var.cluster.id] : []\n)}"
    },
    "rebuild-with-resize": {
      "class": "order",
      "message": [
        "This deploy rebuilds %s and restarts ${join(\", \", local.restarting)}, which cannot wait for it.",
        "Deploy the two changes one after the other."
      ],
      "offenders": "${[for name in local.rebuilt : name if local.any_restart]}"
    },
    "removal-with-upgrade": {
      "class": "order",
      "message": [
        "This deploy removes %s, and the upgrade of Kubernetes would fail on its Node.",
        "Upgrade in one deploy, and remove nodes in the next."
      ],
      "offenders": "${[for name, row in local.changes : name if !row.wanted && anytrue(local.other_nodes[*].ready)]}"
    },
    "resize-with-scaling": {
      "class": "order",
      "message": [
        "This deploy adds or removes control planes, and cannot safely restart %s meanwhile.",
        "Deploy the two changes one after the other."
      ],
      "offenders": "${[\nfor name in local.restarting : name\nif(var.nodes[name].control_plane && local.scales_members && local.kept_members + length(var.bare_metal) < 3) ||\n(var.cluster.platform_addons && local.adds_members)\n]}"
    }
  },
  "scales_members": "${local.adds_members || local.member_count - length(var.bare_metal) > local.kept_members}",
  "ask_storage_again": "${(\nlocal.storage_witness == \"\" ? \"Start a control plane first.\" :\n\"Its login is being renewed or was refused. Deploy without this edit first, or run `talos-proxmox deploy`.\"\n)}",
  "can_ask_storage": "${local.storage_witness != \"\" && !(local.tracks_reboots && var.login_fetched_at == var.plan_time)}",
  "doomed_volumes": "${[\nfor volume in concat(local.replicated_volumes, local.local_volumes, local.host_path_volumes) : merge(volume, {\ncopies = [\nfor copy in volume.copies : merge(copy, {\ngoes_with = [\nfor name, kept in local.kept_paths : name\nif contains(local.nodes_of[name], copy.node) && !anytrue([for it in kept : startswith(lower(\"${copy.path}/\"), it)])\n]\n})\n]\n})\n]}",
  "going_down": "${{\nfor name, row in local.changes : name => row\nif local.plan_guards_storage && var.cluster.safety_checks && local.live && (\ncontains([\"restart\", \"rebuild\", \"remove\"], row.action) ||\n(row.action == \"keep\" && (contains(local.rebooting_groups, row.node.group) || try(row.vm.talos - row.node.talos != 0, false)))\n)\n}}",
  "holders_going_down": "${[\nfor name in local.ready_going_down : name\nif length(setintersection(local.nodes_of[name], local.replica_holders)) > 0 &&\n(local.going_down[name].stays || !contains(var.cluster.allow_data_loss, name))\n]}",
  "kept_paths": "${{\nfor name, row in local.going_down : name => [\nfor disk in [for it in try(row.node.volumes, []) : regex(\"^(\\\\d+)-(.*)$\", it)] :\ndisk[1] == \"\" ? \"/dev/\" : \"/var/mnt/${disk[1]}/\"\nif contains(local.kept_slots[name], disk[0]) && can(var.kept_disks[\"${name}.${disk[0]}\"])\n] if !row.stays\n}}",
  "lost_claims": "${{\nfor loss in flatten([\nfor volume in local.doomed_volumes : [\nfor name in flatten(volume.copies[*].goes_with) : { name = name, claims = volume.claims }\n] if length([for copy in volume.copies : copy if copy.up && length(copy.goes_with) == 0]) < volume.needs\n]) : loss.name => loss.claims... if !contains(var.cluster.allow_data_loss, loss.name)\n}}",
  "nodes_of": "${{\nfor name, own in local.own_node_names : name => concat(\n[own],\n[for other in local.strangers : other if !local.going_down[name].stays && !can(local.readiness[own])],\n)\n}}",
  "own_node_names": "${{ for name, row in local.going_down : name => split(\".\", coalesce(row.node.hostname, name))[0] }}",
  "plan_guards_storage": true,
  "ready_going_down": "${[for name, nodes in local.nodes_of : name if length(setintersection(nodes, local.ready_nodes)) > 0]}",
  "rebooting_groups": "${[for group, at in var.rebooted_at : group if at == var.plan_time && local.tracks_reboots]}",
  "replica_holders": "${distinct(flatten([for it in local.replicated_volumes : [for copy in it.copies : copy.node if copy.up]]))}",
  "storage": {
    "storage-degraded": {
      "class": "manual",
      "message": [
        "This deploy takes %s down, while ${join(\"; \", slice(local.storage_problems, 0, min(5, length(local.storage_problems))))}.",
        "Deploy again once that is over, or run `talos-proxmox deploy`, which waits for it."
      ],
      "offenders": "${[for name in local.ready_going_down : name if length(local.storage_problems) > 0]}"
    },
    "storage-needs-wait": {
      "class": "manual",
      "message": [
        "This deploy takes %s down, and Terraform cannot wait between them for",
        "${length(local.holders_going_down) > 0 ? \"Longhorn or Ceph to catch up.\" : \"extraHealthChecks.\"}",
        "Run `talos-proxmox deploy`, which does."
      ],
      "offenders": "${[\nfor name in local.ready_going_down : name\nif length(local.ready_going_down) > 1 && length(local.holders_going_down) + length(var.extra_checks) > 0\n]}"
    },
    "storage-unknown": {
      "class": "manual",
      "message": [
        "This deploy takes %s down, and the plan cannot ask Kubernetes what data is there.",
        "${local.ask_storage_again}"
      ],
      "offenders": "${[for name, _ in local.going_down : name if local.member_remains && local.storage_is_unknown]}"
    },
    "volume-loss": {
      "class": "manual",
      "message": [
        "This deploy deletes the last copy of %s.",
        "Move that data first; `talos-proxmox deploy` does so for replicas.",
        "If it may go, name each such node in allowDataLoss for this deploy."
      ],
      "offenders": "${[for name, claims in local.lost_claims : \"${join(\", \", distinct(flatten(claims)))} on ${name}\"]}"
    }
  },
  "storage_is_unknown": "${!local.can_ask_storage || anytrue([\nfor it in concat(values(var.storage_answers), values(var.pod_answers)) : !contains([200, 404], it.status)\n])}",
  "storage_problems": "${compact(concat(local.replicated_volumes[*].degraded, var.failing_checks))}",
  "storage_reads": "${merge(\n{\nfor key, path in merge(local.storage_paths, var.extra_checks) : key => path\nif length(local.going_down) > 0 && local.can_ask_storage\n},\n{ for key, path in local.claim_paths : key => path if local.must_list_claims && local.can_ask_storage },\n)}",
  "storage_witness": "${join(\"\", local.last_serving)}",
  "strangers": "${setsubtract(keys(local.readiness), concat(local.short_hostnames, values(local.own_node_names)))}",
  "tracks_reboots": "${lookup(var.rebooted_at, \"\", var.plan_time) != var.plan_time}",
  "kubernetes_minor": "${var.cluster.kubernetes_minor}",
  "kubernetes_minors": "${distinct([for row in local.versioned : row.vm.kubernetes])}",
  "kubernetes_pending": "${(\ncontains(local.finished, \"deploy\") && !contains(local.finished, \"k8s-1.${local.kubernetes_minor}\") &&\nvar.kubernetes_reached_at == var.plan_time\n)}",
  "other_nodes": "${[\nfor node in local.kubernetes_nodes : node\nif local.upgrades_kubernetes && !var.cluster.beyond_provider && !node.in_program\n]}",
  "stale_nodes": "${[for node in local.other_nodes : node.name if !node.ready]}",
  "versioned": "${{\nfor name, row in local.staying : name => row if local.live && row.vm.talos != null && row.vm.kubernetes != null\n}}",
  "versions": {
    "addon-step": {
      "class": "order",
      "message": [
        "%s is more than one minor from the version of the last deploy that finished.",
        "Deploy each minor in between."
      ],
      "offenders": "${local.skipping_addons}"
    },
    "kubernetes-before-talos": {
      "class": "order",
      "message": [
        "Kubernetes is upgraded first, and Talos %s cannot run 1.${local.kubernetes_minor}.",
        "Deploy the newer Talos, then the newer Kubernetes."
      ],
      "offenders": "${distinct([\nfor row in local.versioned : \"1.${row.vm.talos}\"\nif local.kubernetes_minor > row.vm.talos + var.cluster.kubernetes_lead\n])}"
    },
    "kubernetes-beyond-provider": {
      "always": true,
      "class": "manual",
      "message": [
        "The Talos provider cannot upgrade Kubernetes with these versions of Talos and Kubernetes.",
        "Run \"talosctl upgrade-k8s --to %s\", then deploy again."
      ],
      "offenders": "${[\nfor version in [var.cluster.kubernetes] : version\nif var.cluster.beyond_provider && local.upgrades_kubernetes &&\n!(var.cluster.safety_checks && anytrue([for minor in local.kubernetes_minors : local.kubernetes_minor > minor + 1]))\n]}"
    },
    "kubernetes-downgrade": {
      "class": "never",
      "message": [
        "Kubernetes cannot go back from %s to 1.${local.kubernetes_minor}.",
        "Put that version back, and finish its upgrade if it stopped.",
        "Only if no node has begun it, deploy this edit alone with safetyChecks: false."
      ],
      "offenders": "${[for minor in local.kubernetes_minors : \"1.${minor}\" if local.kubernetes_minor < minor]}"
    },
    "kubernetes-step": {
      "class": "order",
      "message": [
        "Kubernetes moves one minor at a time, and this deploy goes from %s to 1.${local.kubernetes_minor}.",
        "Deploy each minor in between."
      ],
      "offenders": "${[for minor in local.kubernetes_minors : \"1.${minor}\" if local.kubernetes_minor > minor + 1]}"
    },
    "new-node-with-upgrade": {
      "class": "order",
      "message": [
        "%s would start on Kubernetes 1.${local.kubernetes_minor} before the cluster runs it.",
        "Upgrade in one deploy, and add or rebuild nodes in another.",
        "If a dead worker holds up the upgrade, take it out of the program until that has finished."
      ],
      "offenders": "${[\nfor name, row in local.changes : name\nif row.arrives && (\nanytrue([for minor in local.kubernetes_minors : minor < local.kubernetes_minor]) ||\n(local.kubernetes_pending && !row.node.control_plane)\n)\n]}"
    },
    "stale-node": {
      "class": "manual",
      "message": [
        "Kubernetes cannot be upgraded while it lists %s.",
        "Run \"kubectl delete node ${join(\" \", local.stale_nodes)}\", or bring back a machine that still exists.",
        "Then deploy again."
      ],
      "offenders": "${local.stale_nodes}"
    },
    "talos-step": {
      "class": "order",
      "message": [
        "Talos moves one minor at a time, and this deploy takes %s. Deploy each minor in between."
      ],
      "offenders": "${[\nfor name, row in local.versioned : \"${name} from 1.${row.vm.talos} to 1.${row.node.talos}\"\nif abs(row.node.talos - row.vm.talos) > 1\n]}"
    },
    "upgrade-unfinished": {
      "class": "order",
      "message": [
        "The last upgrade did not finish, so %s might skip a minor.",
        "Put the versions of that deploy back and finish it first."
      ],
      "offenders": "${[\nfor name, row in local.versioned : name\nif(row.node.talos == row.vm.talos + 1 && !contains(local.finished, \"talos-1.${row.vm.talos}\")) ||\n(local.kubernetes_minor == row.vm.kubernetes + 1 && !contains(local.finished, \"k8s-1.${row.vm.kubernetes}\"))\n]}"
    }
  },
  "foreign_releases": "${[\nfor release in local.installed_releases : \"${release.namespace}/${release.name}\"\nif !release.replaces_others && (release.is_new || !anytrue([\nfor writer in flatten([for revision in release.revisions : try(revision.managedFields[*].manager, [])]) :\nstartswith(writer, \"terraform-provider-helm\")\n]))\n]}",
  "installed_releases": "${[\nfor key, release in var.releases : merge(release, {\nis_new    = contains(local.new_releases, key)\nrevisions = local.revisions_by_release[\"${release.namespace}/${release.name}\"]\nnewest    = max(local.revisions_by_release[\"${release.namespace}/${release.name}\"][*].labels.version...)\n}) if contains(keys(local.revisions_by_release), \"${release.namespace}/${release.name}\")\n]}",
  "must_list_releases": "${local.api_must_answer || (contains(local.finished, \"deploy\") && length(local.new_releases) > 0)}",
  "new_releases": "${[\nfor key, _ in var.releases : key\nif var.releases_recorded_at[key] == var.plan_time && var.releases_recorded_at[\"any\"] != var.plan_time\n]}",
  "pending_revisions": "${flatten([\nfor release in local.installed_releases : [\nfor revision in release.revisions : revision\nif startswith(revision.labels.status, \"pending-\") && tonumber(revision.labels.version) == release.newest\n] if !contains(local.foreign_releases, \"${release.namespace}/${release.name}\")\n])}",
  "revisions_by_release": "${{\nfor secret in flatten([for list in var.release_secret_lists : jsondecode(list).items]) :\n\"${secret.metadata.namespace}/${secret.metadata.labels.name}\" => secret.metadata... if secret != null\n}}",
  "bound_volumes": "${[\nfor volume in local.objects.persistent : {\nname     = volume.metadata.name\nclaim    = \"${volume.spec.claimRef.namespace}/${volume.spec.claimRef.name}\"\ndriver   = try(volume.spec.csi.driver, \"\")\nceph     = try(volume.spec.csi.volumeAttributes.clusterID, \"\")\npath     = try(volume.spec.local.path, volume.spec.hostPath.path, \"\")\nretained = try(volume.spec.persistentVolumeReclaimPolicy, \"\") == \"Retain\"\nnodes = flatten([\nfor term in try(volume.spec.nodeAffinity.required.nodeSelectorTerms, []) : [\nfor it in concat(try(term.matchExpressions, []), try(term.matchFields, [])) : it.values\nif it.operator == \"In\" && can(regex(\"/(hostname|node|nodename|nodeid)$|^metadata\\\\.name$\", it.key))\n]\n])\n} if try(volume.status.phase, \"\") == \"Bound\"\n]}",
  "local_volumes": "${[\nfor volume in local.bound_volumes : {\nclaims = [volume.claim]\nneeds  = 1\ncopies = [\nfor node in [for name in volume.nodes : split(\".\", name)[0]] :\n{ node = node, path = volume.path, up = contains(local.ready_nodes, node) }\n]\n} if length(volume.nodes) > 0 && volume.driver != \"driver.longhorn.io\"\n]}",
  "objects": "${{\nfor key, _ in merge(local.storage_paths, local.claim_paths, var.extra_checks) :\nkey => try([for item in jsondecode(var.storage_answers[key].body).items : item], [])\n}}",
  "readiness": "${{\nfor node in local.objects.nodes : split(\".\", node.metadata.name)[0] =>\nanytrue([for it in try(node.status.conditions, []) : it.type == \"Ready\" && it.status == \"True\"])...\n}}",
  "ready_nodes": "${[for name, ready in local.readiness : name if anytrue(ready)]}",
  "replicated_volumes": "${concat(local.longhorn_volumes, local.ceph_volumes)}",
  "storage_paths": {
    "ceph_clusters": "/apis/ceph.rook.io/v1/cephclusters",
    "ceph_filesystems": "/apis/ceph.rook.io/v1/cephfilesystems",
    "ceph_osds": "/apis/apps/v1/deployments?labelSelector=app%3Drook-ceph-osd",
    "ceph_pools": "/apis/ceph.rook.io/v1/cephblockpools",
    "ceph_stores": "/apis/ceph.rook.io/v1/cephobjectstores",
    "longhorn_nodes": "/apis/longhorn.io/v1beta2/nodes",
    "longhorn_replicas": "/apis/longhorn.io/v1beta2/replicas",
    "longhorn_volumes": "/apis/longhorn.io/v1beta2/volumes",
    "nodes": "/api/v1/nodes",
    "persistent": "/api/v1/persistentvolumes"
  },
  "filled_replicas": "${{\nfor replica in local.objects.longhorn_replicas : replica.spec.volumeName => merge({ failedAt = \"\" }, replica.spec)...\nif try(replica.spec.active && replica.spec.healthyAt != \"\", false) && !can(replica.metadata.deletionTimestamp)\n}}",
  "last_failures": "${{\nfor name, failures in { for name, all in local.filled_replicas : name => sort(all[*].failedAt) } :\nname => contains(failures, \"\") ? \"\" : reverse(failures)[0]\n}}",
  "longhorn_copies": "${{\nfor name, all in local.filled_replicas : name => [\nfor it in all : merge(local.longhorn_disks[it.diskID], {\npath = it.diskPath\nup = (\nit.failedAt == \"\" && local.longhorn_disks[it.diskID].ready &&\ncontains(local.ready_nodes, local.longhorn_disks[it.diskID].node)\n)\n}) if it.failedAt == local.last_failures[name] && can(local.longhorn_disks[it.diskID])\n]\n}}",
  "longhorn_counts": "${[\nfor volume in local.objects.longhorn_volumes : {\nclaim = (\ntry(volume.status.kubernetesStatus.pvcName, \"\") == \"\" ? volume.metadata.name :\n\"${volume.status.kubernetesStatus.namespace}/${volume.status.kubernetesStatus.pvcName}\"\n)\ncopies   = local.longhorn_copies[volume.metadata.name]\nup       = length([for copy in local.longhorn_copies[volume.metadata.name] : copy if copy.up])\nwanted   = min(volume.spec.numberOfReplicas, local.longhorn_node_count)\ndetached = try(volume.status.state, \"\") == \"detached\"\n} if can(local.longhorn_copies[volume.metadata.name])\n]}",
  "longhorn_disks": "${merge([\nfor node in local.objects.longhorn_nodes : {\nfor disk in try(values(node.status.diskStatus), []) : disk.diskUUID => {\nnode     = split(\".\", node.metadata.name)[0]\nready    = try(anytrue([for it in disk.conditions : it.type == \"Ready\" && it.status == \"True\"]), false)\nreplaced = try(anytrue([for it in disk.conditions : try(it.reason, \"\") == \"DiskFilesystemChanged\"]), false)\n} if try(disk.diskUUID, \"\") != \"\"\n} if can(local.readiness[split(\".\", node.metadata.name)[0]])\n]...)}",
  "longhorn_node_count": "${length(distinct([for disk in local.longhorn_disks : disk.node]))}",
  "longhorn_volumes": "${[\nfor it in local.longhorn_counts : {\nclaims = [it.claim]\nneeds  = 1\ncopies = it.copies\ndegraded = (\nit.up >= it.wanted || (it.detached && it.up > 0) || alltrue(it.copies[*].replaced) ? \"\" :\n\"Longhorn has ${it.up} of ${it.wanted} replicas of ${it.claim}\"\n)\n}\n]}",
  "ceph_health": "${{\nfor cluster in local.objects.ceph_clusters : cluster.metadata.namespace => {\nhealth   = try(cluster.status.ceph.health, \"unknown\")\nwarnings = [for name in try(keys(cluster.status.ceph.details), []) : name if can(regex(local.harmful_warning, name))]\nstale = anytrue([\nfor since in flatten(local.osds[cluster.metadata.namespace][*].since) :\ntry(timecmp(since, cluster.status.ceph.lastChecked) >= 0, true)\n])\n}... if can(local.osds[cluster.metadata.namespace])\n}}",
  "ceph_pools": "${flatten([\nfor owner in concat(local.objects.ceph_pools, local.objects.ceph_filesystems, local.objects.ceph_stores) : [\nfor pool in flatten([owner.spec, [for key in [\"metadataPool\", \"dataPool\", \"dataPools\"] : try(owner.spec[key], [])]]) : {\nnamespace = owner.metadata.namespace\nspare     = max(try(pool.replicated.size, 0) - 1, try(pool.erasureCoded.codingChunks, 0))\nover_osds = try(pool.failureDomain, \"\") == \"osd\"\n} if try(pool.replicated.size, 0) + try(pool.erasureCoded.codingChunks, 0) > 0\n]\n])}",
  "ceph_problems": "${{\nfor namespace, all in local.ceph_health : namespace => join(\" and \", compact([\nfor it in all :\nlength(it.warnings) > 0 ? \"reports ${join(\", \", it.warnings)}\" :\n!contains([\"HEALTH_OK\", \"HEALTH_WARN\"], it.health) ? \"has the health ${it.health}\" :\nit.stale ? \"has not been checked since an OSD came or went\" : \"\"\n]))\n}}",
  "ceph_volumes": "${[\nfor namespace, nodes in local.osds_by_node : {\nclaims = coalescelist([for it in local.bound_volumes : it.claim if it.ceph == namespace], [\"Ceph in ${namespace}\"])\nneeds = max(1, [\nfor pool in local.ceph_pools :\nlength(nodes) - floor(pool.spare / (pool.over_osds ? max(1, [for osds in nodes : length(osds)]...) : 1))\nif pool.namespace == namespace\n]...)\ncopies   = [for node, osds in nodes : { node = node, path = \"/dev/\", up = alltrue(osds) }]\ndegraded = local.ceph_problems[namespace] == \"\" ? \"\" : \"Ceph in ${namespace} ${local.ceph_problems[namespace]}\"\n}\n]}",
  "harmful_warning": "^(PG_(AVAILABILITY|DEGRADED|DAMAGED|\\w+_FULL)|OBJECT_\\w+|FS_DEGRADED|\\w+_DOWN)$",
  "osds": "${{\nfor osd in local.objects.ceph_osds : osd.metadata.namespace => {\nnode  = split(\".\", try(osd.spec.template.spec.nodeSelector[\"kubernetes.io/hostname\"], \"\"))[0]\nup    = anytrue([for it in try(osd.status.conditions, []) : it.type == \"Available\" && it.status == \"True\"])\nsince = [for it in try(osd.status.conditions, []) : it.lastTransitionTime if it.type == \"Available\"]\n}...\n}}",
  "osds_by_node": "${{\nfor namespace, problem in local.ceph_problems : namespace => {\nfor osd in local.osds[namespace] : osd.node => osd.up... if osd.node != \"\" && (osd.up || problem != \"\")\n}\n}}",
  "drops_a_disk": "${{\nfor name, edited in local.hardware_edited :\nname => length(setsubtract(keys(local.vms[name].disks), keys(var.nodes[name].disks))) > 0 ? edited : false\n}}",
  "vm_edits": {
    "vm-protected": {
      "always": true,
      "class": "manual",
      "message": [
        "Protection is on for %s, so this edit would fail and leave the VM off.",
        "Turn it off for this deploy, with qm set ID --protection 0."
      ],
      "offenders": "${[\nfor name, edited in local.hardware_edited : \"${name} (VM ${local.vms[name].id})\"\nif var.protected[name] == true ? edited : false\n]}"
    }
  },
  "asked_ids": "${setsubtract(compact(split(\" \", local.misses_a_vm ? var.id_change.others : \"\")), keys(local.wanted_ids))}",
  "asked_sets": "${setsubtract([var.id_change.own], keys(local.wanted_sets))}",
  "destroys_foreign_vm": "${length(local.taken_away) == 0 && anytrue(concat(\n[length(local.taken_ids) > 0, length(local.lost_ids) > 0],\n[for name, vm in local.id_holders : var.ids[vm.vm_id].at != var.plan_time if !contains(local.untagged_clones, name)],\n))}",
  "foreign_ids": "${[for id in setsubtract(var.listed_vms[*].vm_id, local.own_ids) : tostring(id)]}",
  "forget_vm": "${join(\" \", [\n\"So first run: terraform state rm proxmox_virtual_environment_vm.${var.cluster.root}_node_%[1]s\",\n\"'terraform_data.${var.cluster.root}_vm_ids[\\\"%[2]s\\\"]'.\",\n\"Do the same for whatever terraform state list -id=%[2]s still prints.\",\n])}",
  "listed_ids": {
    "others": "${join(\" \", local.foreign_ids)}",
    "own": "${sha1(join(\" \", sort([for vm in local.vms : tostring(vm.id)])))}"
  },
  "misses_a_vm": "${var.id_sets[\"any\"].held && !anytrue([for key in local.asked_sets : var.id_sets[key].held])}",
  "taken_ids": "${[for id in local.asked_ids : id if var.ids[id].held && contains(local.foreign_ids, id)]}",
  "vm_ids": {
    "vm-id-taken (departed)": {
      "always": true,
      "class": "manual",
      "message": "${flatten([\nfor id in local.taken_ids : [\n\"VM ID ${id} was a node's, and now belongs to ${local.listed_by_id[id].name}, which this deploy would delete.\",\nformat(local.forget_vm, coalesce(var.ids[id].node, \"NAME\"), id),\n]\n])}",
      "offenders": "${local.taken_ids}"
    }
  },
  "wanted_ids": "${{ for name, node in var.nodes : node.vm_id => name }}",
  "wanted_set": "${sha1(join(\" \", keys(local.wanted_ids)))}",
  "wanted_sets": "${{ for key in [\"any\", local.wanted_set] : key => \"\" }}"
} as const;
