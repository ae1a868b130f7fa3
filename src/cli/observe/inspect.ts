// What a node runs. It takes several calls, so only a takeover and a snapshot ask.
import { Mapping } from '../../util/data';
import { kubernetesVersionIn, Talos } from '../clients/talos';

export interface Running {
  readonly talosVersion: string;
  readonly kubernetesVersion?: string;
  readonly schematic?: string;
  /** It holds secrets. */
  readonly config: Mapping;
}

export async function inspect(talos: Talos, address: string): Promise<Running> {
  const [talosVersion, schematic, config] = await Promise.all([
    talos.version(address),
    talos.schematic(address),
    talos.config(address),
  ]);
  return { talosVersion, kubernetesVersion: kubernetesVersionIn(config), schematic, config };
}
