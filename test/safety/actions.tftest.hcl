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
    new = ["cp-1", "cp-2", "cp-3", "apps-1", "apps-2", "bootstrap", "deploy", "nodes.0"]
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
    new   = ["apps-3", "record apps-3", "nodes.0"]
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
    condition     = output.hosts == "pve1, pve1, pve3"
    error_message = "Got: ${output.hosts}"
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
