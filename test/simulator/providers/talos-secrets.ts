// talos_machine_secrets.
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Resource } from '../plugin/provider';
import { Failure, isUnknown, UNKNOWN } from '../plugin/values';
import { SDK } from '../talosctl/config';
import { ClientConfiguration, generateSecrets, issueClient, MachineSecrets, readSecrets } from '../talosctl/secrets';
import { World } from '../world/world';

interface Secrets {
  id: string;
  talos_version: string;
  machine_secrets: MachineSecrets;
  client_configuration: ClientConfiguration;
}

const isLower = (a: string, b: string) =>
  a.replace(/^v/, '').localeCompare(b.replace(/^v/, ''), 'en', { numeric: true }) < 0;

export function secrets(world: World): Resource<Secrets> {
  const { state, clock } = world;
  const expires = () => state.faults.expired || state.faults.expiring?.includes('talos');

  async function attributes(yaml: string | Promise<string>): Promise<Partial<Secrets>> {
    const bundle = readSecrets(await yaml);
    return { id: 'machine_secrets', machine_secrets: bundle, client_configuration: await issueClient(bundle) };
  }

  return {
    stable: ['id'],
    plan: (next, _, config) => ({
      ...(isUnknown(next.talos_version) && config.talos_version === null && { talos_version: SDK.contract }),
      ...(expires() && { client_configuration: UNKNOWN }),
    }),
    replaceOn: ({ talos_version: next }, { talos_version: prior }) =>
      !isUnknown(next) && isLower(next, prior) ? ['talos_version'] : [],
    create: () => clock.during(attributes(generateSecrets(`${world.options.seed ?? ''} ${state.secretsMade++}`))),
    async update(_, prior) {
      if (!expires()) return prior;
      state.faults.expiring &&= state.faults.expiring.filter((each) => each !== 'talos');
      delete state.faults.expired;
      const renewed = issueClient(prior.machine_secrets, prior.client_configuration.client_certificate);
      return { ...prior, client_configuration: await clock.during(renewed) };
    },
    async import(path) {
      const file = resolve(world.cwd, path);
      if (!existsSync(file)) throw new Failure(`failed to read the secrets file ${path}: no such file`);
      return { ...(await clock.during(attributes(readFileSync(file, 'utf8')))), talos_version: 'v1.3' };
    },
  };
}
