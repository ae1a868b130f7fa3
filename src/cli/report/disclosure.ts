import { LITERAL_PATCH } from '../../contract/metadata';
import { KINDS, STRUCTS } from '../../talos/field-table';
import { isMapping, itemsOf, Path, unique } from '../../util/data';
import { dig, textOf } from '../system/json';
import { StateResource } from '../system/state';
import { Edit, keysOf, Leaf, leavesOf, treesOf } from '../system/config-diff';
import { HIDDEN, isMarked } from '../system/plan';
import { isPublicPath } from './public-paths';

// A machine config is one sensitive string, and a secret may be anywhere in it: in a value, in part of one, in a key.
// A secret that the edit removes appears nowhere else in the plan. So a value is shown only at a public path, and only
// if a patch without tokens has it there. Even then it is hidden if it holds a value that is sensitive in the plan.

/** A key that is the name of something, such as a variable, a label or a registry. */
const NAME = /^[\w./*-]+(:\d+)?$/;
/** Shorter secrets are not searched for in public values, since most text holds one by chance. */
const SHORTEST_SECRET = 4;

let talosWords: Set<string> | undefined;

/** Talos's own names for kinds and fields. */
function isTalosWord(word: string): boolean {
  const tables = () => [...Object.keys(KINDS), ...Object.values(KINDS).flat(), ...Object.values(STRUCTS)];
  talosWords ??= new Set(tables().flatMap((text) => String(text).match(/(?<!\S)[a-z]\w*/gi) ?? []));
  return talosWords.has(word);
}

/** Every value that Terraform marks sensitive. */
export function knownSecrets(resources: StateResource[], variables: unknown[]): string[] {
  const marked = (value: unknown, marks: unknown): unknown[] => {
    if (marks === true) return [value];
    if (!isMapping(marks) && !Array.isArray(marks)) return [];
    return Object.entries(marks).flatMap(([key, inner]) => marked(dig(value, key), inner));
  };
  const values = [...variables, ...resources.flatMap(({ values, sensitive }) => marked(values, sensitive))];
  const texts = leavesOf(values).flatMap(({ value }) =>
    ['string', 'number'].includes(typeof value) ? String(value).trim() : [],
  );
  return unique(texts).filter((text) => text.length >= SHORTEST_SECRET);
}

/** Decides what may be printed of one node's config. */
export class Disclosure {
  private readonly publicKeys = new Set<string>();
  private readonly publicLeaves = new Set<string>();
  /** The cluster's name and endpoint, which Talos writes into the config by itself. */
  private readonly publicWords = new Set<string>();

  /** @param sources the node's `talos_machine_configuration`, old and new */
  public constructor(
    sources: StateResource[],
    private readonly secrets: string[],
  ) {
    for (const { values, sensitive } of sources) {
      const patches = itemsOf(values.config_patches).filter(
        (patch, i) => !isMarked(sensitive, 'config_patches', i) || textOf(patch)?.startsWith(LITERAL_PATCH),
      );
      const trees = patches.flatMap((patch) => treesOf(textOf(patch) ?? '') ?? []);
      for (const leaf of trees.flatMap((tree) => leavesOf(tree))) {
        const keys = keysOf(leaf.path);
        keys.forEach((_, i) => this.publicKeys.add(JSON.stringify(keys.slice(0, i + 1))));
        this.publicLeaves.add(idOf(leaf));
      }
      for (const name of ['cluster_name', 'cluster_endpoint']) {
        const word = isMarked(sensitive, name) ? undefined : textOf(values[name]);
        if (word) this.publicWords.add(word);
        if (word && URL.canParse(word)) this.publicWords.add(new URL(word).hostname.replace(/^\[|\]$/g, ''));
      }
    }
  }

  /** Such as `machine.files[0].path` or `machine.sysctls."vm.swappiness"`. */
  public path(path: Path): string {
    const steps = path.map((step, i) => {
      if (typeof step === 'number') return `[${step}]`;
      const proven = this.publicKeys.has(JSON.stringify(keysOf(path.slice(0, i + 1))));
      if (!isTalosWord(step) && (!proven || !NAME.test(step) || this.isSecret(step))) return `.${HIDDEN}`;
      return `.${/^[\w-]+$/.test(step) ? step : JSON.stringify(step)}`;
    });
    return steps.join('').slice(1);
  }

  /** The value as text, or undefined if it must be hidden. */
  public value(leaf: Leaf): string | undefined {
    const { path, value } = leaf;
    if (typeof value === 'object') return JSON.stringify(value);
    const text = String(value);
    if (!this.publicLeaves.has(idOf(leaf)) && !this.publicWords.has(text)) return undefined;
    return typeof value === 'boolean' || (isPublicPath(keysOf(path)) && !this.isSecret(text)) ? text : undefined;
  }

  private isSecret(text: string): boolean {
    return this.secrets.some((secret) => text.includes(secret));
  }
}

const idOf = ({ path, value }: Leaf): string => JSON.stringify([keysOf(path), String(value)]);

/** The edits as the lines of a diff, with all that is not public hidden. */
export const linesOf = (edits: Edit[], disclosure: Disclosure): string[] =>
  edits.map((edit) => {
    const text = edit.sign === '~' ? '(order changes)' : disclosure.value(edit);
    return `${edit.sign} ${disclosure.path(edit.path)}: ${text === undefined ? HIDDEN : printable(text)}`;
  });

const printable = (text: string): string => (text === '' || /\p{Cc}/u.test(text) ? JSON.stringify(text) : text);
