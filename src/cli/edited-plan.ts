import { mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Mapping } from '../util/data';
import { CommandContext } from './context';
import { dig, objectOf } from './system/json';
import { parsePlan, Plan } from './system/plan';
import { Stack, STACK_FILE } from './system/stack';
import { Terraform } from './clients/terraform';

/** The block at an address such as `data.http.name`, or an empty one that belongs to nothing. */
export function blockAt(config: Mapping, address: string): Mapping {
  const path = address.split('.');
  return objectOf(dig(config, ...(path.length > 2 ? path : ['resource', ...path])));
}

/**
 * Plans an edited copy of the stack in a folder beside it, where relative paths lead to the same files. The stack
 * itself is never edited, so no later run can meet the edit. A saved plan carries its configuration with it.
 */
export async function planEdited(
  context: CommandContext,
  stack: Stack,
  args: string[],
  file: string,
  edit: (config: Mapping) => void,
): Promise<Plan> {
  const folder = mkdtempSync(join(dirname(stack.folder), '.edited-'));
  try {
    const others = readdirSync(stack.folder).filter((name) => name !== STACK_FILE);
    for (const name of others) symlinkSync(join(stack.folder, name), join(folder, name));
    const config = structuredClone(stack.config);
    edit(config);
    // An error quotes the line at fault.
    writeFileSync(join(folder, 'edited.tf.json'), JSON.stringify(config, null, 1));
    const terraform = new Terraform(context, folder);
    await terraform.run('plan', '-input=false', '-no-color', ...args, `-out=${file}`);
    return parsePlan(await terraform.run('show', '-json', '-no-color', file), 'the plan');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
