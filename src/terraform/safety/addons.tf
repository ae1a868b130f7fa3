# Add-ons that move one minor at a time.
#
# A plan cannot read the old version. It can only ask whether a record of a given name exists. So a deploy of 1.19 makes
# the records 1.19 and 1.18. A plan for 1.20 asks for 1.20 and 1.19, and one for 1.18 asks for 1.18 and 1.17. Each finds
# one of the two. A plan for 1.21 or 1.17 finds none, and is refused.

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
