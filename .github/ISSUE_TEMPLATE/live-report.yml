name: Report of a live run
description: What `npm run test:live` found on your Proxmox host, whether it passed or failed
title: 'Live run: '
body:
  - type: markdown
    attributes:
      value: |
        `docs/testing.md` says how to make the run. Its `report.md` holds no secret, address or host name.
        **Do not attach `run.log` or any other file of the run's folder.** They are not filtered.
  - type: textarea
    id: report
    attributes:
      label: Report
      description: Paste all of `report.md`.
    validations:
      required: true
  - type: textarea
    id: host
    attributes:
      label: The host
      description: Its processor, the kind of storage, and whether Proxmox itself runs in a VM.
      placeholder: Ryzen 5 5600G, ZFS on two NVMe disks, bare metal
  - type: textarea
    id: failure
    attributes:
      label: If a step failed
      description: What the terminal or the VM's console showed. Take out your names and addresses first.
