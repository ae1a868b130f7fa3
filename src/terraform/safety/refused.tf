# Written by `npm run generate:safety` from src/terraform/safety. Edit the files that it reads.

output "refused" {
  description = "For the cases in test/safety: the offenders by code, for each refusal that has any."
  value = merge(
    { for code, it in local.before_vms : code => keys(it.message_by_node) if length(it.message_by_node) > 0 },
    [
      for table in [
        local.adoption,
        local.claims,
        local.effect,
        local.etcd,
        local.drift,
        local.kept,
        local.old_nodes,
        local.budget,
        local.identity,
        local.before_addons,
        local.intent,
        local.leaving,
        local.maintenance,
        local.pairs,
        local.storage,
        local.versions,
        local.vm_edits,
        local.vm_ids,
      ] : { for code, refusal in table : code => [for it in refusal.offenders : it] if length(refusal.offenders) > 0 }
    ]...
  )
}
