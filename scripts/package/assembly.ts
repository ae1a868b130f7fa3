// The public API, as jsii describes it.
import type { Assembly } from '@jsii/spec';
import { packed } from './pack';
import { readJson } from './shell';

export const currentAssembly = async (): Promise<Assembly> => readJson((await packed()).folder, '.jsii');
