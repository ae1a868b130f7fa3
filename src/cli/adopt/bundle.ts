import { randomBytes } from 'node:crypto';
import { at, Mapping } from '../../util/data';
import { jsYaml } from '../../util/yaml';
import { objectOf } from '../system/json';

/**
 * The text of secrets.yaml, from what `talosctl gen secrets --from-controlplane-config` gives. Talos writes no aescbc
 * key into a config, so that travels in a patch, and it demands a secretbox key in its place. If the cluster has none,
 * a patch deletes this one again, since the old API servers could not read what a new one encrypted with it.
 */
export function secretsText(bundle: Mapping): string {
  const { aescbcencryptionsecret, ...others } = objectOf(bundle.secrets);
  const orNew = (path: string) => at(bundle, path) || randomBytes(32).toString('base64');
  const secrets = { ...others, secretboxencryptionsecret: orNew('secrets.secretboxencryptionsecret') };
  // A cluster that never used discovery may have no identity for it.
  const cluster = { id: orNew('cluster.id'), secret: orNew('cluster.secret') };
  return jsYaml().dump({ ...bundle, cluster, secrets }, { lineWidth: -1 });
}
