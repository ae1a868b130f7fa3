// The stand-in for siderolabs/talos 0.12.
import { stringify } from 'yaml';
import { Handlers } from '../plugin/provider';
import { ConfigInput, generateConfig } from '../talosctl/config';
import { ClientConfiguration } from '../talosctl/secrets';
import { World } from '../world/world';
import { ephemeralClient } from './talos-client';
import { cluster, health, machineBootstrap } from './talos-cluster';
import { ephemeralKubeconfig, kubeconfig } from './talos-kubeconfig';
import { configApply, machine } from './talos-machine';
import { schematic } from './talos-schematic';
import { secrets } from './talos-secrets';

interface Client {
  cluster_name: string;
  client_configuration: ClientConfiguration;
  endpoints: string[] | null;
  nodes: string[] | null;
}

function talosconfig({ cluster_name: name, client_configuration: client, endpoints, nodes }: Client) {
  const { ca_certificate: ca, client_certificate: crt, client_key: key } = client;
  const context = { endpoints: endpoints ?? [], nodes: nodes ?? undefined, ca, crt, key };
  return { id: name, talos_config: stringify({ context: name, contexts: { [name]: context } }, { indent: 4 }) };
}

export const talos = (world: World) =>
  ({
    resources: {
      talos_cluster: cluster(world),
      talos_cluster_kubeconfig: kubeconfig(world),
      talos_image_factory_schematic: schematic(world),
      talos_machine: machine(world),
      talos_machine_bootstrap: machineBootstrap(world),
      talos_machine_configuration_apply: configApply(world),
      talos_machine_secrets: secrets(world),
    },
    data: {
      talos_client_configuration: talosconfig,
      talos_cluster_health: health(world, 'data'),
      talos_machine_configuration: async (input: ConfigInput) => ({
        id: input.cluster_name,
        machine_configuration: await world.clock.during(generateConfig(input)),
      }),
    },
    ephemerals: {
      talos_client_configuration: ephemeralClient(world),
      talos_cluster_health: health(world, 'ephemeral'),
      talos_cluster_kubeconfig: ephemeralKubeconfig(world),
    },
  }) satisfies Handlers;
