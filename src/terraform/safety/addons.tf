# Add-ons that move one minor at a time.
#
# A plan sees only the records that it names itself. So a deploy records the minor that it installed and the one before,
# and the next plan looks for either of its own two among them. It finds one just if it is at most one minor away.

variable "addon_versions" {
  description = "By add-on, the version that the program wants."
  type        = map(object({ major = number, minor = number }))
}

variable "addons_reached_at" {
  description = "For each of `local.addon_goals`, when a deploy first installed all add-ons with it."
  type        = map(string)
}

locals {
  # The first says only that minors are recorded. A new add-on, a new major and an older state have no such record.
  goals_by_addon = {
    for id, it in var.addon_versions :
    id => ["${id} ${it.major}", "${id} ${it.major}.${it.minor}", "${id} ${it.major}.${it.minor - 1}"]
  }
  addon_goals = toset(flatten(values(local.goals_by_addon)))

  skipping_addons = [
    for id, goals in local.goals_by_addon : goals[1]
    if[for goal in goals : var.addons_reached_at[goal] != var.plan_time] == [true, false, false]
  ]
}
