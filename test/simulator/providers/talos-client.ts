// The arguments that all Talos resources share.
import { Failure, isUnknown } from '../plugin/values';
import { ClientConfiguration, MachineSecrets } from '../talosctl/secrets';
import { Target } from '../world/talos-api';
import { World } from '../world/world';

export interface NodeArguments {
  id?: string;
  node: string;
  endpoint?: string | null;
  client_configuration?: ClientConfiguration | null;
  client_configuration_wo?: ClientConfiguration | null;
  timeouts?: Partial<Record<'create' | 'update' | 'delete', string | null>> | null;
}

export const isSet = (value: unknown): boolean => value !== null && value !== undefined;

/** `config` has the write-only certificate, which plan and state lack. */
export function targetOf(values: NodeArguments, config = values): Target {
  const client = config.client_configuration_wo ?? values.client_configuration;
  if (!client) throw new Failure('no client configuration available');
  const endpoint = typeof values.endpoint === 'string' ? values.endpoint : values.node;
  return { node: values.node, endpoints: [endpoint], ca: client.ca_certificate, validFrom: validFromOf(client) };
}

const VALID_FROM = 'valid from ';

export const validFromOf = ({ client_certificate: certificate }: ClientConfiguration): number | undefined =>
  certificate.startsWith(VALID_FROM) ? Number(certificate.slice(VALID_FROM.length)) : undefined;

/**
 * The ephemeral talos_client_configuration. Terraform computes `not_before` from the real time, so its distance from
 * now is carried over to simulated time, in steps of ten seconds that hide the machine's load.
 */
export const ephemeralClient =
  (world: World) =>
  ({ machine_secrets: { certs }, not_before: start }: { machine_secrets: MachineSecrets; not_before?: string }) => {
    const delay = start ? Math.ceil((Date.parse(start) - Date.now()) / 10_000) * 10 : 0;
    const certificate = `${VALID_FROM}${world.clock.now + delay}`;
    return { client_configuration: { ca_certificate: certs.os.cert, client_certificate: certificate, client_key: '' } };
  };

export function exactlyOne<T>(config: T, name: keyof T & string): void {
  if (isSet(config[name]) === isSet(config[`${name}_wo` as keyof T])) {
    throw new Failure(`Exactly one of ${name} or ${name}_wo must be set.`);
  }
}

/** An unset endpoint follows `node`, but only once that is known. */
export const planEndpoint = (next: NodeArguments, config: NodeArguments): { endpoint?: string } =>
  isSet(config.endpoint) || isUnknown(next.node) ? {} : { endpoint: next.node };
