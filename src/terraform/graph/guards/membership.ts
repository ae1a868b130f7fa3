import { isNew, literal, nobody, Rule, interpolate } from '../../syntax';
import { isSameBuild } from '../../tags';
import { byName, Graph } from '../context';
import { nodesKey, resetsKey } from '../progress';

// A VM is destroyed before any gate opens, so what is replaced must be judged while planning.

export function listLosses(graph: Graph): void {
  const { blocks, names } = graph;
  const { local } = names;
  // After a failed deploy, a VM that did not start or got no lease looks replaced too, but it never joined.
  const asked = `!(${isSameBuild(`${local('vms')}[name].hardware`, `${local('hardware')}[name]`)})`;
  const allJoined = `contains(${local('finished')}, "${nodesKey(graph)}")`;
  const rebuilt = blocks.local(
    local('rebuilt'),
    interpolate(`[for name in ${local('replaced')} : name if ${asked} || ${allJoined}]`),
  );
  // Before bootstrap there is nothing to lose.
  const lost = blocks.local(local('lost'), interpolate(`[for name in ${rebuilt} : name if ${local('live')}]`));
  blocks.local(
    local('leaving'),
    interpolate(
      `[for name in ${local('etcd_members')} : name if ${local('live')} && !contains(keys(${local('control_planes')}), name)]`,
    ),
  );
  blocks.local(local('losing_member'), interpolate(`length(setintersection(${lost}, ${local('etcd_members')})) > 0`));
}

/** Asks each control plane that must carry the quorum. */
export function probeSurvivors({ blocks, names, references, controlPlanes }: Graph): void {
  const { local } = names;
  const urls = blocks.local(
    local('probes'),
    byName(controlPlanes, (node) => references.livenessUrl(node)),
  );
  const staying = `[for name in keys(${urls}) : name if can(${local('staying')}[name])]`;
  const needed = `${local('losing_member')} || length(${local('leaving')}) > 0 || (${local('resizing')} && ${local('staying')}[name].running)`;
  blocks.add(`data.http.${names.part('control_plane_must_answer')}`, {
    for_each: interpolate(`toset([for name in ${staying} : name if ${needed}])`),
    url: interpolate(`${urls}[each.key]`),
    insecure: true,
    request_timeout_ms: 10_000,
  });
}

export function membershipRules(graph: Graph): Rule[] {
  const { blueprint, bareMetalControlPlanes } = graph;
  const { local } = graph.names;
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
      message: `This deploy rebuilds a control plane, and changes ${interpolate(`join(", ", ${changing})`)} at once, so etcd could lose its quorum. Rebuild one control plane in a deploy that adds and removes none.`,
    },
    {
      code: 'rebuild-needs-three',
      condition: `!${local('losing_member')} || length(${local('etcd_members')}) + ${bareMetalControlPlanes.length} >= 3`,
      message: 'Rebuilding one of fewer than three control planes loses etcd. Deploy three control planes first.',
    },
    {
      code: 'control-planes-gone',
      condition: `!${local('live')} || length(setsubtract(${wanted}, ${local('newborn')})) + ${bareMetalControlPlanes.length} > 0`,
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
      `[for name in ${local('leaving')} : name if !${local('vms')}[name].running]`,
      (nodes) =>
        `${nodes} is stopped, so it cannot leave etcd. Start it, or edit its rebuildRevision and deploy; then remove it. If it has left already or never joined, delete its VM in Proxmox.`,
    ),
    // See addon-login.ts. A plan cannot tell an add-on that goes from one that comes.
    nobody(
      'addons-with-control-planes',
      `[for name in concat(${local('leaving')}, ${local('lost')}) : name if contains(${local('etcd_members')}, name) && ${isNew(`${graph.names.addons}.input`)}]`,
      (nodes) =>
        `This deploy changes the list of add-ons, and cannot safely remove or rebuild ${nodes} meanwhile. Deploy the two changes one after the other.`,
    ),
    // Terraform destroys with the settings of the last deploy that reached the resource.
    nobody(
      'removal-unprepared',
      `[for name in ${local('leaving')} : name if ${local('vms')}[name].anchor == "" && !contains(${local('finished')}, "${resetsKey(graph)}")]`,
      (nodes) =>
        `${nodes} might go without leaving etcd, since no deploy with safety checks and this anchor has finished. Deploy without the removal first.`,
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
        `${interpolate(local('anchor'))} cannot be the anchor before it has joined. Set anchorNode to ${anchor} for this deploy.`,
    ),
  ];
}
