# An edit works in place, or the user has asked for a rebuild.

run "the_CNI_changes" {
  command = plan
  variables {
    cluster = { cni = "cilium" }
  }
  assert {
    condition     = output.refused == "cluster-fixed: cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "secrets_from_another_stack_change" {
  command = plan
  variables {
    cluster = { authority = "b" }
  }
  assert {
    condition     = output.refused == "cluster-fixed (tokens): cp-1"
    error_message = "Got: ${output.refused}"
  }
}

run "the_firmware_changes" {
  command = plan
  variables {
    nodes = { cp-2 = { firmware = "bios" } }
  }
  assert {
    condition     = output.refused == "node-fixed: Node cp-2 cannot change its firmware from uefi to bios: that is fixed at creation."
    error_message = "Got: ${output.refused}"
  }
}

run "an_address_from_a_token_changes" {
  command = plan
  variables {
    nodes = { cp-2 = { address = "b" } }
  }
  assert {
    condition     = output.refused == "node-fixed (tokens): Node cp-2 cannot change its address from a to b: that is fixed at creation."
    error_message = "Got: ${output.refused}"
  }
}

run "the_firmware_changes_in_a_rebuild" {
  command = plan
  variables {
    nodes = { cp-2 = { firmware = "bios", build = "aaaa" } }
    new   = ["cp-2", "record cp-2"]
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_disk_is_put_before_another" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 27 = 5, 28 = 5 } } }
    vms   = { apps-1 = { tags = { disks = "disks.0-20.28-5" } } }
  }
  assert {
    condition     = output.refused == "disk-order: apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "a_disk_is_added_where_a_CSI_volume_may_be" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 5 } } }
  }
  assert {
    condition     = output.refused == "disk-slot-taken: apps-1 (slot 25 or higher)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_disk_is_added_above_the_CSI_slots_and_another_grows" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 30, 25 = 5 } } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "a_disk_shrinks" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 10 } } }
  }
  assert {
    condition     = output.refused == "disk-shrinks: apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "a_VM_with_a_local_ISO_would_migrate" {
  command = plan
  variables {
    vms = { apps-1 = { node_name = "spare", tags = { disks = "disks.0-20.iso" } } }
  }
  assert {
    condition     = output.refused == "local-iso: apps-1 (on spare)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_running_VM_with_a_PCI_device_would_migrate" {
  command = plan
  variables {
    nodes = { apps-1 = { pci = true } }
    vms   = { apps-1 = { node_name = "spare" } }
  }
  assert {
    condition     = output.refused == "pci-migration: apps-1 (on spare)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_stopped_VM_with_a_PCI_device_migrates" {
  command = plan
  variables {
    nodes = { apps-1 = { pci = true } }
    vms   = { apps-1 = { node_name = "spare", status = "stopped" } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}
