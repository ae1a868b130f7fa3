import { posix } from 'node:path';
import { kindSince } from '../../talos/fields';
import { at, field, isMapping, isSet, itemsOf, Mapping, nameOf } from '../../util/data';
import { isUnknown } from '../../util/tokens';
import { Change, isOpaque } from '../changes';
import { Finding, keyText, MAIN, pathText } from '../finding';
import { ParsedPatch } from '../parsed-patch';
import { hasMainKey } from './fields';
import { checkText } from './text';

function* notDocuments({ data: { documents }, text }: ParsedPatch): Iterable<Finding> {
  for (const [i, document] of documents.entries()) {
    if (!isSet(document) || isMapping(document) || isOpaque(document)) continue;
    const which = documents.length > 1 ? `document ${i + 1} is` : 'is';
    const reason = `${which} ${Array.isArray(document) ? 'a list' : 'a single value'}, not a map of fields`;
    const fix = Array.isArray(document)
      ? 'give each patch apart, or put `---` between documents'
      : `write \`key: value\` pairs; for ${text === undefined ? 'YAML text use fromYaml' : 'a path use fromFile'}`;
    yield { code: 'patch-not-a-document', reason, fix };
  }
}

function* header({ index, kind, body, deletes }: Change, document: Mapping): Iterable<Finding> {
  const { apiVersion } = document;
  const wrong = (reason: string, fix: string, key: string): Finding => ({
    code: 'patch-header',
    reason,
    fix,
    at: [index, key],
  });
  if (kind === MAIN) {
    if (isSet(apiVersion) && !hasMainKey(document)) yield wrong('a document has no kind', 'add `kind`', 'apiVersion');
    if (deletes[0]?.path.length === 0)
      yield wrong('the main document cannot be deleted', 'delete single fields', '$patch');
  } else if (!body && deletes.length === 0) {
    const reason = `${keyText(kind)} has no apiVersion and no settings, so Talos drops it`;
    yield { code: 'patch-ignored', reason, fix: 'add `apiVersion: v1alpha1`', at: [index, 'kind'], warning: true };
  } else if (!isSet(apiVersion)) {
    yield wrong(`${keyText(kind)} has no apiVersion`, 'add `apiVersion: v1alpha1`', 'kind');
  } else if (apiVersion !== 'v1alpha1' && !isUnknown(apiVersion) && kindSince(kind) !== undefined) {
    yield wrong(`${kind} has an apiVersion that Talos does not know`, 'write `apiVersion: v1alpha1`', 'apiVersion');
  }
}

function* deleteForms({ index, kind, deletes }: Change): Iterable<Finding> {
  for (const { path, selector } of deletes) {
    const wrong = (why: string, fix: string): Finding => {
      const reason = `\`$patch: delete\` at ${pathText(kind, path)} ${why}`;
      return { code: 'patch-directive', reason, fix, at: [index, ...path, '$patch'] };
    };
    if (path.slice(0, -1).some((step) => typeof step === 'number')) {
      yield wrong(
        'reaches inside a list item, which Talos cannot do',
        'delete the whole item, and add it again in a later patch',
      );
    } else if (typeof path.at(-1) === 'number' && !selector) {
      yield wrong('does not say which item', 'put a key of the item, such as `name`, before it');
    }
  }
}

/** From this minor, Talos merges the documents of a patch in order, repeated ones too. */
const REPEATS_SINCE = 14;

function* duplicates({ changes }: ParsedPatch): Iterable<Finding> {
  const seen = new Set<string>();
  for (const { index, kind, name, body } of changes) {
    if (!body) continue;
    if (seen.has(`${kind}/${name}`)) {
      const what =
        kind === MAIN ? 'with `machine` or `cluster`' : `of kind ${keyText(kind)}${name ? ' with one name' : ''}`;
      const reason = `has two documents ${what}, and talosctl before 1.${REPEATS_SINCE} takes one in a patch`;
      const first = Object.keys(body)[0] ?? '';
      yield { code: 'patch-duplicate-document', reason, fix: 'join them, or make two patches', at: [index, first] };
    }
    seen.add(`${kind}/${name}`);
  }
}

