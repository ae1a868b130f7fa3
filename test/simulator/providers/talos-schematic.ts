// talos_image_factory_schematic.
import { parse } from 'yaml';
import { Resource } from '../plugin/provider';
import { isRecord, sha256, Values } from '../plugin/values';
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

const cased = (word: string) => [word, word.toUpperCase(), word.replace(/[a-z]/, (first) => first.toUpperCase())];
const WORDS = 'y yes n no on off true false null ~ << .inf +.inf -.inf'.split(' ');
const RESERVED = [...WORDS.flatMap(cased), '.nan', '.NaN', '.NAN'];

/** Whether go-yaml would read the bare text as anything but a string, now or under YAML 1.1. */
function hasOtherType(text: string): boolean {
  if (text === '' || RESERVED.includes(text)) return true;
  const date = /^(\d{4})-(\d{1,2})-(\d{1,2})([Tt](\d{1,2}:){2}[\d.]+(Z|[-+][\d:]{5})| (\d{1,2}:){2}[\d.]+)?$/.exec(
    text,
  );
  if (date) {
    const [year, month, day] = date.slice(1, 4).map(Number) as [number, number, number];
    return month >= 1 && month <= 12 && day >= 1 && day <= new Date(year, month, 0).getDate();
  }
  if (!/^(\.\d|[-+\d])/.test(text)) return false;
  if (text.startsWith('.') && /\D_|_(\D|$)/.test(text)) return false;
  if (text.includes(':')) return /^[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?$/.test(text);
  const unsigned = text.replace(/^[-+]|_/g, '');
  const limit = /^0[box]/i.test(unsigned) ? 2 ** 64 : Infinity;
  return /^[\d.][^ ]*$/.test(unsigned) && Number(unsigned) < limit;
}

/** The emitter leaves a string bare only if it starts with no indicator, and holds no key, comment or outer space. */
function goScalar(text: string): string {
  if (hasOtherType(text)) return JSON.stringify(text);
  const padded = `${text} `;
  const starts = [...' #,[]{}&*!|>\'"%@`', '- ', '? ', '---', '...'].some((start) => padded.startsWith(start));
  const bare = !starts && !text.endsWith(' ') && !padded.includes(': ') && !text.includes(' #');
  return bare ? text : `'${text.split("'").join("''")}'`;
}

/** As go-yaml 4.0 marshals maps, and lists of strings. */
export function goYaml(value: Values, indent = ''): string {
  const entry = ([key, item]: [string, unknown]): string => {
    if (item === undefined) return '';
    const inner = `${indent}    `;
    if (Array.isArray(item)) return `${indent}${key}:\n${item.map((each) => `${inner}- ${goScalar(each)}\n`).join('')}`;
    if (!isRecord(item)) return `${indent}${key}: ${goScalar(String(item))}\n`;
    return `${indent}${key}:${isEmpty(item) ? ' {}\n' : `\n${goYaml(item, inner)}`}`;
  };
  return Object.entries(value).map(entry).join('');
}

export function schematic(world: World): Resource<Schematic> {
  function post({ schematic: text }: Schematic) {
    // Go decodes any scalar into a string field as it is written.
    const document: unknown = parse(text ?? '', { schema: 'failsafe' });
    const { overlay, customization }: Values = isRecord(document) ? document : {};
    const given = isRecord(customization) ? customization : {};
    const kept = Object.fromEntries(KEYS.filter((key) => !isEmpty(given[key])).map((key) => [key, given[key]]));
    const id = sha256(goYaml({ overlay, customization: kept }));
    const extensions = isRecord(kept.systemExtensions) && kept.systemExtensions.officialExtensions;
    world.state.schematics[id] = Array.isArray(extensions) ? extensions.map(String) : [];
    return { id };
  }
  return { create: post, update: post };
}
