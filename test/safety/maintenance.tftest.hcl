# No deploy undoes the maintenance of a host.

run "a_VM_has_made_way_for_its_host" {
  command = plan
  variables {
    vms = { "cp-2" = { tags = { away = "host-maintenance.pve1" } } }
  }
  assert {
    condition     = output.refused == "host-in-maintenance: pve1"
    error_message = "Got: ${output.refused}"
  }
}
