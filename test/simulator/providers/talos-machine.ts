// talos_machine and talos_machine_configuration_apply.
import { Resource } from '../plugin/provider';
import { Failure, isRecord, isUnknown, seconds, UNKNOWN } from '../plugin/values';
import { patchConfig } from '../talosctl/config';
import { readConfig } from '../world/machine-config';
import { applyConfig, notRunning, reach, reset, unconfigured } from '../world/talos-api';
import { World } from '../world/world';
import { exactlyOne, isSet, NodeArguments, planEndpoint, targetOf } from './talos-client';
import { needsUpgrade, upgrade } from './talos-upgrade';

interface Resettable extends NodeArguments {
  on_destroy?: Partial<Record<'reset' | 'graceful' | 'reboot', boolean | null>> | null;
  machine_configuration?: string | null;
  machine_configuration_hash?: string;
}

interface Machine extends Resettable {
  image?: string | null;
  reboot_mode?: string;
  drain_on_upgrade?: boolean;
  ignore_kubernetes_upgrade_drift?: boolean;
  machine_configuration_wo?: string | null;
  kubeconfig?: string | null;
  kubeconfig_wo?: string | null;
}

interface ConfigApply extends Resettable {
  apply_mode?: string;
  resolved_apply_mode?: string;
  config_patches?: string[] | null;
  machine_configuration_input?: string | null;
  machine_configuration_input_wo?: string | null;
}

function planOnDestroy({ on_destroy: given }: Resettable): Partial<Resettable> {
  if (!isRecord(given)) return {};
  return {
    on_destroy: { reset: given.reset ?? false, graceful: given.graceful ?? true, reboot: given.reboot ?? false },
  };
}

async function resetOnDestroy(world: World, prior: Resettable): Promise<void> {
  if (!prior.on_destroy?.reset) return;
  const node = await reach(world, targetOf(prior), 0, unconfigured);
  const work = reset(world, node, {
    graceful: prior.on_destroy.graceful ?? true,
    reboot: Boolean(prior.on_destroy.reboot),
  });
  await world.clock.within(seconds(prior.timeouts?.delete, 300), `resetting ${node.name}: deadline exceeded`, work);
}

const textOf = (config: Machine) => config.machine_configuration_wo ?? config.machine_configuration ?? '';
const hashOf = (text: string, { ignore_kubernetes_upgrade_drift: blind }: Machine) =>
  readConfig(text)[blind === true ? 'hashWithoutKubernetes' : 'hash'];

export function machine(world: World): Resource<Machine> {
  async function configure(next: Machine, config: Machine) {
    await applyConfig(world, targetOf(next, config), textOf(config));
    return reach(world, targetOf(next, config), 600, notRunning);
  }
  function upgradeTo(image: string, next: Machine, config: Machine, awaited: 'cri' | 'ready') {
    const kubeconfig = next.drain_on_upgrade ? (config.kubeconfig_wo ?? config.kubeconfig ?? '') : undefined;
    return upgrade(world, targetOf(next, config), image, { kubeconfig, awaited });
  }
  async function timed(action: 'create' | 'update', next: Machine, config: Machine, work: () => Promise<void>) {
    const limit = seconds(next.timeouts?.[action], action === 'create' ? 2400 : 5400);
    await world.clock.within(limit, `${action} of ${next.node}: deadline exceeded`, work());
    return { id: next.node, endpoint: next.node, machine_configuration_hash: hashOf(textOf(config), next) };
  }

  return {
    defaults: { reboot_mode: 'DEFAULT', drain_on_upgrade: true, ignore_kubernetes_upgrade_drift: false },
    stable: ['id', 'endpoint', 'image'],
    validate(config) {
      exactlyOne(config, 'client_configuration');
      exactlyOne(config, 'machine_configuration');
      const kubeconfigs = [config.kubeconfig, config.kubeconfig_wo].filter(isSet).length;
      if (kubeconfigs > 1) throw new Failure('Only one of kubeconfig or kubeconfig_wo can be set.');
      if (typeof config.image === 'string' && (config.drain_on_upgrade ?? true) === true && !kubeconfigs) {
        throw new Failure('drain_on_upgrade = true requires kubeconfig or kubeconfig_wo when image is set.');
      }
      if (typeof config.reboot_mode === 'string' && !['DEFAULT', 'POWERCYCLE'].includes(config.reboot_mode)) {
        throw new Failure('reboot_mode must be DEFAULT or POWERCYCLE.');
      }
    },
    plan(next, prior, config) {
      const hash = prior?.machine_configuration_hash;
      const stays = hash && !isUnknown(textOf(config)) && hashOf(textOf(config), next) === hash;
      return {
        ...planEndpoint(next, config),
        ...planOnDestroy(config),
        machine_configuration_hash: stays ? hash : UNKNOWN,
      };
    },
    replaceOn: () => ['node'],
    create: (next, config) =>
      timed('create', next, config, async () => {
        const node = await configure(next, config);
        // An omitted image is unknown here, and the provider then upgrades to an empty reference.
        const image = config.image ?? '';
        if (needsUpgrade(node, image)) await upgradeTo(image, next, config, 'cri');
      }),
    async read(state) {
      if (!state.client_configuration) return state;
      const { running, config } = await reach(world, targetOf(state), 120).catch(() => ({
        running: null,
        config: null,
      }));
      if (!running || !config) return state;
      // Only the tag is read back, so another schematic goes unseen. A digest is left alone.
      const image = state.image?.includes('@') ? state.image : state.image?.replace(/[^:]*$/, running.version);
      return { ...state, image, machine_configuration_hash: hashOf(config.text, state) };
    },
    update: (next, prior, config) =>
      timed('update', next, config, async () => {
        if (next.image && next.image !== prior.image) await upgradeTo(next.image, next, config, 'ready');
        if (hashOf(textOf(config), next) !== prior.machine_configuration_hash) await configure(next, config);
      }),
    delete: (prior) => resetOnDestroy(world, prior),
  };
}

export function configApply(world: World): Resource<ConfigApply> {
  async function send(next: ConfigApply, config: ConfigApply): Promise<Partial<ConfigApply>> {
    const mode = next.apply_mode ?? 'auto';
    if (!['auto', 'reboot', 'no_reboot'].includes(mode)) throw new Error(`no stand-in for apply_mode ${mode}`);
    const input = config.machine_configuration_input_wo ?? config.machine_configuration_input ?? '';
    const text = await world.clock.during(patchConfig(input, config.config_patches ?? []));
    await applyConfig(world, targetOf(next, config), text, mode);
    return {
      id: 'machine_configuration_apply',
      endpoint: next.node,
      resolved_apply_mode: mode,
      machine_configuration: config.machine_configuration_input_wo ? null : text,
      machine_configuration_hash: readConfig(text).hash,
    };
  }
  return {
    defaults: { apply_mode: 'auto' },
    stable: ['id'],
    validate(config) {
      exactlyOne(config, 'client_configuration');
      exactlyOne(config, 'machine_configuration_input');
    },
    plan: (next, _, config) => ({ ...planEndpoint(next, config), ...planOnDestroy(config) }),
    create: send,
    update: (next, _, config) => send(next, config),
    delete: (prior) => resetOnDestroy(world, prior),
  };
}
