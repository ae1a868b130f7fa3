#!/usr/bin/env node
// `npx talos-proxmox` runs this wherever the real command is not installed.
console.error(
  "error: talos-proxmox is not installed here; run it in your app's folder, after installing cdktf-talos-proxmox",
);
process.exitCode = 2;
