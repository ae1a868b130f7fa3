// Checks what `addOverride` has made of a node's VM or machine.
import { isDeepStrictEqual } from 'node:util';
import { Construct } from 'constructs';
import { ARGUMENTS, Arguments } from '../../../.gen/providers/arguments';
import { isLibraryTag } from '../../contract/tags';
import { at, field, isMapping, isPlainObject, isSet } from '../../util/data';
import { nearest } from '../../util/nearest';
import { Problem } from '../../util/problem';
import { isToken } from '../../util/tokens';
import { Attributes } from '../syntax';

/** CDKTF keeps them in a protected field, on stacks and on elements. */
export const overridesOf = (construct: Construct): unknown => field(construct, 'rawOverrides');

type Guarded = [argument: string, fix: string, read?: (value: unknown) => unknown];

export interface Guards {
  /** The safety checks take these from the props. `read` picks the part that they rely on. */
  readonly kept: Guarded[];
  /** The entries of `ignore_changes` that would keep a deploy from writing what the next one reads. */
  readonly neverIgnored: RegExp;
}

const each = (read: (item: unknown) => unknown) => (value: unknown) => [value].flat().map(read);
const isOwnTag = (tag: unknown) => typeof tag === 'string' && !isToken([tag]) && !isLibraryTag(tag.toLowerCase());

const META: Guarded[] = [
  ['count', 'set count on the group'],
  ['for_each', 'set count on the group'],
  ['provider', 'pass proxmoxProvider or talosProvider to the cluster'],
  ['lifecycle', 'override its fields one by one', (value) => value === undefined || isPlainObject(value)],
];

export const VM_GUARDS: Guards = {
  kept: [
    ...META,
    ['name', 'set vmName on the node'],
    ['vm_id', 'set vmId on the node'],
    ['node_name', 'set host on the node'],
    ['bios', 'set firmware'],
    ['tpm_state', 'set tpm', isSet],
    ['template', 'use a TalosTemplate', Boolean],
    ['started', 'remove it, and shut the VM down in Proxmox', (value) => value ?? true],
    ['protection', 'remove it, and set deletionProtection; a protected VM cannot be restarted', Boolean],
    ['reboot_after_update', 'remove it; the nodes restart one at a time'],
    ['agent.enabled', 'remove it; the guest agent drains a node before it stops'],
    ['initialization.ip_config', "set network, and the node's address"],
    ['network_device', 'set macAddress on the node', (nics) => field([nics].flat()[0], 'mac_address')],
    [
      'disk',
      'set sizes and slots in diskSizeGiB and dataDisks, and override only other fields of those disks',
      each((disk) => [field(disk, 'interface'), field(disk, 'size')]),
    ],
    [
      'tags',
      "give a plain list, without the library's own tags",
      (tags) => Array.isArray(tags) && tags.every(isOwnTag),
    ],
  ],
  neverIgnored: /^(all|name|tags\b.*|initialization(\[0\]|\.0)?(\.interface)?)$/,
};

export const MACHINE_GUARDS: Guards = {
  kept: [
    ...META,
    ['node', "set the node's address"],
    ['image', 'set talosVersion, extensions or imageOptions'],
    ['machine_configuration', 'add a patch'],
    ['machine_configuration_wo', 'add a patch'],
    ['on_destroy', 'remove it; a control plane must leave etcd when it goes, and the last one cannot'],
    ['ignore_kubernetes_upgrade_drift', 'remove it, and set kubernetesVersion'],
  ],
  neverIgnored: /^(all|image|machine_configuration\w*|on_destroy\b.*)$/,
};

/** `own` is the resource as the library wrote it, and `body` the same with the overrides. */
export function blindedGuards(path: string, guards: Guards, own: Attributes, body: Attributes): Problem[] {
  const refuse = (argument: string, fix: string, value?: unknown): Problem => ({
    code: 'override-unsafe',
    path: `${path}: ${argument}`,
    value,
    reason: 'cannot be overridden, since the safety checks rely on it',
    fix,
  });
  const ignored = [at(body, 'lifecycle.ignore_changes') ?? []].flat();
  return [
    ...guards.kept
      .filter(
        ([argument, , read = (value: unknown) => value]) =>
          !isDeepStrictEqual(read(at(own, argument)), read(at(body, argument))),
      )
      .map(([argument, fix]) => refuse(argument, fix)),
    ...ignored
      .filter((entry) => typeof entry !== 'string' || isToken(entry) || guards.neverIgnored.test(entry.trim()))
      .map((entry) => ({
        ...refuse('lifecycle.ignore_changes', 'remove it, and set the value in the program', entry),
        reason: 'cannot be ignored, since the safety checks rely on each deploy to write it',
      })),
  ];
}

const OF_TERRAFORM = '// depends_on count for_each provider lifecycle provisioner connection dynamic'.split(' ');

/** Terraform converts between text and other scalars. */
const FITS: Record<string, RegExp> = { bool: /^(true|false)$/, number: /^-?[\d.]+(e[+-]?\d+)?$/ };

/** Where `body` does not fit the schema of its type. That is the oldest provider's, so a new name is only a warning. */
export function misfits(path: string, type: string, body: Attributes): Problem[] {
  function check(value: unknown, wanted: string | Arguments, steps: string[]): Problem[] {
    const here = `${path}: ${steps.join('.')}`;
    if (!isSet(value) || isToken(value) || (typeof value === 'string' && value.includes('${'))) return [];
    if (wanted === 'computed') {
      return [{ code: 'invalid-value', path: here, reason: 'is set by the provider', fix: 'remove the override' }];
    }
    if (Array.isArray(value)) return value.flatMap((item, index) => check(item, wanted, [...steps, String(index)]));
    if (
      typeof wanted === 'string' ? isMapping(value) || FITS[wanted]?.test(String(value)) === false : !isMapping(value)
    ) {
      const kind = typeof wanted === 'string' ? wanted : 'block';
      return [{ code: 'wrong-type', path: here, reason: `is not a ${kind}`, fix: `give a ${kind}` }];
    }
    if (typeof wanted === 'string') return [];
    return Object.entries(value as Attributes).flatMap(([name, item]): Problem[] => {
      const known = field(wanted, name) as string | Arguments | undefined;
      if (known) return check(item, known, [...steps, name]);
      if (item === undefined || (steps.length === 0 ? OF_TERRAFORM : ['dynamic']).includes(name)) return [];
      const unknown = { path: `${path}: ${[...steps, name].join('.')}`, reason: `is not an argument of ${type}` };
      const near = nearest(name, Object.keys(wanted));
      if (near) return [{ code: 'unknown-prop', ...unknown, fix: `did you mean ${near}?` }];
      if (/^\d+$/.test(name))
        return [{ code: 'unknown-prop', ...unknown, fix: 'leave the index out: this is no list' }];
      return [{ code: 'override-unverified', ...unknown, fix: 'check that your provider has it', warning: true }];
    });
  }
  return check(body, ARGUMENTS[type] ?? {}, []);
}
