// A quick test that asks for a binary fails, also on a machine that has it.
process.env.TALOS_PROXMOX_TOOLS = JSON.stringify({ programs: {} });
