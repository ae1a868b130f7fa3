// Renders docs/api.md from jsii's description of the API.
import { join } from 'node:path';
import * as spec from '@jsii/spec';
import { code, defaultOf, describe, item, link, signatureOf, typeOf, wrapped } from './api-markdown';
import { ROOT } from './shell';

export const API_REFERENCE = join(ROOT, 'docs/api.md');

const INTRO = `# API reference

\`npm run docs:api\` writes this page from the doc comments in \`src/\`. Types without a link come from \`cdktf\` or
\`constructs\`. In Python, names are in snake case, such as \`memory_mib\`, and a last parameter that is a struct
becomes keyword arguments.`;

const PROVIDERS = `These are generated bindings, so that no app has to run \`cdktf get\`. Each prop is the provider's argument of the same
name, and has the provider's default.`;

type Members = spec.ClassType | spec.InterfaceType;

const isStruct = (type: spec.Type): type is spec.InterfaceType => spec.isInterfaceType(type) && type.datatype === true;

/** The types that are written by hand: all but the providers' namespaces. */
const ownTypes = ({ types = {} }: spec.Assembly) => Object.values(types).filter((type) => !type.namespace);

/** In the order of the source. A member that implements an interface is described there. */
function listed<T extends spec.Method | spec.Property>(members: T[] = []): T[] {
  const line = ({ locationInModule }: T) => locationInModule?.line ?? 0;
  return members.filter(({ overrides }) => !overrides).sort((a, b) => line(a) - line(b));
}

/** What the reference would lack: `TYPE.PROP has no @default`, and the like. */
export function gapsIn(assembly: spec.Assembly): string[] {
  return ownTypes(assembly).flatMap((type) => {
    const members = spec.isEnumType(type) ? type.members : [...listed(type.properties), ...listed(type.methods)];
    const bare = members.filter(({ docs }) => !docs?.summary);
    const props = isStruct(type) ? (type.properties ?? []) : [];
    return [
      ...(type.docs?.summary ? [] : [`${type.name} has no doc comment`]),
      ...bare.map(({ name }) => `${type.name}.${name} has no doc comment`),
      ...props
        .filter(({ optional, docs }) => optional && !docs?.default)
        .map(({ name }) => `${type.name}.${name} has no @default`),
    ];
  });
}

function struct(type: spec.InterfaceType, { name: library, types = {} }: spec.Assembly): string[] {
  const ancestors = (each: spec.InterfaceType): string[] =>
    (each.interfaces ?? []).flatMap((fqn) => [fqn, ...(types[fqn] ? ancestors(types[fqn] as spec.InterfaceType) : [])]);
  const inherited = [...new Set(ancestors(type))].map((fqn) => typeOf({ fqn }, library));
  const props = listed(type.properties).map((prop) =>
    item(`**${code(prop.name)}**: ${typeOf(prop.type, library)}`, describe(prop), defaultOf(prop)),
  );
  return [inherited.length ? wrapped(`It also takes every prop of ${inherited.join(' and ')}.`) : '', props.join('\n')];
}

function members(type: Members, { name: library }: spec.Assembly): string[] {
  const initializer = spec.isClassType(type) ? type.initializer : undefined;
  const interfaces = (type.interfaces ?? []).map((fqn) => typeOf({ fqn }, library));
  const nameOf = (member: spec.Method | spec.Property) => (member.static ? `${type.name}.` : '') + member.name;
  const properties = listed(type.properties).map((each) =>
    item(`**${code(nameOf(each) + (each.optional ? '?' : ''))}**: ${typeOf(each.type, library)}`, describe(each)),
  );
  const methods = listed(type.methods).map((each) => {
    const returns = each.returns ? `: ${typeOf(each.returns.type, library)}` : '';
    return item(signatureOf(nameOf(each), each, library) + returns, describe(each));
  });
  return [
    initializer ? signatureOf(`new ${type.name}`, initializer, library) : '',
    interfaces.length ? `It has the members of ${interfaces.join(' and ')}.` : '',
    [...methods, ...properties].join('\n'),
  ];
}

function section(type: spec.Type, assembly: spec.Assembly): string[] {
  const heading = [`### ${type.name}`, wrapped(describe(type))];
  if (isStruct(type)) return [...heading, ...struct(type, assembly)];
  if (!spec.isEnumType(type)) return [...heading, ...members(type, assembly)];
  return [...heading, type.members.map((member) => item(`**${code(member.name)}**`, describe(member))).join('\n')];
}

function providers({ types = {} }: spec.Assembly): string[] {
  const structs = Object.values(types)
    .filter((type) => type.namespace && isStruct(type))
    .map((type) =>
      item(
        `**${code(`${type.namespace}.${type.name}`)}**`,
        ((type as Members).properties ?? []).map(({ name }) => code(name)).join(', '),
      ),
    );
  const classes = Object.values(types).filter((type) => type.namespace && spec.isClassType(type));
  const calls = classes.map(({ namespace, name }) => `- ${code(`new ${namespace}.${name}(scope, id, config?)`)}`);
  return ['## Providers', PROVIDERS, [...calls, ...structs].join('\n')];
}

export function renderReference(assembly: spec.Assembly): string {
  const types = ownTypes(assembly);
  const kinds = Object.entries({
    Classes: types.filter(spec.isClassType),
    Structs: types.filter(isStruct),
    Interfaces: types.filter((type) => spec.isInterfaceType(type) && !type.datatype),
    Enums: types.filter(spec.isEnumType),
  });
  const blocks = [
    INTRO,
    '<!-- prettier-ignore-start -->',
    kinds.map(([kind, list]) => item(`**${kind}**`, list.map(({ name }) => link(name)).join(', '))).join('\n'),
    ...kinds.flatMap(([kind, list]) => [`## ${kind}`, ...list.flatMap((type) => section(type, assembly))]),
    ...providers(assembly),
    '<!-- prettier-ignore-end -->',
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
