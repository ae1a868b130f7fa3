import { NodeRole } from '../../model/enums';
import { joinPath, Problem } from '../../util/problem';
import { isToken } from '../../util/tokens';
import { Devices, devicesOf, pathOf } from '../layers';
import { isKnownCpuType } from '../props/proxmox';
import { NodeSpec } from '../types';
import { devicesInDoubt, inDoubt } from './in-doubt';

/** Below these, Talos's health checks never pass. */
const LEAST_MEMORY_MIB = { [NodeRole.CONTROL_PLANE]: 2048, [NodeRole.WORKER]: 1024 };
/** Talos's stated minimum. */
const LEAST_DISK_GIB = 10;
/** A smaller amount of memory was most likely meant in GiB. */
const LIKELY_GIB = 128;

function checkMemory({ layers, role, memoryMiB, minMemoryMiB }: NodeSpec): Problem[] {
  const problems: Problem[] = [];
  const least = LEAST_MEMORY_MIB[role];
  for (const [key, value] of [['memoryMiB', memoryMiB] as const, ['minMemoryMiB', minMemoryMiB] as const]) {
    // A `minMemoryMiB` of 0 turns ballooning off.
    if (!value || isToken(value) || value >= least || inDoubt(layers, key)) continue;
    const unit = `; the unit is MiB, so ${value} GiB is ${value * 1024}`;
    problems.push({
      code: 'cannot-run',
      path: pathOf(layers, key),
      value,
      reason: `is too little for a ${role === NodeRole.WORKER ? 'worker' : 'control plane'}`,
      fix: `give at least ${least}${value <= LIKELY_GIB ? unit : ''}`,
    });
  }
  const comparable = problems.length === 0 && !isToken(memoryMiB) && !inDoubt(layers, 'memoryMiB', 'minMemoryMiB');
  if (comparable && minMemoryMiB !== undefined && !isToken(minMemoryMiB) && minMemoryMiB > memoryMiB) {
    const [reason, fix] = [`is more than memoryMiB, which is ${memoryMiB}`, 'lower it, or raise memoryMiB'];
    const path = pathOf(layers, 'minMemoryMiB');
    problems.push({ code: 'conflicting-props', path, value: minMemoryMiB, reason, fix });
  }
  return problems;
}

/** The provider numbers these by their position in a list. */
const NUMBERED: Partial<Record<Devices, { first: number; noun: string }>> = {
  extraNics: { first: 1, noun: 'NICs' },
  usbDevices: { first: 0, noun: 'USB devices' },
};

function checkSlots({ layers }: NodeSpec, key: Devices): Problem[] {
  const problems: Problem[] = [];
  const taken = new Map<number, string>();
  for (const { path, value } of devicesOf(layers, key).values()) {
    const other = taken.get(value.slot);
    if (other === undefined) taken.set(value.slot, path);
    else {
      const [reason, fix] = [`is also the slot of ${other}`, 'give each its own slot'];
      problems.push({ code: 'duplicate', path: joinPath(path, 'slot'), value: value.slot, reason, fix });
    }
  }
  const numbered = NUMBERED[key];
  if (!numbered || problems.length > 0 || devicesInDoubt(layers, key)) return problems;
  const { first, noun } = numbered;
  const slots = [...taken.keys()].sort((a, b) => a - b);
  const gap = slots.findIndex((slot, index) => slot !== index + first);
  const value = slots[gap];
  if (value === undefined) return [];
  const [reason, fix] = [`leaves slot ${gap + first} empty`, `number the ${noun} from ${first}, without a gap`];
  return [{ code: 'invalid-value', path: joinPath(taken.get(value), 'slot'), value, reason, fix }];
}

export function checkHardware(node: NodeSpec): Problem[] {
  const { layers, cpuType } = node;
  const problems = [
    ...checkMemory(node),
    ...(['dataDisks', 'extraNics', 'pciDevices', 'usbDevices'] as const).flatMap((key) => checkSlots(node, key)),
  ];
  const value = node.disks[0]?.sizeGiB ?? LEAST_DISK_GIB;
  if (value < LEAST_DISK_GIB && !inDoubt(layers, 'diskSizeGiB')) {
    const [reason, fix] = ['is too small for Talos', `give at least ${LEAST_DISK_GIB}`];
    problems.push({ code: 'cannot-run', path: pathOf(layers, 'diskSizeGiB'), value, reason, fix });
  }
  if (node.encryptDisks && !node.tpm && !inDoubt(layers, 'encryptDisks', 'tpm')) {
    const [reason, fix] = ['leaves encryptDisks nowhere to keep its key', 'remove it, or turn encryptDisks off'];
    problems.push({ code: 'conflicting-props', path: pathOf(layers, 'tpm'), value: false, reason, fix });
  }
  for (const { path, value: disk } of devicesOf(layers, 'dataDisks').values()) {
    if (!disk.keep || disk.mount === false || !node.encryptDisks || inDoubt(layers, 'encryptDisks')) continue;
    const reason = "cannot outlive its VM, since encryptDisks seals its key in that VM's TPM";
    const fix = 'remove keep, or turn encryptDisks off, or set mount: false and encrypt it yourself';
    problems.push({ code: 'conflicting-props', path: joinPath(path, 'keep'), value: true, reason, fix });
  }
  if (!isToken(cpuType) && !isKnownCpuType(cpuType)) {
    problems.push({
      code: 'unknown-cpu-type',
      path: pathOf(layers, 'cpuType'),
      value: cpuType,
      reason: 'is not a CPU type that the library knows',
      fix: 'check that Proxmox and its provider have it; a model of your own starts with custom-',
      warning: true,
    });
  }
  return problems;
}
