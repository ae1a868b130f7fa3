import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { CommandError } from './context';
import { at, blocksOf, JsonObject, listOf, objectOf, parseJson, textOf } from './json';
import { Terraform } from './engine';
import { Stack } from './stack';

export interface StateResource {
  readonly type: string;
  readonly name: string;
  readonly values: JsonObject;
  /** True wherever `values` is sensitive, as in the JSON of a plan. */
  readonly sensitive: unknown;
}

/** What the last deploy stored. `state pull` starts no provider, so it is quick. */
export async function readState(terraform: Terraform): Promise<StateResource[]> {
  return parseState(await terraform.read('state', 'pull'));
}

/** The state of a local backend, which outlives the synth folder and needs no `init` to be read. */
export function readLocalState({ config, folder }: Stack): StateResource[] | undefined {
  const path = textOf(at(config, 'terraform', 'backend', 'local', 'path'));
  const file = path && resolve(folder, path);
  return file && existsSync(file) ? parseState(readFileSync(file, 'utf8')) : undefined;
}

function parseState(text: string): StateResource[] {
  if (text.trim() === '') return [];
  const state = parseJson(text);
  if (at(state, 'version') !== 4) throw new CommandError('the state has a format that this command does not know');
  return blocksOf(at(state, 'resources'))
    .filter((resource) => resource.module === undefined)
    .flatMap((resource) =>
      blocksOf(resource.instances).map((instance) => ({
        type: textOf(resource.type) ?? '',
        name: textOf(resource.name) ?? '',
        values: objectOf(instance.attributes),
        sensitive: marksOf(listOf(instance.sensitive_attributes).map(listOf)),
      })),
    );
}

/** Turns paths of `get_attr` and `index` steps into a tree. A step of any other shape marks all below it. */
function marksOf(paths: unknown[][]): unknown {
  const keyOf = (step: unknown) => textOf(at(step, 'value')) ?? at(step, 'value', 'value');
  const keys = paths.map(([step]) => keyOf(step));
  if (keys.some((key) => typeof key !== 'string' && typeof key !== 'number')) return true;
  const below = (key: unknown) => paths.filter((_, i) => keys[i] === key).map((path) => path.slice(1));
  return Object.fromEntries([...new Set(keys)].map((key) => [key, marksOf(below(key))]));
}
