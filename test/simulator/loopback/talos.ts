// A node's Talos API, for the real talosctl. It has the same facts as the stand-in, and leaves the printing to talosctl.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Failure, mapValues } from '../plugin/values';
import { freshKubeconfig } from '../providers/talos-kubeconfig';
import { requireControlPlane, RpcFailure } from '../talosctl/call';
import {
  bootstrapNode,
  DATABASE_PATH,
  forfeitLeadership,
  leaveCluster,
  listMembers,
  memberStatus,
  removeMember,
  withLocalEtcd,
} from '../talosctl/etcd';
import { GUEST_FILES } from '../talosctl/guest-files';
import { restartKubelet, shutDownGuest } from '../talosctl/lifecycle';
import { versionOf } from '../talosctl/online';
import { CREATED, hasEtcdService, namesOf, noSuchResource, RESOURCES } from '../talosctl/resources';
import { reboot } from '../world/boot';
import { etcdStatus } from '../world/etcd-service';
import { database, snapshotOf } from '../world/etcd-snapshot';
import { Node } from '../world/state';
import { World } from '../world/world';
import { encode, Methods, Request } from './talos-protocol';

const DEFINITIONS = 'ResourceDefinitions.meta.cosi.dev';

/** The snapshot that each node was last sent, for its bootstrap. */
const uploads = new WeakMap<Node, Buffer>();

const timeOf = (milliseconds: number) => ({ seconds: Math.floor(milliseconds / 1000) });

/** Talos sends files as a gzipped tar. */
function archive(name: string, content: string | Buffer): Buffer {
  const folder = mkdtempSync(join(tmpdir(), 'archive-'));
  try {
    writeFileSync(join(folder, name), content);
    return execFileSync('tar', ['-czf', '-', '-C', folder, name]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function resourcesOf(world: World, node: Node, { namespace, type }: Request) {
  const created = timeOf(Date.parse(CREATED));
  const found = RESOURCES.find((each) => each.type === type);
  const resource = (id: string, spec: object) => ({
    metadata: {
      namespace,
      type,
      id,
      version: '1',
      phase: 'running',
      created,
      updated: created,
      annotations: mapValues(found?.annotations, String),
    },
    spec,
  });
  if (type !== DEFINITIONS) {
    return Object.entries(found?.specs(world, node) ?? {}).map(([id, spec]) =>
      resource(id, { yaml: JSON.stringify(spec) }),
    );
  }
  return RESOURCES.map((each) =>
    resource(each.type.toLowerCase(), {
      proto: encode('Definition', { ...each, displayType: each.type, names: namesOf(each) }),
    }),
  );
}

function etcdService(world: World, node: Node) {
  const { state, event, healthy, healthMessage } = etcdStatus(world, node);
  return {
    ...{ id: 'etcd', state, events: { events: [{ msg: event, state, ts: timeOf(Date.now()) }] } },
    health: { unknown: healthy === undefined, healthy, lastMessage: healthMessage },
  };
}

export const talosApi = (world: World, node: Node): Methods => ({
  Version: () => ({ version: versionOf(node.running?.version), features: { rbac: true } }),
  ServiceList: () => ({ services: hasEtcdService(node) ? [etcdService(world, node)] : [] }),
  ServiceRestart({ name }) {
    if (name !== 'kubelet') throw new RpcFailure('Unimplemented', `the simulator does not restart ${name}`);
    world.background(restartKubelet(world, node));
    return { text: 'Service "kubelet" restarted' };
  },
  Reboot: () => world.background(reboot(world, node, 'talosctl')),
  Shutdown: ({ force }) => world.background(shutDownGuest(world, node, force)),

  EtcdMemberList: () => withLocalEtcd({ world, node }, 'member list', () => ({ members: listMembers(world) })),
  EtcdStatus: () => withLocalEtcd({ world, node }, 'etcd status', () => ({ memberStatus: memberStatus(world, node) })),
  EtcdSnapshot: () =>
    withLocalEtcd({ world, node }, 'etcd snapshot', () => ({ bytes: snapshotOf(database(world, node)) })),
  EtcdRecover: ({ bytes }) => void uploads.set(node, bytes),
  Bootstrap: ({ recovers, skipsHashCheck }) =>
    bootstrapNode(world, node, recovers ? uploads.get(node) : undefined, skipsHashCheck),
  EtcdLeaveCluster: () => leaveCluster(world, node),
  EtcdRemoveMemberByID: ({ memberId }) => removeMember(world, node, memberId),
  EtcdForfeitLeadership: () => forfeitLeadership(world, node),

  Kubeconfig() {
    requireControlPlane(node, 'kubeconfig');
    return { bytes: archive('kubeconfig', node.config ? freshKubeconfig(world, node.config) : '') };
  },
  Read({ name }) {
    if (!GUEST_FILES[name]) throw new Error(`the simulator does not know the file ${name}`);
    return { bytes: Buffer.from(GUEST_FILES[name](node)) };
  },
  Copy({ name }) {
    if (name !== DATABASE_PATH || !node.memberId) throw new Failure(`lstat ${name}: no such file or directory`);
    return { bytes: archive('db', database(world, node)) };
  },

  List: (request) => resourcesOf(world, node, request).map((resource) => ({ resource })),
  Get(request) {
    const resource = resourcesOf(world, node, request).find(({ metadata }) => metadata.id === request.id);
    if (!resource) throw noSuchResource(request, request.id);
    return { resource };
  },
});
