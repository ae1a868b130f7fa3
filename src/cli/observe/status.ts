// All that `status` reads, within a fixed time.
import { X509Certificate } from 'node:crypto';
import { at } from '../../util/data';
import { CommandError, reading } from '../context';
import { Live } from '../live';
import { treesOf } from '../system/config-diff';
import { objectOf, textOf } from '../system/json';
import { Cluster } from './project';
import { pendingReleases } from './releases';
import { nodesOf, survey, Survey } from './upkeep';

/** A dead node takes five seconds, and so may one API server after it. */
const [TOTAL_SECONDS, CALL_SECONDS] = [13, 5];
const DAY_MS = 86_400_000;

export interface Certificate {
  readonly name: 'talosconfig' | 'kubeconfig' | 'Talos CA' | 'Kubernetes CA';
  /** Negative once it has expired. */
  readonly daysLeft: number;
}

export interface Health extends Survey {
  /** By node. */
  readonly talosVersions: Record<string, string | undefined>;
  readonly certificates: Certificate[];
  /** The add-ons that a deploy has begun to install or upgrade, as `namespace/name`. */
  readonly pendingReleases: string[];
}

/** Every call ends within the total time, which starts with the first. */
export function hurried(live: Live): Live {
  let deadline: number | undefined;
  const left = () => (deadline ??= live.now() + TOTAL_SECONDS) - live.now();
  async function inTime<T>(call: (timeoutSeconds: number) => Promise<T>): Promise<T> {
    if (left() < 1) throw new CommandError(`no answer within ${TOTAL_SECONDS} seconds`);
    return call(Math.min(CALL_SECONDS, Math.floor(left())));
  }
  return {
    ...live,
    answers: async (host, port) => (await reading(() => inTime((s) => live.answers(host, port, s)))).value ?? false,
    pause: (seconds) => inTime((most) => live.pause(Math.min(seconds, most))),
    talosctl: (talosconfig, args) => inTime((seconds) => live.talosctl(talosconfig, args, seconds)),
    proxmox: (login, request) => inTime((timeoutSeconds) => live.proxmox(login, { ...request, timeoutSeconds })),
    kubernetes: (login, request) => inTime((timeoutSeconds) => live.kubernetes(login, { ...request, timeoutSeconds })),
  };
}

function certificatesOf({ logins, secrets, talos }: Cluster, { isLoginRenewed }: Survey): Certificate[] {
  const [talosconfig] = treesOf(logins.talosconfig ?? '') ?? [];
  const [context] = Object.values(objectOf(at(talosconfig, 'contexts')));
  const decoded = (value: unknown) => atob(textOf(value) ?? '');
  // The cluster's clocks decide, so a login that it refuses has expired whatever its date.
  const dated = (name: Certificate['name'], pem = '', isRefused = false): Certificate[] => {
    if (!pem) return [];
    const daysLeft = Math.floor((Date.parse(new X509Certificate(pem).validTo) - Date.now()) / DAY_MS);
    return [{ name, daysLeft: isRefused ? Math.min(daysLeft, -1) : daysLeft }];
  };
  return [
    ...dated('talosconfig', decoded(at(context, 'crt')), talos.isLoginRenewed),
    ...dated('kubeconfig', logins.kubernetes?.cert, isLoginRenewed),
    ...dated('Talos CA', decoded(at(secrets, 'certs.os.cert'))),
    ...dated('Kubernetes CA', decoded(at(secrets, 'certs.k8s.cert'))),
  ];
}

export async function readHealth(cluster: Cluster): Promise<Health> {
  const seen = await survey(cluster);
  // One request gives the versions of all Ready nodes, where talosctl would start once for each.
  const versions = nodesOf(seen).map(async ({ name, object, answers, address: { value: address } = {} }) => {
    if (object?.isReady && object.talosVersion) return [name, object.talosVersion] as const;
    const asked = answers && address ? await reading(() => cluster.talos.version(address)) : undefined;
    return [name, asked?.value] as const;
  });
  const [talosVersions, { value: releases = [] }] = await Promise.all([
    Promise.all(versions),
    reading(() => (seen.nodeObjects.value ? pendingReleases(cluster.kubernetes) : [])),
  ]);
  return {
    ...seen,
    talosVersions: Object.fromEntries(talosVersions),
    certificates: certificatesOf(cluster, seen),
    pendingReleases: releases.filter((it) => it.isTerraforms).map((it) => `${it.namespace}/${it.release}`),
  };
}
