// What the program says of a cluster, as its locals in cdk.tf.json have it.
import { clusterNames } from '../../contract/addresses';
import { dig } from '../system/json';
import { Stack } from '../system/stack';

/** The fixed `clusterName` of a cluster that has none. */
export const GENERATED = '(generated)';

export const localOf = ({ config }: Stack, id: string, name: string): unknown =>
  dig(config, 'locals', clusterNames(id).part(name));

export const fixedSetting = (stack: Stack, id: string, key: 'clusterName' | 'secrets'): unknown =>
  dig(localOf(stack, id, 'fixed_settings'), 'literals', 'cluster', key);

export const kubernetesVersionOf = (stack: Stack, id: string): string =>
  String(dig(localOf(stack, id, 'cluster'), 'kubernetes'));
