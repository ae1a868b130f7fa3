# The second table: what this plan does to each node. It reads records that come after the VMs, so only refusals and
# checks at the end of the graph can use it.

locals {
  # etcd was bootstrapped by an earlier deploy. Before that there is nothing to lose. In a cluster that was made
  # elsewhere there always is, and `bootstrapped` says only that the first control planes have got their configs.
  bootstrapped = var.bootstrapped_at != var.plan_time
  live         = local.bootstrapped || local.joins || contains(local.finished, "deploy")

  # The goal that says that a node has joined. Nodes that were added together share it.
  join_goals = { for name, record in var.records : name => try("joined.${record.at}", "deploy") }

  members_goal = "members.${substr(sha256(join(" ", sort(var.cluster.control_planes))), 0, 12)}.${length(var.bare_metal)}"

  # Tags are written before a rollout, and a record for each of these goals after it. So a version that is in a tag
  # but is not `finished` belongs to a rollout that stopped halfway. The previous one is kept for the next plan.
  goals = toset(flatten([
    "deploy",
    # The tags and records that state format 1 lacks exist, so one that is missing has been lost.
    "format.2",
    values(local.join_goals),
    values(local.boot_goals),
    # The last health check has found exactly these members in etcd. The first says only that this is recorded.
    var.cluster.safety_checks ? ["members", local.members_goal] : [],
    # The state says to reset each control plane but this anchor when it is removed.
    var.cluster.safety_checks ? ["resets.${local.anchor}"] : [],
    [for back in [0, 1] : "etcd.${max(0, local.generation - back)}"],
    [for back in [0, 1] : "k8s-1.${var.cluster.kubernetes_minor - back}"],
    [for minor in distinct(values(var.nodes)[*].talos) : ["talos-1.${minor}", "talos-1.${minor - 1}"]],
  ]))
  finished = [for goal, at in var.finished_at : goal if at != var.plan_time]

  # Whether this plan makes the node's VM, or finds it without its record.
  created = {
    for name, at in merge(var.control_planes_created_at, var.workers_created_at) : name => at == var.plan_time
  }

  # Whether a node has been part of the cluster. After a failed deploy, a VM that did not start or got no lease is
  # made again too, but it never joined. Until a deploy has finished, running control planes are taken to have.
  joined = {
    for name, row in local.inventory : name => (
      !row.wanted || row.renewed || contains(local.finished, try(local.join_goals[name], "")) ||
      (local.bootstrapped && !contains(local.finished, "deploy") && row.vm.control_plane && row.vm.running)
    )
  }

  # Each row gets exactly one action:
  #   keep      nothing takes the node down
  #   create    a new node gets a VM
  #   recreate  a node whose VM is gone gets a new one
  #   start     a stopped VM is started
  #   restart   a running VM is shut down, edited and started
  #   rebuild   the VM is deleted with its disks, and made again
  #   remove    the VM is deleted with its disks
  actions = {
    for name, row in local.inventory : name => (
      !row.wanted ? "remove" :
      !row.exists ? (local.joined[name] ? "recreate" : "create") :
      local.created[name] ? (local.joined[name] ? "rebuild" : "create") :
      row.starts ? "start" :
      row.restarts ? "restart" :
      "keep"
    )
  }

  changes = {
    for name, row in local.inventory : name => merge(row, {
      action = local.actions[name]
      # The node has the same VM before and after.
      stays = contains(["keep", "start", "restart"], local.actions[name])
      # The node gets a new VM.
      arrives = contains(["create", "recreate", "rebuild"], local.actions[name])
      # An etcd member is deleted without leaving. Its successor evicts it, which takes a quorum of the others.
      drops_member = local.live && row.vm.control_plane && local.actions[name] == "rebuild"
      # An etcd member is reset so that it leaves, since it is removed or becomes a worker.
      leaves_etcd = local.live && row.vm.control_plane && !row.node.control_plane
    })
  }

  # The rows whose VM stays, and those of them that take the program's edits. Only there can the tags judge an edit.
  staying = { for name, row in local.changes : name => row if row.stays }
  edited  = { for name, row in local.staying : name => row if !row.node.held }

  drops_member = anytrue(values(local.changes)[*].drops_member)
  leaves_etcd  = anytrue(values(local.changes)[*].leaves_etcd)
}
