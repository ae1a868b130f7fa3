import { ConfigPatch, ConfigPatchOptions, PatchSource } from '../model/config-patch';
import { cached, field, isMapping, isSet, Mapping, Path } from '../util/data';
import { FileError, MAX_BYTES, readInput } from '../util/read-file';
import { hasTokenLine } from '../util/tokens';
import { withYamlEscapes } from '../util/yaml';
import { Change, changesOf, isBlank, isOpaque } from './changes';
import { Finding, Position, Refusal } from './finding';
import { Normalized, tooLarge } from './normalize';
import { locate, parse } from './parse';

/** A `ConfigPatch` that has been read. It is made once, so what was checked is what Talos gets. */
export class ParsedPatch {
  public static of(patch: ConfigPatch): ParsedPatch {
    return patch._parseOnce(() => new ParsedPatch(patch._source, patch._options));
  }

  /** What Talos gets: text, or documents to write. None if the patch is empty or refused. */
  public readonly content?: string | unknown[];
  public readonly data = new Normalized([]);
  /** The text that `data` came from. */
  public readonly text?: string;
  public readonly changes: Change[] = [];
  /** Whether the patch may do more than `changes` says, as when a token stands for whole lines. */
  public readonly opaque: boolean = true;
  /** Why it could not be read. */
  public readonly refusal?: Finding;
  /** The steps, if this is a JSON 6902 patch. */
  public readonly jsonSteps?: Mapping[];

  /** What is wrong with the patch alone, by Talos minor. The checks fill it, once for all nodes. */
  public readonly findings = new Map<number, Finding[]>();
  /** `content` as a Terraform string. `renderPatch` fills it, once for all nodes. */
  public rendered?: string;
  /** Whether `rendered` holds no token. `hiddenPatch` fills it, once for all nodes. */
  public isLiteral?: boolean;

  private readonly changesByKind = new Map<string, Change[]>();
  private readonly positions = new Map<string, Position | undefined>();

  private constructor(
    public readonly source: PatchSource,
    public readonly options: ConfigPatchOptions,
  ) {
    try {
      const { data, text } = read(source, options.skipChecks === true);
      // The provider takes text without a space or a newline for the name of a file.
      this.content = text === undefined || /[ \n]/.test(text) ? text : `${text}\n`;
      if (!data) return;
      const kept = data.documents.filter((document) => !isEmptyDocument(document));
      this.content = kept.length > 0 ? (this.content ?? kept) : undefined;
      this.data = data;
      this.text = text;
      this.changes = changesOf(data.documents);
      this.opaque = kept.some((document) => !isMapping(document) || isOpaque(document));
      this.jsonSteps = kept.find(isJsonPatch);
      for (const change of this.changes) cached(this.changesByKind, change.kind, () => []).push(change);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal = error.finding;
    }
  }

  /** The documents that are maps and not empty. */
  public get documents(): unknown[] {
    return this.data.documents.filter((document) => isMapping(document) && !isEmptyDocument(document));
  }

  public changesTo(kind: string): Change[] {
    return this.changesByKind.get(kind) ?? [];
  }

  /** Where each path stands in the text. The answers are kept, since each `add…` call asks again. */
  public locate(paths: Path[]): (Position | undefined)[] {
    const missing = paths.filter((path) => path.length > 0 && !this.positions.has(JSON.stringify(path)));
    if (this.text !== undefined && missing.length > 0) {
      locate(this.text, missing).forEach((position, i) => this.positions.set(JSON.stringify(missing[i]), position));
    }
    return paths.map((path) => this.positions.get(JSON.stringify(path)));
  }
}

const isEmptyDocument = (document: unknown): boolean =>
  !isSet(document) || (isMapping(document) && !isOpaque(document) && isBlank(document));

const isJsonPatch = (document: unknown): document is Mapping[] =>
  Array.isArray(document) &&
  document.length > 0 &&
  document.every((step) => isSet(field(step, 'op')) && isSet(field(step, 'path')));

/** There is no `data` for text that does not parse and is sent anyway. */
function read(source: PatchSource, skipChecks: boolean): { data?: Normalized; text?: string } {
  if (source.kind === 'object') {
    const { value } = source;
    if (value === undefined) throw wrongArgument('fromObject', 'an object, or a list of them');
    return { data: new Normalized(Array.isArray(value) && !isJsonPatch(value) ? value : [value]) };
  }
  if (source.kind === 'text') {
    const { text } = source;
    if (typeof text !== 'string') throw wrongArgument('fromYaml', 'a string, or use fromObject');
    if (Buffer.byteLength(text) > MAX_BYTES) throw tooLarge();
    return { text, data: parseText(text, skipChecks) };
  }
  if (typeof source.path !== 'string') throw wrongArgument('fromFile', 'a path as a string');
  const text = readPatchFile(source.path);
  return { text, data: parseText(text, skipChecks) };
}

function parseText(text: string, skipChecks: boolean): Normalized | undefined {
  try {
    return new Normalized(parse(text), text);
  } catch (error) {
    const isSyntax = error instanceof Refusal && error.finding.code === 'patch-syntax';
    if (isSyntax && (skipChecks || hasTokenLine(text))) return undefined;
    throw error;
  }
}

const FILE_CODES = {
  unreadable: { code: 'patch-unreadable' },
  'too-large': { code: 'patch-too-large' },
  encoding: { code: 'patch-encoding' },
  encrypted: { code: 'patch-unreadable' },
} as const;

function readPatchFile(path: string): string {
  try {
    const text = withYamlEscapes(readInput(path));
    // Without a last newline, a block of text at the end would lose its own.
    return text.endsWith('\n') ? text : `${text}\n`;
  } catch (error) {
    const { kind, reason, fix } = FileError.from(error);
    throw new Refusal({ ...FILE_CODES[kind], reason, fix });
  }
}

const wrongArgument = (method: string, wanted: string): Refusal =>
  new Refusal({ code: 'patch-not-data', reason: `got the wrong argument in ${method}`, fix: `pass ${wanted}` });
