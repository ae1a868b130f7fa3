# An etcd member that goes is running, is set to leave, and is not the anchor.

run "a_running_control_plane_goes" {
  command = plan
  variables {
    nodes = { cp-3 = null }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
  assert {
    condition     = output.actions == "remove cp-3"
    error_message = "Got: ${output.actions}"
  }
}

run "a_stopped_control_plane_goes" {
  command = plan
  variables {
    nodes = { cp-3 = null }
    vms   = { cp-3 = { status = "stopped" } }
  }
  assert {
    condition     = output.refused == "dead-member-removed: cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "a_control_plane_goes_while_another_was_deleted" {
  command = plan
  variables {
    nodes = { cp-3 = null }
    vms   = { cp-2 = null }
    new   = ["cp-2"]
  }
  assert {
    condition     = output.refused == "removal-unprepared (too few stay): cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "a_control_plane_goes_after_an_interrupted_rebuild_of_another" {
  command = plan
  variables {
    nodes = { cp-3 = null }
    vms   = { cp-2 = null }
    new   = ["cp-2", "record cp-2"]
  }
  assert {
    condition     = output.refused == "removal-unprepared (too few stay): cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "a_stopped_worker_goes" {
  command = plan
  variables {
    nodes = { apps-2 = null }
    vms   = { apps-2 = { status = "stopped" } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "the_state_does_not_say_to_reset_it" {
  command = plan
  variables {
    nodes = { cp-3 = null }
    new   = ["resets.cp-1"]
  }
  assert {
    condition     = output.refused == "removal-unprepared: cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "the_anchor_goes" {
  command = plan
  variables {
    nodes = { cp-1 = null }
  }
  assert {
    condition     = output.refused == "anchor-removed: cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "the_anchor_is_renamed" {
  command = plan
  variables {
    nodes = { cp-1 = { hostname = "other" } }
  }
  assert {
    condition     = output.refused == "anchor-removed: cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "a_new_node_is_to_be_the_anchor" {
  command = plan
  variables {
    cluster = { anchor = "cp-4" }
    nodes   = { cp-4 = {} }
    new     = ["cp-4", "record cp-4"]
  }
  assert {
    condition     = output.refused == "anchor-new: cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "an_unfinished_scale_out_is_reverted" {
  command = plan
  variables {
    vms = { cp-4 = { tags = { etcd = "etcd.2" } } }
  }
  assert {
    condition     = output.refused == "removal-unprepared: cp-4"
    error_message = "Got: ${output.refused}"
  }
}

run "the_generation_tags_are_missing" {
  command = plan
  variables {
    nodes = { cp-3 = null }
    vms   = { for name in ["cp-1", "cp-2", "cp-3"] : name => { tags = { etcd = null } } }
  }
  assert {
    condition     = output.refused == "removal-unprepared: cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "a_released_state_has_none" {
  command = plan
  variables {
    nodes = { cp-3 = null }
    vms   = { for name in ["cp-1", "cp-2", "cp-3"] : name => { tags = { etcd = null } } }
    new   = ["format.2", "etcd.0"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "the_anchor_was_deleted_and_leaves_the_program" {
  command = plan
  variables {
    nodes = { cp-1 = null }
    vms   = { cp-1 = null }
  }
  assert {
    condition     = output.refused == "anchor-removed (VM is gone): lab"
    error_message = "Got: ${output.refused}"
  }
}