const CRI_PART = '/etc/cri/conf.d/20-customization.part';
const STATIC_PODS = '/etc/kubernetes/manifests';

/** `talosctl validate` accepts these, and the node then fails at boot. */
function* files({ index, body }: Change): Iterable<Finding> {
  for (const [i, file] of itemsOf(at(body, 'machine.files')).entries()) {
    const [op, path] = [field(file, 'op'), field(file, 'path')];
    if (!isMapping(file) || isOpaque(file) || isUnknown(op) || isUnknown(path)) continue;
    const fails = (why: string, fix: string, key: string): Finding => ({
      code: 'patch-file-fails-boot',
      reason: `machine.files[${i}] ${why}, so the node will fail to boot`,
      fix,
      at: [index, 'machine', 'files', i, key],
    });
    const name = nameOf(path);
    if (op !== 'create' && op !== 'overwrite' && op !== 'append') {
      yield fails('has no op that Talos knows', 'write `op: create`, `overwrite` or `append`', 'op');
    } else if (
      op === 'create' &&
      !/^\/*var(\/|$)/.test(name) &&
      name !== CRI_PART &&
      posix.dirname(name) !== STATIC_PODS
    ) {
      yield fails(
        `creates ${keyText(name)} outside /var`,
        'use a path under /var, or `op: overwrite` for a file that exists',
        'path',
      );
    }
  }
}

const IN_THE_IMAGE = { extraKernelArgs: 'imageOptions.kernelArgs', extensions: 'extensions' };

function* imageSettings({ index, body }: Change): Iterable<Finding> {
  for (const [key, prop] of Object.entries(IN_THE_IMAGE)) {
    if (itemsOf(at(body, `machine.install.${key}`)).length === 0) continue;
    const reason = `machine.install.${key} may have no effect, since the image decides this`;
    yield { code: 'patch-ignored', reason, fix: `set ${prop}`, at: [index, 'machine', 'install', key], warning: true };
  }
}

/** Talos refuses each flag that starts with one of these in a KubeAPIServerConfig. */
const REPLACED_FLAGS = {
  KubeAuthenticationConfig: /^(anonymous-auth|oidc-|authentication-config)/,
  KubeAuthorizerConfig: /^authorization-(config|mode|webhook-)/,
};

function* replacedFlags({ index, kind, body }: Change): Iterable<Finding> {
  const flags = kind === 'KubeAPIServerConfig' ? field(body, 'extraArgs') : undefined;
  for (const flag of isMapping(flags) ? Object.keys(flags) : []) {
    const [successor] = Object.entries(REPLACED_FLAGS).find(([, pattern]) => pattern.test(flag)) ?? [];
    if (!successor) continue;
    const [reason, fix] = [`Talos refuses ${keyText(flag)} in ${kind}.extraArgs`, `set it in a ${successor} document`];
    yield { code: 'patch-replaced-flag', reason, fix, at: [index, 'extraArgs', flag] };
  }
}

/** What is wrong with a patch on any node of this Talos minor. */
export function* checkDocuments(patch: ParsedPatch, minor: number): Iterable<Finding> {
  yield* notDocuments(patch);
  if (minor < REPEATS_SINCE) yield* duplicates(patch);
  for (const change of patch.changes) {
    yield* header(change, patch.data.documents[change.index] as Mapping);
    yield* deleteForms(change);
    yield* replacedFlags(change);
    yield* files(change);
    yield* imageSettings(change);
  }
  yield* checkText(patch);
  // No escape helps: the provider writes the merged config unescaped, and Terraform normalises that too.
  if (patch.data.notNfc) {
    yield {
      code: 'patch-not-nfc',
      reason: 'holds text that Terraform will change to Unicode form NFC, which looks the same in other bytes',
      fix: 'save it as NFC, or use base64 where the bytes matter',
      at: patch.data.notNfc,
      warning: true,
    };
  }
}
