# A majority of etcd's members remains, and no group loses more workers than its limit.

run "two_control_planes_are_rebuilt" {
  command = plan
  variables {
    nodes = { cp-2 = { build = "aaaa" }, cp-3 = { build = "aaaa" } }
    new   = ["cp-2", "record cp-2", "cp-3", "record cp-3"]
  }
  assert {
    condition     = output.refused == "rebuild-control-planes: cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "two_control_planes_are_replaced_by_hand" {
  command = plan
  variables {
    new = ["cp-2", "cp-3"]
  }
  assert {
    condition     = output.refused == "rebuild-control-planes: cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "one_is_rebuilt_while_another_goes" {
  command = plan
  variables {
    nodes = { cp-2 = { build = "aaaa" }, cp-3 = null }
    new   = ["cp-2", "record cp-2"]
  }
  assert {
    condition     = output.refused == "rebuild-control-planes: cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "one_of_two_is_rebuilt" {
  command = plan
  variables {
    nodes = { cp-2 = { build = "aaaa" }, cp-3 = null }
    vms   = { cp-3 = null }
    new   = ["cp-2", "record cp-2"]
  }
  assert {
    condition     = output.refused == "rebuild-needs-three: cp-2"
    error_message = "Got: ${output.refused}"
  }
}

run "bare_metal_is_the_third_member" {
  command = plan
  variables {
    nodes      = { cp-2 = { build = "aaaa" }, cp-3 = null }
    vms        = { cp-3 = null }
    new        = ["cp-2", "record cp-2"]
    bare_metal = ["10.0.0.9"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "every_control_plane_was_deleted" {
  command = plan
  variables {
    vms = { cp-1 = null, cp-2 = null, cp-3 = null }
    new = ["cp-1", "cp-2", "cp-3"]
  }
  assert {
    condition     = output.refused == "control-planes-gone: cp-1, cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "two_workers_are_rebuilt" {
  command = plan
  variables {
    nodes = { apps-1 = { build = "aaaa" }, apps-2 = { build = "aaaa" } }
    new   = ["apps-1", "record apps-1", "apps-2", "record apps-2"]
  }
  assert {
    condition     = output.refused == "rebuild-workers: apps"
    error_message = "Got: ${output.refused}"
  }
}

run "two_workers_are_rebuilt_within_the_limit" {
  command = plan
  variables {
    nodes   = { apps-1 = { build = "aaaa" }, apps-2 = { build = "aaaa" } }
    new     = ["apps-1", "record apps-1", "apps-2", "record apps-2"]
    cluster = { max_unavailable = { apps = 2 } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_restart_comes_before_a_stopped_VM" {
  command = plan
  variables {
    nodes = { cp-2 = { hash = "2222222" } }
    vms   = { apps-1 = { status = "stopped" } }
  }
  assert {
    condition     = output.refused == "resize-beside-stopped: apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "a_restart_comes_after_a_stopped_VM" {
  command = plan
  variables {
    nodes = { apps-2 = { hash = "2222222" } }
    vms   = { apps-1 = { status = "stopped" } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "two_are_replaced_by_hand_beside_a_new_worker" {
  command = plan
  variables {
    nodes = { apps-3 = {} }
    new   = ["cp-2", "cp-3", "apps-3", "record apps-3"]
  }
  assert {
    condition     = output.refused == "rebuild-control-planes: cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "two_are_replaced_after_the_records_of_progress_were_lost" {
  command = plan
  variables {
    new = ["cp-2", "cp-3", "deploy", "joined.2026-01-01T00:00:00Z"]
  }
  assert {
    condition     = output.refused == "rebuild-control-planes: cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "two_are_replaced_after_the_record_of_the_bootstrap_was_lost" {
  command = plan
  variables {
    new = ["cp-2", "cp-3", "bootstrap"]
  }
  assert {
    condition     = output.refused == "rebuild-control-planes: cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "two_of_three_control_planes_were_deleted" {
  command = plan
  variables {
    vms = { cp-2 = null, cp-3 = null }
    new = ["cp-2", "cp-3"]
  }
  assert {
    condition     = output.refused == "quorum-lost: cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "workers_of_two_groups_are_rebuilt" {
  command = plan
  variables {
    cluster = { max_unavailable = { apps = 1, gpu = 1 } }
    nodes   = { apps-1 = { build = "aaaa" }, apps-2 = { build = "aaaa", group = "gpu" } }
    new     = ["apps-1", "apps-2", "record apps-1", "record apps-2"]
  }
  assert {
    condition     = output.refused == "rebuild-workers: apps, gpu"
    error_message = "Got: ${output.refused}"
  }
}

run "a_rebuild_after_a_removal_that_did_not_finish" {
  command = plan
  variables {
    nodes = { cp-2 = { build = "aaaa" } }
    new   = ["cp-2", "record cp-2", "members.${substr(sha256("cp-1 cp-2 cp-3"), 0, 12)}.0"]
  }
  assert {
    condition     = output.refused == "rebuild-unverified: cp-2"
    error_message = "Got: ${output.refused}"
  }
}

run "a_stopped_member_is_rebuilt_all_the_same" {
  command = plan
  variables {
    nodes = { cp-2 = { build = "aaaa" } }
    vms   = { cp-2 = { status = "stopped" } }
    new   = ["cp-2", "record cp-2", "members.${substr(sha256("cp-1 cp-2 cp-3"), 0, 12)}.0"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_released_state_has_a_member_rebuilt" {
  command = plan
  variables {
    nodes         = { cp-2 = { build = "aaaa" } }
    new           = ["cp-2", "record cp-2", "origin"]
    running_talos = { cp-1 = 13, cp-2 = 13, cp-3 = 13 }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_released_state_has_a_member_renamed" {
  command = plan
  variables {
    nodes         = { cp-2 = { build = "aaaa", hostname = "elm" } }
    new           = ["cp-2", "record cp-2", "origin"]
    running_talos = { cp-1 = 13, cp-2 = 13, cp-3 = 13 }
  }
  assert {
    condition     = output.refused == "rebuild-unverified (renamed): cp-2"
    error_message = "Got: ${output.refused}"
  }
}

run "a_released_state_has_a_member_made_a_worker" {
  command = plan
  variables {
    nodes         = { cp-3 = { build = "aaaa", control_plane = false, group = "apps" } }
    new           = ["cp-3", "record cp-3", "origin"]
    running_talos = { cp-1 = 13, cp-2 = 13, cp-3 = 13 }
  }
  assert {
    condition     = output.refused == "rebuild-unverified (renamed): cp-3"
    error_message = "Got: ${output.refused}"
  }
}
