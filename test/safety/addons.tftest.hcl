run "an_addon_goes_up_one_minor" {
  command = plan
  variables {
    cilium = 20
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "an_addon_goes_back_one_minor" {
  command = plan
  variables {
    cilium = 18
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "an_addon_skips_a_minor" {
  command = plan
  variables {
    cilium = 21
  }
  assert {
    condition     = output.refused == "addon-step: cilium 1.21"
    error_message = "Got: ${output.refused}"
  }
}

run "an_addon_goes_back_two_minors" {
  command = plan
  variables {
    cilium = 17
  }
  assert {
    condition     = output.refused == "addon-step: cilium 1.17"
    error_message = "Got: ${output.refused}"
  }
}

run "a_state_without_the_records_takes_any_minor" {
  command = plan
  variables {
    cilium = 21
    new    = ["minors"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}
