// The manual's pages, as code blocks, links and anchors.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Slugger from 'github-slugger';
import { ROOT } from '../../scripts/package/shell';
import { marked, Token } from 'marked';

export interface Block {
  page: string;
  /** The line of the page on which the code starts. */
  line: number;
  code: string;
}

export const readPage = (page: string) => readFileSync(join(ROOT, page), 'utf8');

/** The README and the Markdown files right in these folders. */
export const pagesIn = (...folders: string[]) => [
  ...['README.md', 'SECURITY.md'],
  ...folders.flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `${folder}/${name}`),
  ),
];

function tokensIn(text: string | Token[]): Token[] {
  const all: Token[] = [];
  marked.walkTokens(typeof text === 'string' ? marked.lexer(text) : text, (token) => void all.push(token));
  return all;
}

/** The fenced blocks of one of these languages, those in lists and quotes too. */
export function blocksIn(page: string, languages: string[], text = readPage(page)): Block[] {
  const lines = text.split('\n');
  let next = 0;
  return tokensIn(text).flatMap((token) => {
    if (token.type !== 'code' || token.codeBlockStyle === 'indented') return [];
    // Tokens have no position, but come in the order of the page.
    const opening = token.raw.trim().split('\n')[0] ?? '';
    const fence = lines.findIndex((line, i) => i >= next && line.trimEnd().endsWith(opening));
    next = fence + token.raw.trim().split('\n').length;
    return languages.includes(token.lang?.split(' ')[0] ?? '') ? [{ page, line: fence + 2, code: token.text }] : [];
  });
}

export function firstBlock(page: string, language: string): string {
  const [block] = blocksIn(page, [language]);
  if (!block) throw new Error(`${page} has no ${language} block`);
  return block.code;
}

export const linksIn = (text: string): string[] =>
  tokensIn(text).flatMap((token) => (token.type === 'link' || token.type === 'image' ? [token.href] : []));

/** The anchors that GitHub gives a page's headings. */
export function anchorsIn(text: string): string[] {
  const slugger = new Slugger();
  const plain = (token: Token): string =>
    'tokens' in token && token.tokens ? token.tokens.map(plain).join('') : 'text' in token ? token.text : '';
  return tokensIn(text).flatMap((token) => (token.type === 'heading' ? [slugger.slug(plain(token))] : []));
}
