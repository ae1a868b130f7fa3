// What bpg/proxmox does for an edit of each attribute of a VM. The library and `talos-proxmox preview` both ask here.

const words = (text: string) => new Set(text.split(/\s+/));

/** The provider restarts the VM for an edit of any of these. */
export const RESTARTING_ATTRIBUTES = words(`acpi amd_sev audio_device bios boot_order cpu efi_disk hostpci
  initialization keyboard_layout kvm_arguments machine memory numa operating_system rng scsi_hardware serial_device
  tablet_device tpm_state usb vga virtiofs watchdog`);

/** The provider applies these to the running VM. An attribute in neither list may restart it. */
export const LIVE_ATTRIBUTES = words(
  'cdrom description disk name network_device node_name on_boot pool_id protection started startup tags',
);

const TERRAFORM_ARGUMENTS = words('// provider depends_on lifecycle provisioner connection');

/** These only steer the provider, and never reach Proxmox. */
export const isProviderSetting = (attribute: string): boolean =>
  /^(timeout_.*|migrate|reboot_after_update|(stop|purge|delete_unreferenced_disks)_on_destroy)$/.test(attribute);

/**
 * Whether an attribute, also one from an override, goes into the hash of the hardware tag. Running VMs carry that
 * hash, so another answer for an attribute that they have restarts them all.
 */
export const isHashedAttribute = (attribute: string): boolean =>
  !LIVE_ATTRIBUTES.has(attribute) &&
  !TERRAFORM_ARGUMENTS.has(attribute) &&
  !isProviderSetting(attribute) &&
  !['vm_id', 'clone'].includes(attribute);
