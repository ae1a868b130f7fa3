// Inputs that Proxmox or a provider would fail on, and the ways out that the messages name.
import { generateKeyPairSync } from 'node:crypto';
import { TerraformVariable } from 'cdktf';
import { Architecture, Secrets, TalosCluster, TalosImage } from '../../src';
import { scratch } from '../unit/patches/patches.support';
import { line, problems, problemsOf, sound, synth } from './mistakes.support';
import { bundleWith } from '../support/secrets';

const { write } = scratch();
const vmOf = (props) => JSON.parse(synth(sound(props))).resource.proxmox_virtual_environment_vm['lab_node_lab-cp-1'];

test('only an x86 VM gets the default flag, and a type without AES gets what it states', () => {
  expect(vmOf({ cpuType: 'host' }).cpu.flags).toEqual(['+aes']);
  expect(vmOf({ cpuType: 'host', imageOptions: { architecture: Architecture.ARM64 } }).cpu.flags).toBeUndefined();
  expect(vmOf({ cpuType: 'x86-64-v2', cpuFlags: [] }).cpu.flags).toBeUndefined();
  expect(vmOf({ cpuType: 'x86-64-v2', cpuFlags: ['+aes'] }).cpu.flags).toEqual(['+aes']);
});

test("an installer's own tag is refused wherever it is literal, and passes beside a digest", () => {
  const refused = (path) => [expect.stringMatching(line(path, 'digest', 'conflicting-props'))];
  const image = { talosVersion: 'v1.13.9', fileId: 'local:iso/a.iso', installerImage: 'a.example/talos:latest' };
  const behindToken = (stack) => {
    const installerImage = `${new TerraformVariable(stack, 'registry', {}).stringValue}/talos:latest`;
    new TalosCluster(stack, 'lab', sound({ imageOptions: { installerImage } }));
  };

  expect(problemsOf((stack) => TalosImage.fromFile(stack, 'a', image))).toEqual(refused('installerImage:'));
  expect(problemsOf(behindToken)).toEqual(refused('imageOptions.installerImage: a token'));
  for (const tag of ['', ':latest']) {
    const installerImage = `a.example/talos${tag}@sha256:${'a'.repeat(64)}`;
    expect(problems(sound({ imageOptions: { installerImage } }))).toEqual([]);
  }
});

describe('a secrets file', () => {
  const rsa = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey;
  const ec = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
  const encoded = (key, type) => Buffer.from(key.export({ type, format: 'pem' })).toString('base64');
  const bundle = (key) => bundleWith('certs.k8s.key', key);
  const problemsWith = (content) => problems(sound({ secrets: Secrets.fromFile(write(content)) }));

  test.each(['pkcs1', 'pkcs8'])('with an RSA Kubernetes CA in %s is refused, however it was saved', (type) => {
    const text = bundle(encoded(rsa, type));
    for (const content of [text, Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')]) {
      expect(problemsWith(content)).toEqual([
        expect.stringMatching(line('secrets:', 'talosctl gen secrets', 'secrets-invalid')),
      ]);
    }
  });

  test('with an EC one passes, beside an RSA service-account key', () => {
    expect(problemsWith(bundle(encoded(ec, 'sec1')))).toEqual([]);
  });
});
