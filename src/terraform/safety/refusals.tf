# How a refusal is written. To find one, search for the code in brackets at the end of its message.
#
# Each invariant has a file with a table of refusals. `npm run generate:safety` finds every local that has such
# entries, so a new table is enforced and tested without being listed anywhere.
#
#   offenders        The plan is refused if there are any.
#   message          Its sentences. %s stands for the offenders.
#   message_by_node  In `before_vms`, this takes the place of both.
#   always           It holds with `safetyChecks: false` too.
#   class            "never": no deploy can do this, so the program must change.
#                    "order": the same change passes as several deploys.
#                    "manual": something must first be done outside Terraform.
#
# A key such as "node-fixed (tokens)" is a second entry for one code. A code has the class of its plain key.
#
# A `row` is one node in the table `changes`. `row.node` is what the program wants, `row.vm` is what Proxmox has, and
# `row.action` is keep, create, recreate, start, restart, rebuild or remove. `staying` has the rows that keep their VM.
# `live` is false until etcd is bootstrapped, and `finished` lists the goals that earlier deploys reached.

# The classes of the conditions that read a resource, and so are written in TypeScript. No cluster emits this local.
locals {
  condition_classes = {
    api-not-ready          = "manual"
    kept-disk-storage      = "never"
    lease-moved            = "manual"
    lease-overlaps         = "never"
    manifest-unknown-field = "manual"
    no-lease               = "manual"
    not-back-after-edit    = "manual"
    plan-too-old           = "manual"
    restore-unfinished     = "manual"
    schematic-differs      = "never"
    secrets-differ         = "manual"
    stopped-since-plan     = "manual"
  }
}
