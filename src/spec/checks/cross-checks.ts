import { hostnameOf } from '../../patches';
import { field, nameOf } from '../../util/data';
import { joinPath, Problem } from '../../util/problem';
import { Blueprint } from '../blueprint';
import { layerOf, pathOf } from '../layers';
import { isCni, ResolvedCluster, ResolvedNode } from '../resolve';

// Checks across nodes, images, patches and add-ons, each of which is valid when looked at alone.

export const isRenamedByPatch = ({ hostname, options, name }: ResolvedNode): boolean =>
  hostname !== (options.hostname ?? name);

/** A hostname is the name of a Kubernetes node and of an etcd member, and a patch can set it. */
export function sharedHostnames(nodes: ResolvedNode[]): Problem[] {
  const owners = new Map<string, ResolvedNode>();
  return nodes.flatMap((node) => {
    const other = owners.get(node.hostname);
    owners.set(node.hostname, other ?? node);
    const patched = other && [node, other].find(isRenamedByPatch);
    if (!other || !patched) return [];
    return {
      code: 'hostname-shared',
      path: patched.patches.filter((patch) => hostnameOf([patch.value])).at(-1)?.path ?? patched.path,
      value: node.hostname,
      reason: 'would be the hostname of more than one node',
      fix: "remove it from the patch, since a node's name sets its hostname, or give the patch to one node",
    };
  });
}

/** Images are told apart by ID in Terraform addresses, and one provider alias sends all schematics. */
export function clashingImages(nodes: ResolvedNode[]): Problem[] {
  const byKey = new Map<string, string>();
  let factory: string | undefined;
  return nodes.flatMap(({ image: { key, boot, bootVersion, installerImage }, layers }): Problem[] => {
    if (bootVersion) return [];
    const explicit = layerOf(layers, 'image');
    const content = JSON.stringify([boot, installerImage]);
    if ((byKey.get(key) ?? content) !== content) {
      const [path, value] = [pathOf(layers, 'image'), explicit?.value.image?.imageId];
      return [{ code: 'image-id-taken', path, value, reason: 'is the ID of another image too', fix: 'rename one' }];
    }
    byKey.set(key, content);
    if (boot.kind !== 'factory' || (factory ??= boot.factoryUrl) === boot.factoryUrl) return [];
    const path = joinPath(pathOf(layers, explicit ? 'image' : 'imageOptions'), 'factoryUrl');
    const reason = `is a second Image Factory beside ${factory}`;
    return [{ code: 'second-factory', path, value: boot.factoryUrl, reason, fix: 'use one for the whole cluster' }];
  });
}

export function secondCnis({ addons }: Blueprint): Problem[] {
  const [first, ...others] = addons.filter(isCni);
  return others.map(({ id, path }) => ({
    code: 'second-cni',
    path,
    value: id,
    reason: `replaces Flannel, as ${first?.id} does`,
    fix: 'keep one CNI',
  }));
}

export function missingGroups({ addons, groups }: Blueprint): Problem[] {
  const ids = groups.map(({ id }) => id);
  return addons.flatMap(({ path, groups: wanted = [] }) =>
    wanted
      .filter((id) => !ids.includes(id))
      .map((value) => ({
        code: 'addon-group-missing',
        path: joinPath(path, 'groups'),
        value,
        reason: 'is no group of this cluster',
        fix: `use ${ids.join(', ')}, or add the group`,
      })),
  );
}

// A later group or patch can still mend what follows, so it is checked at synth and not in a constructor.

/** Extensions whose service, of the same name, waits for its config. */
const NEED_CONFIG = ['cloudflared', 'nut-client', 'tailscale'];

/** The extension services for which the node's patches hold a document. */
export function configuredServices({ patches }: ResolvedNode): string[] {
  const names = patches
    .flatMap(({ value }) => value.documents)
    .filter((document) => field(document, 'kind') === 'ExtensionServiceConfig')
    .map((document) => nameOf(field(document, 'name')));
  return [...new Set(names.filter((name) => /^[\w-]+$/.test(name)))];
}

export const unconfiguredServices = (nodes: ResolvedNode[]): Problem[] =>
  nodes
    .filter(({ patches }) => !patches.some(({ value }) => value.opaque))
    .flatMap((node) =>
      NEED_CONFIG.filter(
        (name) => node.image.extensions.includes(`siderolabs/${name}`) && !configuredServices(node).includes(name),
      ).map((name) => ({
        code: 'service-unconfigured',
        path: pathOf(node.layers, 'extensions'),
        value: name,
        reason: 'has no config, and a node does not finish booting until its service runs',
        fix: `add a patch of kind ExtensionServiceConfig named ${name}, or its add-on`,
      })),
    );

export function nothingSchedulable({ blueprint, schedulable, bareMetal }: ResolvedCluster): Problem[] {
  if (schedulable.size > 0 || bareMetal.length > 0) return [];
  const value = blueprint.cluster.options.scheduleOnControlPlanes;
  const reason = 'leaves no node for pods without tolerations';
  const fix = 'add an untainted worker, or let an untainted control plane run workloads';
  return [{ code: 'nothing-schedulable', path: 'scheduleOnControlPlanes', value, reason, fix, warning: true }];
}
