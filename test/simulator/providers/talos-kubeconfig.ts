// talos_cluster_kubeconfig, as a resource and as an ephemeral resource.
import { createPrivateKey } from 'node:crypto';
import { parse, stringify } from 'yaml';
import { Resource } from '../plugin/provider';
import { Failure, seconds, UNKNOWN } from '../plugin/values';
import { ClientConfiguration, MachineSecrets } from '../talosctl/secrets';
import { documents, MachineConfig } from '../world/machine-config';
import { isControlPlane, Node } from '../world/state';
import { reach, unconfigured } from '../world/talos-api';
import { World } from '../world/world';
import { NodeArguments, planEndpoint, targetOf } from './talos-client';

interface Outputs {
  kubeconfig_raw?: string;
  kubernetes_client_configuration?: ClientConfiguration & { host: string };
}

type Kubeconfig = NodeArguments & Outputs & { certificate_renewal_duration?: string };

/** Node cannot sign a certificate, so the aggregator's pair stands in for the administrator's. */
function render(world: World, name: string, host: string, ca: string, client: { cert: string; key: string }): Outputs {
  const given = world.options.kubernetesCredentials;
  const credentials = {
    ca_certificate: given ? btoa(given.caCertificate) : ca,
    client_certificate: given ? btoa(given.clientCertificate) : client.cert,
    client_key: given ? btoa(given.clientKey) : client.key,
  };
  const user = `admin@${name}`;
  const file = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name, cluster: { server: host, 'certificate-authority-data': credentials.ca_certificate } }],
    users: [
      {
        name: user,
        user: { 'client-certificate-data': credentials.client_certificate, 'client-key-data': credentials.client_key },
      },
    ],
    contexts: [{ name: user, context: { cluster: name, namespace: 'default', user } }],
    'current-context': user,
  };
  return { kubeconfig_raw: stringify(file), kubernetes_client_configuration: { host, ...credentials } };
}

function pairIn(config: string, name: 'ca' | 'aggregatorCA') {
  const { crt, key } = (documents(config)[0] as { cluster: Record<typeof name, { crt: string; key: string }> }).cluster[
    name
  ];
  return { cert: crt, key };
}

/** What `talosctl kubeconfig` gets. The CA's own pair stands in for a new certificate, unlike any in a state. */
export function freshKubeconfig(world: World, { text, clusterName, endpoint, kubernetesCa }: MachineConfig): string {
  return render(world, clusterName, endpoint, kubernetesCa, pairIn(text, 'ca')).kubeconfig_raw ?? '';
}

/** Whether the Kubernetes API answers 401 to this client certificate, which is PEM. */
export const isExpiredLogin = (world: World, certificate: string): boolean =>
  Boolean(world.state.faults.expiredKubeconfig) &&
  !world.nodes.some(({ config }) => atob(config?.kubernetesCa ?? '') === certificate);

/** The server, and its CA as PEM. */
export function readKubeconfig(text: string): { server: string; ca: string } {
  const file = parse(text) as { clusters?: { cluster: Record<string, string> }[] } | null;
  const cluster = file?.clusters?.[0]?.cluster;
  if (!cluster?.server) throw new Failure('parsing kubeconfig: it names no server');
  return { server: cluster.server, ca: atob(cluster['certificate-authority-data'] ?? '') };
}

export const ephemeralKubeconfig =
  (world: World) =>
  ({
    cluster_name: name,
    endpoint,
    machine_secrets: { certs },
  }: {
    cluster_name: string;
    endpoint: string;
    machine_secrets: MachineSecrets;
  }) => {
    if (createPrivateKey(atob(certs.k8s.key)).asymmetricKeyType !== 'ec') {
      throw new Failure('error parsing CA private key: x509: failed to parse EC private key');
    }
    return render(world, name, endpoint, certs.k8s.cert, certs.k8s_aggregator);
  };

export function kubeconfig(world: World): Resource<Kubeconfig> {
  const { state } = world;
  const expires = () => state.faults.expiredKubeconfig || state.faults.expiring?.includes('kubernetes');

  async function fetchFrom(next: Kubeconfig): Promise<Partial<Kubeconfig>> {
    const problemOf = (node: Node) => unconfigured(node) || (!isControlPlane(node) && `${node.name} is a worker`);
    const { config } = await reach(world, targetOf(next), seconds(next.timeouts?.create, 600), problemOf);
    const { text = '', clusterName = '', endpoint = '', kubernetesCa = '' } = config ?? {};
    delete state.faults.expiredKubeconfig;
    state.faults.expiring &&= state.faults.expiring.filter((each) => each !== 'kubernetes');
    return {
      id: clusterName,
      endpoint: next.node,
      ...render(world, clusterName, endpoint, kubernetesCa, pairIn(text, 'aggregatorCA')),
    };
  }

  return {
    defaults: { certificate_renewal_duration: '720h' },
    // So a new cluster endpoint does not reach the outputs.
    stable: ['id', 'kubeconfig_raw', 'kubernetes_client_configuration'],
    plan: (next, _, config) => ({
      ...planEndpoint(next, config),
      ...(expires() && { kubeconfig_raw: UNKNOWN, kubernetes_client_configuration: UNKNOWN }),
    }),
    create: fetchFrom,
    update: (next) => (expires() ? fetchFrom(next) : { endpoint: next.node }),
  };
}
