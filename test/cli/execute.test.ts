import { execute } from '../../src/cli/system/execute';

const listeners = () => ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => process.listenerCount(signal));

test('a program that Node refuses to start leaves no signal listener behind', async () => {
  const before = listeners();

  const start = async () => execute(process.execPath, ['\0'], { env: {}, install: '' });

  await expect(start()).rejects.toMatchObject({ code: 'ERR_INVALID_ARG_VALUE' });
  expect(listeners()).toEqual(before);
});
