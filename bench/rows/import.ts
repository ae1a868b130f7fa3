import { compare } from '../process';
import { Result } from '../result';

export async function* load(): AsyncGenerator<Result> {
  const [library, cdktf] = compare(15, ['import', 'library'], ['import']);
  yield { name: 'Import, with cdktf', unit: 's', figure: library.seconds, baseline: cdktf.seconds, goal: 1.5 };
}
