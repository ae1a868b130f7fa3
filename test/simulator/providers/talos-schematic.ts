// talos_image_factory_schematic.
import { stringify } from 'yaml';
import { Resource } from '../plugin/provider';
import { isRecord, sha256, Values } from '../plugin/values';
import { documents } from '../world/machine-config';
import { World } from '../world/world';

interface Schematic {
  id: string;
  schematic?: string | null;
}

/** The factory writes these keys in this order, and drops any other. */
const KEYS = [
  'embeddedMachineConfiguration',
  'extraKernelArgs',
  'meta',
  'systemExtensions',
  'bootloader',
  'secureboot',
  'diskImage',
];

const isEmpty = (value: unknown): boolean =>
  !value || (typeof value === 'object' && Object.values(value).every(isEmpty));

export function schematic(world: World): Resource<Schematic> {
  function post({ schematic: text }: Schematic) {
    const [document] = documents(text ?? '');
    const { overlay, customization }: Values = isRecord(document) ? document : {};
    const given = isRecord(customization) ? customization : {};
    const kept = Object.fromEntries(KEYS.filter((key) => !isEmpty(given[key])).map((key) => [key, given[key]]));
    const id = sha256(stringify({ overlay, customization: kept }, { indent: 4, lineWidth: 0 }));
    const extensions = isRecord(kept.systemExtensions) && kept.systemExtensions.officialExtensions;
    world.state.schematics[id] = Array.isArray(extensions) ? extensions.map(String) : [];
    return { id };
  }
  return { create: post, update: post };
}
