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

run "a_rebuildRevision_is_tidied_away" {
  command = plan
  variables {
    vms = { apps-1 = { tags = { hw = "hw-aaaa1111111" } } }
    new = ["apps-1", "record apps-1"]
  }
  assert {
    condition     = output.refused == "rebuild-unasked: apps-1"
    error_message = "Got: ${output.refused}"
  }
}

run "the_state_is_from_before_a_rebuild" {
  command = plan
  variables {
    nodes = { apps-1 = { build = "aaaa" } }
    vms   = { apps-1 = { tags = { hw = "hw-aaaa1111111" } } }
    new   = ["apps-1", "record apps-1"]
  }
  assert {
    condition     = output.refused == "state-outdated: apps-1 (VM 201)"
    error_message = "Got: ${output.refused}"
  }
}

run "the_state_has_lost_a_record" {
  command = plan
  variables {
    new = ["record apps-1"]
  }
  assert {
    condition     = output.refused == "state-outdated: apps-1 (VM 201)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_node_with_a_data_disk_goes" {
  command = plan
  variables {
    nodes = { apps-2 = null }
    vms   = { apps-2 = { tags = { disks = "disks.0-20.1-500" } } }
  }
  assert {
    condition     = output.refused == "data-loss: apps-2 (slot 1)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_node_with_a_data_disk_is_replaced_by_hand" {
  command = plan
  variables {
    nodes = { apps-2 = { disks = { 0 = 20, 1 = 500 } } }
    vms   = { apps-2 = { tags = { disks = "disks.0-20.1-500" } } }
    new   = ["apps-2"]
  }
  assert {
    condition     = output.refused == "data-loss: apps-2 (slot 1)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_data_disk_is_dropped" {
  command = plan
  variables {
    vms = { apps-2 = { tags = { disks = "disks.0-20.1-500" } } }
  }
  assert {
    condition     = output.refused == "data-loss: apps-2 (slot 1)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_node_without_its_disk_tag_goes" {
  command = plan
  variables {
    nodes = { apps-2 = null }
    vms   = { apps-2 = { tags = { disks = null } } }
  }
  assert {
    condition     = output.refused == "data-loss: apps-2 (slot unknown)"
    error_message = "Got: ${output.refused}"
  }
}

run "the_loss_is_allowed" {
  command = plan
  variables {
    cluster = { allow_data_loss = ["apps-2"] }
    nodes   = { apps-2 = null }
    vms     = { apps-2 = { tags = { disks = "disks.0-20.1-500" } } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "the_loss_is_allowed_for_another_node" {
  command = plan
  variables {
    cluster = { allow_data_loss = ["apps-1"] }
    nodes   = { apps-2 = null }
    vms     = { apps-2 = { tags = { disks = "disks.0-20.1-500" } } }
  }
  assert {
    condition     = output.refused == "data-loss: apps-2 (slot 1)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_group_goes_while_another_comes" {
  command = plan
  variables {
    cluster = { allow_data_loss = ["apps-1"] }
    nodes   = { apps-1 = null, apps-2 = null, apps-3 = { group = "gpu" } }
    new     = ["apps-3", "record apps-3"]
  }
  assert {
    condition     = output.refused == "group-renamed: apps-2"
    error_message = "Got: ${output.refused}"
  }
}

run "a_data_disk_gets_another_key" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 5 }, volumes = ["1-new"] } }
    vms   = { apps-1 = { tags = { disks = "disks.0-20.1-5", names = "disks.names.1-old" } } }
  }
  assert {
    condition     = output.refused == "disk-renamed: apps-1 (from 1-old to 1-new)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_raw_disk_is_mounted_from_now_on" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 5 }, volumes = ["1-new"] } }
    vms   = { apps-1 = { tags = { disks = "disks.0-20.1-5", names = "disks.names.1-" } } }
  }
  assert {
    condition     = output.refused == ""
    error_message = "Got: ${output.refused}"
  }
}

run "the_tag_of_its_name_is_missing" {
  command = plan
  variables {
    nodes = { apps-1 = { disks = { 0 = 20, 1 = 5 }, volumes = ["1-new"] } }
    vms   = { apps-1 = { tags = { disks = "disks.0-20.1-5", names = null } } }
  }
  assert {
    condition     = output.refused == "tag-missing: apps-1 (disks.names.1-new)"
    error_message = "Got: ${output.refused}"
  }
}

run "a_protected_VM_is_resized" {
  command = plan
  variables {
    nodes = { apps-1 = { hash = "2222222" } }
    vms   = { apps-1 = { protected = true }, apps-2 = { protected = true } }
  }
  assert {
    condition     = output.refused == "vm-protected: apps-1 (VM 201)"
    error_message = "Got: ${output.refused}"
  }
}
