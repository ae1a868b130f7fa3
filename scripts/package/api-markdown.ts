// Markdown for the small parts of the API reference: types, signatures, doc comments and lists.
import * as spec from '@jsii/spec';

export const code = (text: string) => `\`${text}\``;

export const link = (name: string) => `[${name}](#${name.toLowerCase().replace('.', '')})`;

/** Angle brackets outside code would be taken for HTML. */
const prose = (text: string) => text.replace(/`[^`]*`|</g, (match) => (match === '<' ? '&lt;' : match));

export const describe = ({ docs }: spec.Documentable) =>
  prose([docs?.summary, docs?.remarks].filter(Boolean).join(' ').replace(/\s+/g, ' '));

/** A default is code, unless it starts with a dash. */
export function defaultOf({ optional, docs }: spec.Property): string {
  const text = docs?.default?.replace(/\s+/g, ' ') ?? '';
  if (!optional) return '**Required.**';
  return `Default: ${text.startsWith('-') ? prose(text.slice(1).trim()) : code(text)}.`;
}

/** A type as TypeScript writes it, with a link if it is one of `library`'s own. */
export function typeOf(type: spec.TypeReference, library: string): string {
  const inner = (each: spec.TypeReference) => typeOf(each, library);
  if (spec.isPrimitiveTypeReference(type)) return type.primitive === 'any' ? 'unknown' : type.primitive;
  if (spec.isUnionTypeReference(type)) return type.union.types.map(inner).join(' or ');
  if (spec.isIntersectionTypeReference(type)) return type.intersection.types.map(inner).join(' and ');
  if (spec.isCollectionTypeReference(type)) {
    const { kind, elementtype } = type.collection;
    return kind === 'array' ? `${inner(elementtype)}\\[]` : `Record&lt;string, ${inner(elementtype)}>`;
  }
  const name = type.fqn.slice(type.fqn.indexOf('.') + 1);
  return type.fqn.startsWith(`${library}.`) ? link(name) : name;
}

export function signatureOf(name: string, { parameters = [] }: spec.Callable, library: string): string {
  const list = parameters.map(
    (each) => `${each.variadic ? '...' : ''}${each.name}${each.optional ? '?' : ''}: ${typeOf(each.type, library)}`,
  );
  return `**${code(name)}**(${list.join(', ')})`;
}

/** Breaks lines at spaces, but not before a word that would start a list or a heading. */
export const wrapped = (text: string, indent = '') =>
  text.replace(/(?=.{115})(.{1,114}) (?![-+*#>]|\d+[.)])/g, `$1\n${indent}`);

/** A list item: what is described on its first line, and then its sentences. */
export const item = (head: string, ...sentences: string[]) =>
  `- ${wrapped(head, '  ')}\\\n  ${wrapped(sentences.filter(Boolean).join(' '), '  ')}`;
