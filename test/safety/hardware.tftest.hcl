# A VM restarts only if the plan means it to, and no disk or NIC is edited while it runs.

run "a_vm_may_restart_until_a_plan_could_miss_an_edit" {
  command = plan
  variables {
    vms = { cp-1 = { tags = { restart = "hw.restarted" } } }
  }
  assert {
    condition     = output.may_restart == "cp-1"
    error_message = "Got: ${output.may_restart}"
  }
}

run "beside_the_restart_of_another" {
  command = plan
  variables {
    vms   = { cp-1 = { tags = { restart = "hw.restarted" } } }
    nodes = { apps-1 = { hash = "2222222" } }
  }
  assert {
    condition     = output.may_restart == "apps-1"
    error_message = "Got: ${output.may_restart}"
  }
}

run "beside_a_stopped_vm" {
  command = plan
  variables {
    vms = { cp-1 = { tags = { restart = "hw.restarted" } }, apps-1 = { status = "stopped" } }
  }
  assert {
    condition     = output.may_restart == ""
    error_message = "Got: ${output.may_restart}"
  }
}

run "beside_a_vm_that_is_made_again" {
  command = plan
  variables {
    vms = { cp-1 = { tags = { restart = "hw.restarted" } }, apps-1 = null }
    new = ["apps-1"]
  }
  assert {
    condition     = output.may_restart == ""
    error_message = "Got: ${output.may_restart}"
  }
}

run "beside_a_rebuild_or_an_edit_that_is_taken_back" {
  command = plan
  variables {
    vms = { cp-1 = { tags = { restart = "hw.restarted" } } }
    new = ["hardware wanted"]
  }
  assert {
    condition     = output.may_restart == ""
    error_message = "Got: ${output.may_restart}"
  }
}

run "a_disk_was_edited_and_another_vm_restarts" {
  command = plan
  variables {
    nodes = { apps-1 = { hash = "2222222" } }
    new   = ["hardware changed", "hardware edited", "devices changed apps-2"]
  }
  assert {
    condition     = output.refused == "hardware-drift: apps-2"
    error_message = "Got: ${output.refused}"
  }
}

run "the_record_of_its_devices_is_missing" {
  command = plan
  variables {
    new = ["hardware changed", "hardware edited", "devices changed apps-2", "devices edited apps-2"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_stopped_vm_takes_its_disk_options_back" {
  command = plan
  variables {
    vms = { apps-2 = { status = "stopped" } }
    new = ["hardware changed", "hardware edited", "devices changed apps-2"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}
