import { effectOfEdit } from '../../../src/talos/boot-settings';
import { etcdMinorOf } from '../../../src/talos/versions';

test.each([
  ['machine.env.http_proxy', 'reboots', 'waits for a boot'],
  ['machine.udev.rules', 'reboots', 'applies'],
  ['machine.sysctls.a', 'applies', 'applies'],
  ['machine.features.diskQuotaSupport', 'reboots', 'waits for a boot'],
  ['machine.features.kubePrism.port', 'applies', 'applies'],
  ['machine.kernel.modules.name', 'applies', 'applies'],
  ['machine.kernel.modules.parameters', 'applies', 'waits for a boot'],
  ['EnvironmentConfig.variables.A', 'applies', 'waits for a boot'],
  ['KernelModuleConfig.zfs.parameters', 'applies', 'waits for a boot'],
  ['cluster.apiServer.extraArgs.v', 'applies', 'applies'],
])('an edit of %s %s under Talos 1.13, and %s under 1.14', (path, ...effects) => {
  expect([13, 14].map((minor) => effectOfEdit(path.split('.'), minor))).toEqual(effects);
});

test("of all files, Talos 1.14 takes only containerd's at once", () => {
  const effectOn = (file) => effectOfEdit(['machine', 'files', 0, 'content'], 14, file);

  expect(effectOn('/etc/cri/conf.d/20-customization.part')).toBe('applies');
  expect(effectOn('/var/other')).toBe('waits for a boot');
});

test('a Talos that is newer than the table is taken to have a newer etcd', () => {
  expect([12, 13, 14, 15].map(etcdMinorOf)).toEqual([6, 6, 7, 8]);
});
