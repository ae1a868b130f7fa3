import { ConfigPatch, PatchSource } from '../model/config-patch';
import { cached, isMapping, isSet } from '../util/data';
import { hasTokenLine } from '../util/tokens';
import { patchParser } from '../util/yaml';
import { Change, changesOf, isBlank, isOpaque } from './changes';
import { badEncoding, readText } from './file';
import { Finding, positionAt, Refusal } from './finding';
import { isJsonPatch, jsonPatchFinding } from './json-patch';
import { MAX_BYTES, tooLarge } from './limits';
import { Normalized, normalizeObjects, normalizeParsed } from './normalize';

/** A patch as it was when first used. */
export interface ReadPatch extends Normalized {
  /** What Talos gets: text, or documents to write. None if the patch is empty or refused. */
  readonly content?: string | unknown[];
  /** The text that `documents` came from. */
  readonly text?: string;
  readonly changes: Change[];
  /** Whether the patch may do more than `changes` says. */
  readonly opaque: boolean;
  /** Why it could not be read. */
  readonly refusal?: Finding;
  /** For a JSON 6902 patch: what to say where Talos refuses it. */
  readonly jsonPatch?: Finding;
}

const NOTHING: ReadPatch = {
  documents: [],
  changes: [],
  merged: new Set(),
  aliased: new Set(),
  replaced: false,
  opaque: true,
};

export const isEmptyDocument = (document: unknown): boolean =>
  !isSet(document) || (isMapping(document) && !isOpaque(document) && isBlank(document));

function finish(normalized: Normalized, text?: string): ReadPatch {
  const { documents } = normalized;
  const kept = documents.filter((document) => !isEmptyDocument(document));
  return {
    ...normalized,
    text,
    content: kept.length > 0 ? (text ?? kept) : undefined,
    changes: changesOf(documents),
    opaque: kept.some((document) => !isMapping(document) || isOpaque(document)),
  };
}

function fromText(text: string, damaged: boolean, skipChecks: boolean): ReadPatch {
  // The provider takes text without a space or a newline for the name of a file.
  const sent = /[ \n]/.test(text) ? text : `${text}\n`;
  let parsed: unknown[];
  try {
    parsed = patchParser().parse(text);
  } catch (error) {
    if (!(error instanceof Refusal) || error.finding.code !== 'patch-syntax') throw error;
    if (damaged) throw badEncoding(positionAt(text, text.indexOf('\ufffd')));
    if (skipChecks || hasTokenLine(text)) return { ...NOTHING, content: sent };
    throw error;
  }
  const normalized = normalizeParsed(parsed, text);
  // A comment in an old code page does no harm.
  if (damaged && normalized.replaced) throw badEncoding(positionAt(text, text.search(/(?<!#.{0,200})\ufffd|$/)));
  return finish(normalized, sent);
}

function fromSource(source: PatchSource, skipChecks: boolean): ReadPatch {
  if (source.kind === 'object') {
    if (source.value === undefined) throw wrongArgument('fromObject', 'an object, or a list of them');
    const many = Array.isArray(source.value) && !isJsonPatch(source.value);
    return finish(normalizeObjects(many ? (source.value as unknown[]) : [source.value]));
  }
  if (source.kind === 'text') {
    if (typeof source.text !== 'string') throw wrongArgument('fromYaml', 'a string, or use fromObject');
    if (source.text.length > MAX_BYTES || Buffer.byteLength(source.text) > MAX_BYTES) throw tooLarge();
    return fromText(source.text, false, skipChecks);
  }
  if (typeof source.path !== 'string') throw wrongArgument('fromFile', 'a path as a string');
  const { text, damaged } = readText(source.path);
  return fromText(text, damaged, skipChecks);
}

const wrongArgument = (method: string, wanted: string): Refusal =>
  new Refusal({ code: 'patch-not-data', reason: `got the wrong argument in ${method}`, fix: `pass ${wanted}` });

function read({ _source, _options }: ConfigPatch): ReadPatch {
  try {
    const patch = fromSource(_source, _options.skipChecks === true);
    const steps = patch.documents.find(isJsonPatch);
    return steps ? { ...patch, jsonPatch: jsonPatchFinding(steps) } : patch;
  } catch (error) {
    if (error instanceof Refusal) return { ...NOTHING, refusal: error.finding };
    throw error;
  }
}

const cache = new WeakMap<ConfigPatch, ReadPatch>();

/** Reads a patch once, so that what was checked is what is sent. */
export const readPatch = (patch: ConfigPatch): ReadPatch => cached(cache, patch, () => read(patch));
