import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../../scripts/package/shell';
import { etcdMinorOf, KUBERNETES_LEAD, NEWEST_TALOS_MINOR, OLDEST_TALOS_MINOR } from '../../src/talos/versions';
import { EXAMPLES } from '../support/examples';
import { anchorsIn, blocksIn, linksIn, pagesIn, readPage } from './markdown.support';
import { typeErrorsIn } from './samples.support';

const TYPESCRIPT = ['ts', 'typescript'];

function brokenLinks(page, text = readPage(page)) {
  const anchors = { [page]: anchorsIn(text) };
  const relative = linksIn(text).filter((href) => !/^[a-z]+:/.test(href));
  return relative.flatMap((href) => {
    const [path, anchor] = href.split('#').map(decodeURIComponent);
    const target = path ? join(dirname(page), path) : page;
    if (path && !existsSync(join(ROOT, target))) return [`${page}: ${href} leads to no file`];
    if (!anchor || !target.endsWith('.md')) return [];
    anchors[target] ??= anchorsIn(readPage(target));
    return anchors[target].includes(anchor) ? [] : [`${page}: ${href} leads to no heading`];
  });
}

describe('TypeScript samples', () => {
  test('all compile', () => {
    const blocks = pagesIn('docs').flatMap((page) => blocksIn(page, TYPESCRIPT));

    expect(blocks.length).toBeGreaterThan(1);
    expect(typeErrorsIn(blocks)).toEqual([]);
  });

  test('the examples compile', () => {
    const pages = EXAMPLES.flatMap((name) =>
      readdirSync(join(ROOT, 'examples', name)).flatMap((file) =>
        file.endsWith('.ts') ? `examples/${name}/${file}` : [],
      ),
    );
    const codeOf = (page) => readPage(page).replaceAll("from './", `from '${join(ROOT, dirname(page))}/`);

    expect(typeErrorsIn(pages.map((page) => ({ page, line: 1, code: codeOf(page) })))).toEqual([]);
  });

  test('a mistake is reported at its page and line', () => {
    const page = [
      ...['```sh', 'not TypeScript', '```', ''],
      ...['```ts', "const cluster = new TalosCluster(stack, 'a');", 'Fn.upper(cluster.clusterName);', '```', ''],
      ...['- In a list:', '', '  ```ts', '  app.synth();', "  cluster.addNodeGroup('a', { cores: 2 });", '  ```'],
    ].join('\n');

    expect(typeErrorsIn(blocksIn('page.md', TYPESCRIPT, page))).toEqual([
      expect.stringMatching(/^page\.md:14: .*'cores' does not exist/),
    ]);
  });
});

describe('relative links', () => {
  test('all lead to a file and a heading', () => {
    const pages = ['CONTRIBUTING.md', ...pagesIn('docs', 'examples', 'schemas')];

    expect(pages.flatMap((page) => brokenLinks(page))).toEqual([]);
  });

  test('a broken one is reported', () => {
    const page = '# The `first` step\n\n[a](#the-first-step) [b](#second) [c](api.md#enums) [d](api.md#no) [e](no.md)';

    expect(brokenLinks('docs/page.md', page)).toEqual([
      'docs/page.md: #second leads to no heading',
      'docs/page.md: api.md#no leads to no heading',
      'docs/page.md: no.md leads to no file',
    ]);
  });
});

test('the table of versions is that of the code', () => {
  const rows = [];
  for (let talos = OLDEST_TALOS_MINOR; talos <= NEWEST_TALOS_MINOR; talos++) {
    const kubernetes = `1.${talos + KUBERNETES_LEAD.least} to 1.${talos + KUBERNETES_LEAD.most}`;
    rows.push(`| 1.${talos}  | ${kubernetes} | 3.${etcdMinorOf(talos)}  |`);
  }

  expect(readPage('docs/upgrading.md').match(/^\| 1\..*/gm)).toEqual(rows);
});
