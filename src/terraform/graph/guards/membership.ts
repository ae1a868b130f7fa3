import { primaryFamily } from '../../../plan/documents/pins';
import { urlHost } from '../../../plan/ip';
import { apiUrl } from '../../references';
import { literal, nobody, Rule, x } from '../../syntax';
import { byName, Graph } from '../context';

// A VM is destroyed before any gate opens, so what is replaced must be judged while planning.

/** Before bootstrap there is nothing to lose, and a VM that failed to start must be replaceable. */
export function listLosses({ blocks, names: { local } }: Graph): void {
  const lost = blocks.local(local('lost'), x(`[for name in ${local('replaced')} : name if ${local('live')}]`));
  blocks.local(local('losing_member'), x(`length(setintersection(${lost}, ${local('etcd_members')})) > 0`));
}

/** Asks each control plane that must carry the quorum. Any answer will do: the port opens once etcd is healthy. */
export function probeSurvivors({ blocks, names, references, controlPlanes }: Graph): void {
  const { local } = names;
  const urls = blocks.local(
    local('probes'),
    byName(controlPlanes, (node) => `${apiUrl(urlHost(references.address(node), primaryFamily(node)))}/livez`),
  );
  const staying = `[for name in keys(${urls}) : name if can(${local('staying')}[name])]`;
  const needed = `${local('losing_member')} || (${local('resizing')} && ${local('staying')}[name].running)`;
  blocks.add(`data.http.${names.part('control_plane_must_answer')}`, {
    for_each: x(`toset([for name in ${staying} : name if ${needed}])`),
    url: x(`${urls}[each.key]`),
    insecure: true,
    request_timeout_ms: 10_000,
  });
}

export function membershipRules({ names: { local }, blueprint, metalControlPlanes }: Graph): Rule[] {
  const wanted = `keys(${local('control_planes')})`;
  const going = `[for name in ${local('etcd_members')} : name if !can(${local('staying')}[name])]`;
  const changing = `setunion(${going}, setintersection(${local('newborn')}, ${wanted}))`;
  const limits = literal(
    Object.fromEntries(blueprint.groups.slice(1).map((group) => [group.id, group.maxUnavailable])),
  );
  const lostOf = `[for name in ${local('lost')} : name if ${local('nodes')}[name].group == group]`;
  const fromTags = `[for name, vm in ${local('vms')} : name if vm.anchor != ""`;
  return [
    {
      code: 'rebuild-control-planes',
      condition: `!${local('losing_member')} || length(${changing}) <= 1`,
      message: `This deploy rebuilds a control plane, and changes ${x(`join(", ", ${changing})`)} at once, so etcd could lose its quorum. Rebuild one control plane in a deploy that adds and removes none.`,
    },
    {
      code: 'rebuild-needs-three',
      condition: `!${local('losing_member')} || length(${local('etcd_members')}) + ${metalControlPlanes.length} >= 3`,
      message: 'Rebuilding one of fewer than three control planes loses etcd. Deploy three control planes first.',
    },
    {
      code: 'control-planes-gone',
      condition: `!${local('live')} || length(setsubtract(${wanted}, ${local('newborn')})) + ${metalControlPlanes.length} > 0`,
      message:
        'No control plane of this cluster would remain, and etcd goes with the last. Keep one, restore their VMs from a backup, or destroy the cluster and deploy it again.',
    },
    nobody(
      'rebuild-workers',
      `[for group, limit in ${limits} : group if length(${lostOf}) > limit]`,
      (groups) =>
        `This deploy rebuilds more workers of ${groups} than maxUnavailable allows. Rebuild fewer in each deploy.`,
    ),
    nobody(
      'dead-member-removed',
      `[for name in setsubtract(${local('etcd_members')}, keys(${local('nodes')})) : name if !${local('vms')}[name].running]`,
      (nodes) =>
        `${nodes} is stopped, so it cannot leave etcd. Start it, or edit its rebuildRevision and deploy; then remove it. If it has left already, delete its VM in Proxmox.`,
    ),
    nobody(
      'anchor-removed',
      `${fromTags} && (!contains(${wanted}, name) || try(${local('fixed_nodes')}[name].hostname, "") != vm.anchor)]`,
      (anchor) =>
        `${anchor} is the anchor, which cannot leave etcd. Set anchorNode to another control plane and deploy; then remove or rename it. If that VM is only a copy, remove its tags.`,
    ),
    nobody(
      'anchor-new',
      `${fromTags} && ${local('live')} && !contains(${local('etcd_members')}, ${local('anchor')})]`,
      (anchor) =>
        `${x(local('anchor'))} cannot be the anchor before it has joined. Set anchorNode to ${anchor} for this deploy.`,
    ),
  ];
}
