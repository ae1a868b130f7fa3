import { diffLines } from 'diff';
import { KINDS, STRUCTS } from '../../talos/field-table';
import { isMapping, itemsOf, Path, unique } from '../../util/data';
import { dig, textOf } from '../json';
import { count } from '../output';
import { StateResource } from '../terraform-cli';
import { Edit, keysOf, Leaf, leavesOf, treesOf } from './config-diff';
import { HIDDEN, isMarked } from './plan';

// A machine config is one sensitive string, and a secret may be anywhere in it: in a value, in part of one, in a key.
// A secret that the edit removes appears nowhere else in the plan. So a value is shown only if a patch that Terraform
// does not mark sensitive has the same value at the same path. Even then it is hidden if it holds a value that is
// sensitive elsewhere in the plan, or if it looks like a secret that was written as a literal.

const SECRET_NAME = 'pass(?:word|phrase|wd)|secret|token|credential|auth(?!or|entic)|key(?![a-z])';
const SECRET_KEY = new RegExp(SECRET_NAME, 'i');
const SECRET_TEXT = new RegExp(
  [
    `(?:${SECRET_NAME})[\\w.-]*["']?\\s*[=:]`,
    '--[\\w-]*(?:password|secret|token)\\b',
    '://[^/\\s]+@',
    'PRIVATE KEY',
    'kind["\']?:\\s*["\']?Secret',
    '(?:Bearer|Basic) \\S',
    'tskey-',
    // A long run of letters and digits, as in base64 or hex.
    '(?<![a-z0-9+])(?=[a-z+]*\\d)[a-z0-9+]{24}',
  ].join('|'),
  'i',
);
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
      const patches = itemsOf(values.config_patches).filter((_, i) => !isMarked(sensitive, 'config_patches', i));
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
      if (!isTalosWord(step) && (!proven || this.isSecret(step))) return `.${HIDDEN}`;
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
    if (typeof value === 'boolean') return text;
    const keys = keysOf(path);
    if (!keys.includes('registerWithTaints') && keys.some((key) => SECRET_KEY.test(key))) return undefined;
    if (!this.isSecret(text)) return text;
    const variable = /^[A-Z][A-Z0-9_]*(?==[^=])/.exec(text)?.[0];
    return variable && !this.isSecret(variable) ? `${variable}=${HIDDEN}` : undefined;
  }

  private isSecret(text: string): boolean {
    return SECRET_TEXT.test(text) || this.secrets.some((secret) => text.includes(secret));
  }
}

const idOf = ({ path, value }: Leaf): string => JSON.stringify([keysOf(path), String(value)]);

const MOST_LINES = 20;
/** The time of an exact diff grows with the square of the number of changed lines. */
const MOST_LINES_DIFFED = 500;

/** The lines of one side that a diff marks. Past the limit they are those that the other side has nowhere. */
function changedLines(before: string, after: string, sign: Edit['sign']): string[] {
  const parts = diffLines(`${before}\n`, `${after}\n`, { maxEditLength: MOST_LINES_DIFFED });
  const own = parts?.filter(({ added, removed }) => (sign === '-' ? removed : added));
  if (own) return own.flatMap(({ value }) => value.slice(0, -1).split('\n'));
  const other = new Set((sign === '-' ? after : before).split('\n'));
  return (sign === '-' ? before : after).split('\n').filter((line) => !other.has(line));
}

/** The edits as the lines of a diff, with all that is not public hidden. */
export function linesOf(edits: Edit[], disclosure: Disclosure): string[] {
  const shown = edits.map((edit) => ({
    ...edit,
    place: disclosure.path(edit.path),
    text: edit.sign === '~' ? '(order changes)' : disclosure.value(edit),
  }));
  return shown.flatMap(({ sign, place, path, text }, i) => {
    if (text === undefined) return `${sign} ${place}: ${HIDDEN}`;
    if (!text.trimEnd().includes('\n')) return `${sign} ${place}: ${printable(text)}`;
    // If both the old and the new text may be shown, show only the lines that differ.
    const twin = shown[sign === '-' ? i + 1 : i - 1];
    const other = twin?.sign !== sign && String(twin?.path) === String(path) ? twin?.text : undefined;
    const [before = '', after = ''] = (sign === '-' ? [text, other] : [other, text]).map((each) => each?.trimEnd());
    const lines = other === undefined ? text.trimEnd().split('\n') : changedLines(before, after, sign);
    const more = lines.length - MOST_LINES;
    return [
      `${sign} ${place}: |`,
      ...lines.slice(0, MOST_LINES).map((line) => `${sign}     ${line && printable(line)}`),
      ...(more > 0 ? [`${sign}     (${count(more, 'more line')})`] : []),
    ];
  });
}

const printable = (text: string): string => (text === '' || /\p{Cc}/u.test(text) ? JSON.stringify(text) : text);
