// Images on Proxmox's storage. No URL is fetched.
import { Contracts } from './suite.support';
import { apply, expectNoChange } from './vm.support';

const FILE = 'proxmox_download_file';

const idOf = (t) => `local:iso/${t.name}.iso`;
const file = (t, settings = {}) => ({
  [FILE]: {
    ...{ node_name: 'pve1', datastore_id: 'local', content_type: 'iso', file_name: `${t.name}.iso` },
    ...{ url: 'https://images.invalid/talos.iso', overwrite: false, ...settings },
  },
});

export const downloads: Contracts = {
  async 'a download has the ID that a drive takes, is kept as it is, and goes with its resource'(t) {
    expect((await apply(t, file(t))).state[FILE]!.id).toBe(idOf(t));
    await expectNoChange(t);
    expect(t.site.files('pve1')).toContain(idOf(t));
    await apply(t, {});
    expect(t.site.files('pve1')).not.toContain(idOf(t));
  },

  async 'another URL replaces a download'(t) {
    await apply(t, file(t));
    expect((await apply(t, file(t, { url: 'https://images.invalid/next.iso' }))).planned).toEqual({
      [FILE]: 'replace',
    });
  },

  async 'a failed listing drops a download from the state; its file then blocks that name, and no other'(t) {
    const named = (name) =>
      file(t, { node_name: 'pve2', file_name: name, lifecycle: { ignore_changes: ['file_name'] } });
    await apply(t, named('first.iso'));
    expect((await apply(t, named('second.iso'))).planned).toEqual({});
    t.site.failFileList('pve2', true);
    expect((await t.apply(named('first.iso'))).planned).toEqual({ [FILE]: 'create' });
    t.site.failFileList('pve2', false);
    expect((await t.apply()).error).toContain('already exists');
    expect((await apply(t, named('second.iso'))).state[FILE]!.id).toBe('local:iso/second.iso');
  },
};
