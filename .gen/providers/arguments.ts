// Written by `npm run bindings` from schemas/.
export type Arguments = { readonly [name: string]: string | Arguments };
export const ARGUMENTS: Record<string, Arguments> = {
  "proxmox_virtual_environment_vm": {
    "acpi": "bool",
    "bios": "string",
    "boot_order": "string",
    "delete_unreferenced_disks_on_destroy": "bool",
    "description": "string",
    "hook_script_file_id": "string",
    "hotplug": "string",
    "id": "string",
    "ipv4_addresses": "computed",
    "ipv6_addresses": "computed",
    "keyboard_layout": "string",
    "kvm_arguments": "string",
    "mac_addresses": "string",
    "machine": "string",
    "migrate": "bool",
    "name": "string",
    "network_device": {
      "bridge": "string",
      "disconnected": "bool",
      "enabled": "bool",
      "firewall": "bool",
      "mac_address": "string",
      "model": "string",
      "mtu": "number",
      "queues": "number",
      "rate_limit": "number",
      "trunks": "string",
      "vlan_id": "number"
    },
    "network_interface_names": "computed",
    "node_name": "string",
    "on_boot": "bool",
    "pool_id": "string",
    "protection": "bool",
    "purge_on_destroy": "bool",
    "reboot": "bool",
    "reboot_after_update": "bool",
    "scsi_hardware": "string",
    "started": "bool",
    "stop_on_destroy": "bool",
    "tablet_device": "bool",
    "tags": "string",
    "template": "bool",
    "timeout_clone": "number",
    "timeout_create": "number",
    "timeout_migrate": "number",
    "timeout_move_disk": "number",
    "timeout_reboot": "number",
    "timeout_shutdown_vm": "number",
    "timeout_start_vm": "number",
    "timeout_stop_vm": "number",
    "vm_id": "number",
    "agent": {
      "enabled": "bool",
      "timeout": "string",
      "trim": "bool",
      "type": "string",
      "wait_for_ip": {
        "disabled": "bool",
        "ipv4": "bool",
        "ipv6": "bool"
      }
    },
    "amd_sev": {
      "allow_smt": "bool",
      "kernel_hashes": "bool",
      "no_debug": "bool",
      "no_key_sharing": "bool",
      "type": "string"
    },
    "audio_device": {
      "device": "string",
      "driver": "string",
      "enabled": "bool"
    },
    "cdrom": {
      "enabled": "bool",
      "file_id": "string",
      "interface": "string"
    },
    "clone": {
      "datastore_id": "string",
      "full": "bool",
      "node_name": "string",
      "retries": "number",
      "vm_id": "number"
    },
    "cpu": {
      "affinity": "string",
      "architecture": "string",
      "cores": "number",
      "flags": "string",
      "hotplugged": "number",
      "limit": "number",
      "numa": "bool",
      "sockets": "number",
      "type": "string",
      "units": "number"
    },
    "disk": {
      "aio": "string",
      "backup": "bool",
      "cache": "string",
      "datastore_id": "string",
      "discard": "string",
      "file_format": "string",
      "file_id": "string",
      "import_from": "string",
      "interface": "string",
      "iothread": "bool",
      "path_in_datastore": "string",
      "queues": "number",
      "replicate": "bool",
      "serial": "string",
      "size": "number",
      "ssd": "bool",
      "speed": {
        "iops_read": "number",
        "iops_read_burstable": "number",
        "iops_write": "number",
        "iops_write_burstable": "number",
        "read": "number",
        "read_burstable": "number",
        "write": "number",
        "write_burstable": "number"
      }
    },
    "efi_disk": {
      "datastore_id": "string",
      "file_format": "string",
      "pre_enrolled_keys": "bool",
      "type": "string"
    },
    "hostpci": {
      "device": "string",
      "id": "string",
      "mapping": "string",
      "mdev": "string",
      "pcie": "bool",
      "rom_file": "string",
      "rombar": "bool",
      "xvga": "bool"
    },
    "initialization": {
      "datastore_id": "string",
      "file_format": "string",
      "interface": "string",
      "meta_data_file_id": "string",
      "network_data_file_id": "string",
      "type": "string",
      "upgrade": "bool",
      "user_data_file_id": "string",
      "vendor_data_file_id": "string",
      "dns": {
        "domain": "string",
        "servers": "string"
      },
      "ip_config": {
        "ipv4": {
          "address": "string",
          "gateway": "string"
        },
        "ipv6": {
          "address": "string",
          "gateway": "string"
        }
      },
      "user_account": {
        "keys": "string",
        "password": "string",
        "username": "string"
      }
    },
    "memory": {
      "dedicated": "number",
      "floating": "number",
      "hugepages": "string",
      "keep_hugepages": "bool",
      "shared": "number"
    },
    "numa": {
      "cpus": "string",
      "device": "string",
      "hostnodes": "string",
      "memory": "number",
      "policy": "string"
    },
    "operating_system": {
      "type": "string"
    },
    "rng": {
      "max_bytes": "number",
      "period": "number",
      "source": "string"
    },
    "serial_device": {
      "device": "string"
    },
    "smbios": {
      "family": "string",
      "manufacturer": "string",
      "product": "string",
      "serial": "string",
      "sku": "string",
      "uuid": "string",
      "version": "string"
    },
    "startup": {
      "down_delay": "number",
      "order": "number",
      "up_delay": "number"
    },
    "tpm_state": {
      "datastore_id": "string",
      "version": "string"
    },
    "usb": {
      "host": "string",
      "mapping": "string",
      "usb3": "bool"
    },
    "vga": {
      "clipboard": "string",
      "memory": "number",
      "type": "string"
    },
    "virtiofs": {
      "cache": "string",
      "direct_io": "bool",
      "expose_acl": "bool",
      "expose_xattr": "bool",
      "mapping": "string"
    },
    "watchdog": {
      "action": "string",
      "enabled": "bool",
      "model": "string"
    }
  },
  "talos_machine": {
    "client_configuration": {
      "ca_certificate": "string",
      "client_certificate": "string",
      "client_key": "string"
    },
    "client_configuration_wo": {
      "ca_certificate": "string",
      "client_certificate": "string",
      "client_key": "string"
    },
    "drain_on_upgrade": "bool",
    "endpoint": "string",
    "id": "computed",
    "ignore_kubernetes_upgrade_drift": "bool",
    "image": "string",
    "kubeconfig": "string",
    "kubeconfig_wo": "string",
    "machine_configuration": "string",
    "machine_configuration_hash": "computed",
    "machine_configuration_wo": "string",
    "node": "string",
    "on_destroy": {
      "graceful": "bool",
      "reboot": "bool",
      "reset": "bool"
    },
    "reboot_mode": "string",
    "timeouts": {
      "create": "string",
      "delete": "string",
      "update": "string"
    }
  }
};
