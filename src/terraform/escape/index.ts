import { IResolveContext, Token } from 'cdktf';
import { ConfigPatch } from '../../model/config-patch';
import { readPatch } from '../../patches/read';
import { toTemplate } from './template';
import { holdsToken, Piece, textPieces } from './tokens';
import { YamlWriter } from './yaml';

// What these functions return is a whole attribute, list item or local. It is no argument for `Fn.*`, and is never
// passed to them again.

/** Not a `Lazy`, which records a stack trace for each. */
const later = (pieces: (context: IResolveContext) => Piece[]): string =>
  Token.asString({ creationStack: [], resolve: (context: IResolveContext) => toTemplate(pieces(context)) });

/** A value for a Terraform string attribute that arrives as written, with its CDKTF tokens resolved. */
export function asText(text: string): string {
  if (!holdsToken(text)) return toTemplate([text]);
  return later((context) => textPieces(text, context, (value) => new YamlWriter(context).write(value).pieces));
}

/** The same for data, as one YAML document. Tokens keep their type, and undefined fields are left out. */
export const asYaml = (value: unknown): string => asDocuments([value]);

function asDocuments(documents: readonly unknown[]): string {
  const write = (context?: IResolveContext): YamlWriter => {
    const writer = new YamlWriter(context);
    documents.forEach((document, i) => {
      if (i > 0) writer.pieces.push('\n---\n');
      writer.write(document);
    });
    return writer;
  };
  const plain = write();
  return plain.metToken ? later((context) => write(context).pieces) : toTemplate(plain.pieces);
}

const rendered = new WeakMap<ConfigPatch, string | undefined>();

/** One entry of `config_patches`. An empty patch has none, since Talos misreads it as JSON 6902. */
export function renderPatch(patch: ConfigPatch): string | undefined {
  if (!rendered.has(patch)) {
    const { content } = readPatch(patch);
    rendered.set(patch, typeof content === 'string' ? asText(content) : content && asDocuments(content));
  }
  return rendered.get(patch);
}
