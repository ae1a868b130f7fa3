# A VM restarts only if the plan means it to.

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
