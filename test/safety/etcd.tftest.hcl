# etcd does not go back. In each case the program wants Talos 1.13.

run "all_members_run_the_newer_talos" {
  command = plan
  variables {
    vms           = { for name in ["cp-1", "cp-2", "cp-3"] : name => { tags = { talos = "talos-1.14" } } }
    running_talos = { cp-1 = 14, cp-2 = 14, cp-3 = 14, apps-1 = 13 }
  }
  assert {
    condition     = output.refused == "etcd-downgrade: cp-1, cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "the_upgrade_stopped_before_the_last_member" {
  command = plan
  variables {
    vms           = { for name in ["cp-1", "cp-2", "cp-3"] : name => { tags = { talos = "talos-1.14" } } }
    running_talos = { cp-1 = 14, cp-2 = 14, cp-3 = 13 }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "no_member_can_be_asked" {
  command = plan
  variables {
    vms = { for name in ["cp-1", "cp-2", "cp-3"] : name => { tags = { talos = "talos-1.14" } } }
  }
  assert {
    condition     = output.refused == "etcd-downgrade: cp-1, cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "the_image_is_pinned_too_late" {
  command = plan
  variables {
    vms   = { for name in ["cp-1", "cp-2", "cp-3"] : name => { tags = { talos = "talos-1.14" } } }
    nodes = { for name in ["cp-1", "cp-2", "cp-3"] : name => { pins_etcd = 7 } }
  }
  assert {
    condition     = output.refused == "etcd-downgrade: cp-1, cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "the_image_was_pinned_before" {
  command = plan
  variables {
    vms   = { for name in ["cp-1", "cp-2", "cp-3"] : name => { tags = { talos = "talos-1.14", etcd_image = "etcd.pinned" } } }
    nodes = { for name in ["cp-1", "cp-2", "cp-3"] : name => { pins_etcd = 7 } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_worker_goes_back" {
  command = plan
  variables {
    vms = { apps-1 = { tags = { talos = "talos-1.14" } } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "the_pin_of_a_newer_etcd_is_removed" {
  command = plan
  variables {
    vms = { for name in ["cp-1", "cp-2", "cp-3"] : name => { tags = { etcd_image = "etcd.pinned-7" } } }
  }
  assert {
    condition     = output.refused == "etcd-downgrade: cp-1, cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "the_pin_goes_back" {
  command = plan
  variables {
    vms   = { for name in ["cp-1", "cp-2", "cp-3"] : name => { tags = { etcd_image = "etcd.pinned-7" } } }
    nodes = { for name in ["cp-1", "cp-2", "cp-3"] : name => { pins_etcd = 6 } }
  }
  assert {
    condition     = output.refused == "etcd-downgrade: cp-1, cp-2, cp-3"
    error_message = "Got: ${output.refused}"
  }
}

run "the_pin_no_longer_tells_its_minor" {
  command = plan
  variables {
    vms   = { for name in ["cp-1", "cp-2", "cp-3"] : name => { tags = { etcd_image = "etcd.pinned-7" } } }
    nodes = { for name in ["cp-1", "cp-2", "cp-3"] : name => { pins_etcd = null } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "the_pin_goes_with_the_upgrade_that_brings_its_etcd" {
  command = plan
  variables {
    vms   = { for name in ["cp-1", "cp-2", "cp-3"] : name => { tags = { etcd_image = "etcd.pinned-7" } } }
    nodes = { for name in ["cp-1", "cp-2", "cp-3"] : name => { talos = 14 } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_released_state_has_an_older_pin_and_no_tag_for_it" {
  command = plan
  variables {
    vms   = { for name in ["cp-1", "cp-2", "cp-3"] : name => { tags = { talos = "talos-1.14" } } }
    nodes = { for name in ["cp-1", "cp-2", "cp-3"] : name => { talos = 14, pins_etcd = 6 } }
    new   = ["members"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}
