import { Change } from './change';
import { ClusterPlan } from './cluster-plan';
import { ClusterReport, Step } from './report';

/** Records and markers, which stand for nothing outside the state. */
export const isBookkeeping = ({ type }: Change): boolean => type === 'terraform_data' || type === 'null_resource';

/** Values are never shown: a chart's values are where its passwords go. */
export function addonReports({ changes, stem }: ClusterPlan): ClusterReport['addons'] {
  const prefix = `${stem}addon_`;
  return changes
    .filter((change) => change.name.startsWith(prefix) && change.action !== 'none' && !isBookkeeping(change))
    .map((change) => ({ name: change.name.slice(prefix.length).replaceAll('_', '/'), steps: stepsOf(change) }));
}

function stepsOf(change: Change): Step[] {
  const versioned = change.type === 'helm_release' && typeof change.after.version === 'string';
  if (change.action === 'create')
    return [{ kind: 'installed', subject: versioned ? change.show('after', ['version']) : undefined }];
  if (change.action === 'delete') return [{ kind: 'removed' }];
  if (change.action === 'replace') return [{ kind: 'replaced' }];
  if (change.action === 'forget') return [{ kind: 'forgotten' }];
  const upgraded = versioned && change.differs('version');
  // Helm's provider leaves much unknown in every update. Of that, only values are the user's.
  const edited = change.touched.filter((name) =>
    change.differs(name)
      ? !/^(id|manifest|metadata|resources|status|version)$/.test(name)
      : /^(values|set.*)$/.test(name),
  );
  return [
    ...(upgraded ? [{ kind: 'upgraded', ...change.fromTo(['version']) } as const] : []),
    ...edited.map((name): Step => ({ kind: 'updated', subject: name, maybe: !change.differs(name) || undefined })),
    ...(upgraded || edited.length > 0 ? [] : [{ kind: 'updated' } as const]),
  ];
}
