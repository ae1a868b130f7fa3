import { Lazy, Token } from 'cdktf';
import { isToken } from '../../../src/util/tokens';

test('isToken answers as CDKTF does', () => {
  const lazy = Lazy.anyValue({ produce: () => 1 });
  const [text, number, list] = [Token.asString(lazy), Token.asNumber(lazy), Token.asList(lazy)];
  const tokens = [lazy, text, `a${text}b`, number, list, Token.asNumberList(lazy), Token.asStringMap(lazy)];
  const others = [
    undefined,
    null,
    true,
    '',
    '${x}',
    0,
    -1e300,
    NaN,
    String(number),
    list[0],
    [text],
    [number],
    { text },
  ];

  for (const value of [...tokens, ...others]) expect(isToken(value)).toBe(Token.isUnresolved(value));
  expect(tokens.every(isToken)).toBe(true);
});
