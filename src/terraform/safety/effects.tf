# Effect: a deploy that succeeds has done what the program says.
# graph/effects.ts makes the records. refusals.tf explains the entries.

variable "taints" {
  description = "By worker. `tag` is a hash of key and effect, then one of the value."
  type        = map(list(object({ key = string, value = string, effect = string, tag = string })))
}

variable "tainted_node_lists" {
  description = "The API's answer to /api/v1/nodes. It is asked only for an edit of taints."
  type        = list(string)
}

variable "boot_table" {
  description = "The settings that Talos reads only at boot. src/talos/boot-settings.ts explains the fields."
  type        = list(object({ kind = string, path = list(string), onlyWith = string, exceptFile = string }))
}

variable "boot_patches" {
  description = "The patches that may hold a boot setting, and by node the positions of its own."
  type        = object({ texts = list(string), by_node = map(list(number)) })
}

variable "boot_salt" {
  description = "A secret. Plans print the hashes of boot settings, which may hold a password."
  type        = string
}

variable "booted" {
  description = "By node, when its VM was last made or restarted, and the hash of its boot settings then."
  type        = map(object({ at = string, hash = string }))
}

variable "boot_edited_at" {
  description = "By node, when its boot settings were last edited. A record of release 0.1.0 holds null."
  type        = map(string)
}

variable "applying" {
  description = "True, but unknown while planning."
  type        = bool
}

# Taints. Kubernetes lets a worker set them only when it registers. The VM's tags tell which the last deploy had.
locals {
  taint_edits = {
    for name, row in local.edited : name => {
      # A controller removes a taint such as Cilium's agent-not-ready once the node is set up.
      added = [
        for taint in try(var.taints[name], []) : taint
        if !contains(row.vm.tags, taint.tag) && !can(regex("(not-ready|uninitialized)$", taint.key))
      ]
      dropped = setsubtract(
        [for tag in row.vm.tags : substr(tag, 0, 12) if can(regex("^taint-[0-9a-f]{10}$", tag))],
        [for taint in try(var.taints[name], []) : substr(taint.tag, 0, 12)],
      )
    } if !row.node.control_plane
  }
  retainted = {
    for name, edit in local.taint_edits : split(".", var.nodes[name].hostname)[0] => edit
    if length(edit.added) + length(edit.dropped) > 0
  }
  must_list_taints = var.cluster.safety_checks && local.live && length(local.retainted) > 0

  present_taints = {
    for node in flatten([for list in var.tainted_node_lists : jsondecode(list).items]) :
    node.metadata.name => [
      for it in try(node.spec.taints, []) :
      merge({ value = "", tag_start = "taint-${substr(sha256("${it.key}:${it.effect}"), 0, 6)}" }, it)
    ]
  }
  # By Node, the arguments of `kubectl taint`.
  taint_arguments = {
    for name, present in local.present_taints : name => concat(
      [
        for it in local.retainted[split(".", name)[0]].added :
        "${trimsuffix("${it.key}=${it.value}", "=")}:${it.effect}"
        if !anytrue([for has in present : has.key == it.key && has.value == it.value && has.effect == it.effect])
      ],
      [
        for it in present : "${it.key}:${it.effect}-"
        if contains(local.retainted[split(".", name)[0]].dropped, it.tag_start)
      ],
    ) if can(local.retainted[split(".", name)[0]])
  }
  taint_commands = {
    for name, arguments in local.taint_arguments :
    name => "\"kubectl taint node ${name} --overwrite ${join(" ", arguments)}\"" if length(arguments) > 0
  }
}

# Boot settings. From 1.14 Talos never reboots for a config, and no provider can restart a VM after it has been sent.
locals {
  boot_documents = [
    for text in var.boot_patches.texts :
    [for part in split("\n---", nonsensitive(sensitive(text))) : try(yamldecode(part), {})]
  ]
  # By patch, each boot setting as JSON. HCL cannot follow a path, so the path's length chooses among all depths.
  boot_values = [
    for documents in local.boot_documents : flatten([
      for doc in documents : [
        for it in var.boot_table : [
          for value in flatten([[
            doc,
            try(doc[it.path[0]], null),
            try(doc[it.path[0]][it.path[1]], null),
            try(doc[it.path[0]][it.path[1]][it.path[2]], null),
          ][length(it.path)]]) : jsonencode(value)
          if(it.onlyWith == "" || can(value[it.onlyWith][0])) && try(value.path != it.exceptFile, true)
        ] if try(doc.kind, "") == it.kind
      ]
    ])
  ]
  boot_settings = [
    for texts in local.boot_values : [
      for text in texts : sha256("${nonsensitive(sensitive(var.boot_salt))}${text}") if !contains(["null", "{}"], text)
    ]
  ]
  boot_hashes = {
    for name, node in var.nodes : name => join("", [
      for hash in flatten([for index in try(var.boot_patches.by_node[name], []) : local.boot_settings[index]]) :
      substr(hash, 0, 8)
    ])
  }

  # By node, the goal which says that its last edit has been sent. A new VM gets its settings with its first config.
  boot_goals = {
    for name, at in var.boot_edited_at : name => "boot.${at}" if at != null && at != try(var.records[name].at, "")
  }
  unsent_boot = [for name, goal in local.boot_goals : name if !contains(local.finished, goal)]

  never_reboots  = [for name, row in local.edited : name if local.live && row.node.talos >= 14]
  awaiting_boot  = [for name in local.never_reboots : name if var.booted[name].hash != local.boot_hashes[name]]
  repairs_a_node = anytrue([for action in local.actions : !contains(["keep", "restart"], action)])
}

locals {
  effect = {
    "taints-differ" = {
      class     = "manual"
      offenders = keys(local.taint_commands)
      message = [
        "A worker takes its taints only when it registers, so the edit would not reach %s.",
        "Run ${join(" and ", values(local.taint_commands))}, then deploy again.",
      ]
    }

    # The first deploy after an update makes all these records, which says nothing about an edit.
    "restart-too-early" = {
      class = "order"
      offenders = [
        for name in local.never_reboots : name
        if contains(local.unsent_boot, name) && var.booted[name].at == var.plan_time &&
        contains(local.finished, "format.2")
      ]
      message = [
        "This deploy restarts %s before it sends the edit of a boot setting, which Talos would then not read.",
        "Deploy the config edit first, without the hardware edit, new rebootRevision or upgrade to Talos 1.14.",
      ]
    }

    # A deploy that sends the edit, or mends a node, does its work first and fails at its end.
    "restart-needed" = {
      class     = "order"
      offenders = (length(local.unsent_boot) > 0 || local.repairs_a_node ? var.applying : true) ? local.awaiting_boot : []
      message = [
        "The config of %s has a new boot setting, and from 1.14 Talos does not reboot for it.",
        "Edit their rebootRevision and deploy again, which restarts them in turn.",
      ]
    }
  }
}
