// The stand-in for hashicorp/helm. It renders no chart, and like the real one it never retries.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Handlers, Resource } from '../plugin/provider';
import { Failure } from '../plugin/values';
import { apiProblem, runsPods } from '../world/kubernetes';
import { World } from '../world/world';

interface Release {
  id?: string;
  name: string;
  namespace: string;
  chart: string;
  repository?: string | null;
  version?: string | null;
  values?: string[] | null;
  wait?: boolean;
  timeout?: number;
  upgrade_install?: boolean;
  status?: string;
  metadata?: object;
}

interface Settings {
  kubernetes?: { host?: unknown; cluster_ca_certificate?: string | null } | null;
}

export function helm(world: World) {
  const { state } = world;
  let settings: Settings = {};
  const find = ({ name, namespace }: Release) =>
    state.releases.find((each) => each.name === name && each.namespace === namespace);
  const remove = (release: Release) => (state.releases = state.releases.filter((each) => each !== find(release)));

  function problem(): string | undefined {
    const { host, cluster_ca_certificate: ca } = settings.kubernetes ?? {};
    return typeof host === 'string' ? apiProblem(world, host, ca) : 'no configuration has been provided';
  }
  function connect(): void {
    if (problem()) throw new Failure(`Kubernetes cluster unreachable: ${problem()}`);
  }

  async function install(next: Release, config: Release, isUpdate: boolean): Promise<Partial<Release>> {
    const { name, namespace, chart } = next;
    const isFolder = !config.repository && /^(\.|\/|assets\/)/.test(chart);
    if (isFolder && !existsSync(resolve(world.cwd, chart))) throw new Failure(`path "${chart}" not found`);
    connect();
    const old = find(next);
    if (old && !isUpdate && !next.upgrade_install)
      throw new Failure(`cannot re-use the name ${name}: it is still in use`);
    if (old?.pending) throw new Failure('another operation (install/upgrade/rollback) is in progress');
    if (state.faults.failRelease?.includes(name)) throw new Failure(`release ${name} failed`);
    await world.wait('helm');
    connect();
    const [version, revision] = [config.version ?? undefined, (old?.revision ?? 0) + 1];
    remove(next);
    state.releases.push({ name, namespace, chart, version, revision, values: config.values ?? [] });
    world.record(old ? 'helm-upgrade' : 'helm-install', undefined, { name, from: old?.version, to: version });
    if (next.wait) await world.clock.until(() => runsPods(world), next.timeout, `the pods of ${name} do not start`);
    return { id: name, status: 'deployed', metadata: { name, namespace, chart, version, revision } };
  }

  const release: Resource<Release> = {
    defaults: { namespace: 'default', wait: true, timeout: 300, upgrade_install: false },
    stable: ['id'],
    replaceOn: () => ['name', 'namespace'],
    create: (next, config) => install(next, config, false),
    update: (next, _, config) => install(next, config, true),
    // A refresh takes a silent API for a missing release.
    read: (current) => (!problem() && find(current) ? current : null),
    delete(prior) {
      if (problem()) return;
      remove(prior);
      world.record('helm-uninstall', undefined, { name: prior.name });
    },
  };
  return {
    configure: (config: Settings) => void (settings = config),
    resources: { helm_release: release },
  } satisfies Handlers;
}
