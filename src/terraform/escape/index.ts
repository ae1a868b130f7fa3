import { IResolveContext, Token } from 'cdktf';
import { ParsedPatch } from '../../patches';
import { toTemplate } from './template';
import { holdsToken, Piece, textPieces } from './tokens';
import { YamlWriter } from './yaml';

// These functions escape users' text and data for Terraform. Use a result as a whole attribute, list item or local.
// Do not pass it to `Fn.*` or escape it again, since it is already a Terraform template.

/** A token that is computed at synth. `Lazy` would do the same, but records a stack trace for each, which is slow. */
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

/** One entry of `config_patches`. An empty patch has none, since Talos misreads it as JSON 6902. */
export function renderPatch(patch: ParsedPatch): string | undefined {
  const { content } = patch;
  return (patch.rendered ??= typeof content === 'string' ? asText(content) : content && asDocuments(content));
}
