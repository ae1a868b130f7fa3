# Each node gets exactly one action, and ordinary changes are not refused.

run "a_steady_cluster" {
  command = plan
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == ""
    error_message = "Got: ${output.actions}"
  }
}

run "a_first_deploy" {
  command = plan
  variables {
    vms = { cp-1 = null, cp-2 = null, cp-3 = null, apps-1 = null, apps-2 = null }
    new = ["cp-1", "cp-2", "cp-3", "apps-1", "apps-2", "record cp-1", "record cp-2", "record cp-3", "record apps-1", "record apps-2", "bootstrap", "deploy"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == "create apps-1, create apps-2, create cp-1, create cp-2, create cp-3"
    error_message = "Got: ${output.actions}"
  }
  assert {
    condition     = output.hosts == "pve1, pve2, pve3"
    error_message = "Got: ${output.hosts}"
  }
}

run "a_worker_comes_and_another_goes" {
  command = plan
  variables {
    nodes = { apps-2 = null, apps-3 = {} }
    new   = ["apps-3", "record apps-3"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == "remove apps-2, create apps-3"
    error_message = "Got: ${output.actions}"
  }
}

run "a_VM_was_deleted_by_hand" {
  command = plan
  variables {
    vms = { cp-2 = null }
    new = ["cp-2"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == "recreate cp-2"
    error_message = "Got: ${output.actions}"
  }
}

run "a_VM_was_stopped_by_hand" {
  command = plan
  variables {
    vms = { cp-2 = { status = "stopped" } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == "start cp-2"
    error_message = "Got: ${output.actions}"
  }
}

run "a_hardware_edit_and_a_backup_edit" {
  command = plan
  variables {
    nodes = { cp-2 = { hash = "2222222" }, apps-1 = { backup = "0" } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == "restart apps-1, restart cp-2"
    error_message = "Got: ${output.actions}"
  }
}

run "a_VM_gets_its_first_backup_tag" {
  command = plan
  variables {
    vms = { cp-2 = { tags = { backup = null } } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == ""
    error_message = "Got: ${output.actions}"
  }
}

run "one_control_plane_and_one_worker_are_rebuilt" {
  command = plan
  variables {
    nodes = { cp-2 = { build = "aaaa" }, apps-1 = { build = "aaaa" } }
    new   = ["cp-2", "record cp-2", "apps-1", "record apps-1"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == "rebuild apps-1, rebuild cp-2"
    error_message = "Got: ${output.actions}"
  }
}

run "a_VM_stays_on_a_listed_host" {
  command = plan
  variables {
    vms = { cp-2 = { node_name = "pve1" }, cp-3 = { node_name = "spare" } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.hosts == "pve1, pve1, pve2"
    error_message = "Got: ${output.hosts}"
  }
}

run "a_new_control_plane_goes_to_the_host_with_the_fewest" {
  command = plan
  variables {
    nodes = { for name in ["cp-1", "cp-2", "cp-3"] : name => { hosts = ["pve1", "pve3", "pve4"] } }
    vms   = { cp-2 = null }
    new   = ["cp-2"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.hosts == "pve1, pve4, pve3"
    error_message = "Got: ${output.hosts}"
  }
  assert {
    condition     = output.hosts_with_quorum == ""
    error_message = "Got: ${output.hosts_with_quorum}"
  }
}

run "the_warning_judges_where_the_VMs_are" {
  command = plan
  variables {
    vms = { cp-2 = { node_name = "pve1" }, cp-3 = { node_name = "pve1" } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.hosts_with_quorum == "pve1"
    error_message = "Got: ${output.hosts_with_quorum}"
  }
}

run "a_VM_with_a_name_of_its_own_is_found_by_its_tag" {
  command = plan
  variables {
    nodes = { cp-2 = { hash = "2222222" } }
    vms   = { cp-2 = null, fqdn = { vm_id = 102, tags = { node = "node.cp-2", state = "state-20260101000000", hw = "hw-e3b01111111", disks = "disks.0-20", talos = "talos-1.13", k8s = "k8s-1.35" } } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == "restart cp-2"
    error_message = "Got: ${output.actions}"
  }
}

run "new_VMs_that_never_joined_are_made_again_together" {
  command = plan
  variables {
    nodes = { cp-4 = { added_at = "unfinished" }, cp-5 = { added_at = "unfinished" } }
    vms   = { cp-4 = {}, cp-5 = {} }
    new   = ["cp-4", "cp-5"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == "create cp-4, create cp-5"
    error_message = "Got: ${output.actions}"
  }
}

run "a_VM_without_its_cluster_and_role_tags_is_still_restarted_in_turn" {
  command = plan
  variables {
    nodes = { cp-2 = { hash = "2222222" } }
    vms   = { cp-2 = { tags = { cluster = null, role = null } } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == "restart cp-2"
    error_message = "Got: ${output.actions}"
  }
}

run "another_cluster_of_the_same_second_is_left_alone" {
  command = plan
  variables {
    vms = { other = { tags = { cluster = "cluster-other", state = "state-20260101000000" } } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == ""
    error_message = "Got: ${output.actions}"
  }
}
