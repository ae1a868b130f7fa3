import { IResolveContext, Token } from 'cdktf';
import { ParsedPatch } from '../../patches';
import { LITERAL_PATCH } from '../../contract/metadata';
import { quoted, splitAtValues } from './quote';
import { toQuoted, toTemplate } from './template';
import { Expression, holdsToken, Piece, textPieces } from './tokens';
import { LateText, YamlWriter } from './yaml';

// These functions escape users' text and data for Terraform. Use a result as a whole attribute, list item or local.
// Do not pass it to `Fn.*` or escape it again, since it is already a Terraform template.

/** A token that is computed at synth. `Lazy` would do the same, but records a stack trace for each, which is slow. */
const later = (pieces: (context: IResolveContext) => Piece[]): string =>
  Token.asString({ creationStack: [], resolve: (context: IResolveContext) => toTemplate(pieces(context)) });

/** A value for a Terraform string attribute that arrives as written, with its CDKTF tokens resolved. */
export function asText(text: string): string {
  if (!holdsToken(text)) return toTemplate([text]);
  return later((context) => piecesOf(text, context));
}

const piecesOf = (text: string, context: IResolveContext): Piece[] =>
  textPieces(text, context, (value) => new YamlWriter(context).write(value).pieces);

/** The same for YAML text, in which a token that is a whole value is quoted. */
const asYamlText = (text: string): string => (holdsToken(text) ? later(quoting(text).pieces) : toTemplate([text]));

/** YAML text as a string within the data of `asYaml`. A token that is a whole value is quoted there too. */
export const nestedYaml = (text: string): unknown => (holdsToken(text) ? quoting(text) : text);

function quoting(text: string): LateText {
  const parts = splitAtValues(text);
  return new LateText((context) =>
    parts.flatMap(({ text: part, quotes }) => {
      const pieces = piecesOf(part, context);
      if (quotes === undefined) return pieces;
      const [only] = pieces;
      return quoted(
        pieces.length === 1 && only instanceof Expression ? only : new Expression(toQuoted(pieces)),
        !!quotes,
      );
    }),
  );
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

/** A patch as Talos reads it. An empty patch has none, since Talos misreads it as JSON 6902. */
export function renderPatch(patch: ParsedPatch): string | undefined {
  const { content } = patch;
  return (patch.rendered ??= typeof content === 'string' ? asYamlText(content) : content && asDocuments(content));
}

/**
 * One entry of `config_patches`, hidden from Terraform's output: a literal may be a secret, and a secret from another
 * stack is not marked as one. A first comment tells `talos-proxmox preview` that the patch holds no token.
 * `text` may be a reference to the rendered patch.
 */
export function hiddenPatch(patch: ParsedPatch, text = renderPatch(patch)): string | undefined {
  if (text === undefined) return undefined;
  patch.isLiteral ??= !Token.isUnresolved(renderPatch(patch));
  // A byte-order mark must come first, and JSON has no comments.
  const takesComment = patch.isLiteral && !patch.jsonSteps && !patch.text?.startsWith('\ufeff');
  return `\${sensitive("")}${takesComment ? LITERAL_PATCH : ''}${text}`;
}
