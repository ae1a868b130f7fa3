import { Architecture, ImageFormat, MachineConfig, NodeRole, TalosImage } from '../../src';
import { downloadsOf, machineOf, newStack, synth, upstreamOf, vmOf } from '../support/synth';

// Published schematic IDs.
const WITH_AGENT = 'ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515';
const PLAIN = '376567988ad370138ad8b2698212367b8edcb69b5fd68c80be1f2ec7d603b4ba';
const INSTALLER = `factory.talos.dev/nocloud-installer/${WITH_AGENT}:v1.13.9`;
const EXISTING = { talosVersion: 'v1.13.9', installerImage: INSTALLER };
const HOSTS = ['a', 'b', 'c'];

const urlsOf = (json) => [...new Set(downloadsOf(json).map(({ url }) => url))];
const schematicsOf = (json) =>
  Object.values<{ schematic: string }>(json.resource.talos_image_factory_schematic ?? {}).map((each) => each.schematic);

describe('a factory image', () => {
  test('always has the guest agent, and the VM the device for it', () => {
    const json = synth({ extensions: [] });
    expect(urlsOf(json)).toEqual([`https://factory.talos.dev/image/${WITH_AGENT}/v1.13.9/nocloud-amd64.iso`]);
    expect(machineOf(json, 'lab-cp-1').image).toBe(INSTALLER);
    expect(vmOf(json, 'lab-cp-1').agent.enabled).toBe(true);
  });

  test.each([
    [{}, 'nocloud-amd64.iso', 'nocloud-installer'],
    [{ secureBoot: true }, 'nocloud-amd64-secureboot.iso', 'nocloud-installer-secureboot'],
    [{ format: ImageFormat.DISK, kernelArgs: ['quiet'] }, 'nocloud-amd64.qcow2', 'nocloud-installer'],
    [{ format: ImageFormat.DISK, secureBoot: true }, 'nocloud-amd64-secureboot.qcow2', 'nocloud-installer-secureboot'],
    [{ architecture: Architecture.ARM64 }, 'nocloud-arm64.iso', 'nocloud-installer'],
    [{ factoryUrl: 'https://factory.example.com:8443/' }, 'nocloud-amd64.iso', 'nocloud-installer'],
  ])('with %j boots and installs one build', (imageOptions, file, installer) => {
    const json = synth({
      imageOptions,
      talosVersion: '1.12.6',
      kubernetesVersion: '1.35.2',
      cpuType: 'host',
      cpuFlags: [],
    });
    const [, factory, id, rest] = /^https:\/\/(.+)\/image\/([0-9a-f]{64})\/(.+)$/.exec(urlsOf(json).join());
    expect(rest).toBe(`v1.12.6/${file}`);
    expect(machineOf(json, 'lab-cp-1').image).toBe(`${factory}/${installer}/${id}:v1.12.6`);
    expect(json.resource.terraform_data['lab_node_lab-cp-1_born'].input.installer).toBe(
      machineOf(json, 'lab-cp-1').image,
    );
  });

  test('does not depend on the order or the prefix of its extensions', () => {
    const installer = (extensions) =>
      new TalosImage(newStack(), 'base', { talosVersion: 'v1.13.9', extensions }).installerImage;
    expect(installer(['zfs', 'iscsi-tools'])).toBe(installer(['siderolabs/iscsi-tools', 'qemu-guest-agent', 'zfs']));
    expect(installer(['zfs'])).not.toBe(installer([]));
  });

  test('is made once for each layer that changes it, with the extensions of the layers before', () => {
    const json = synth({
      extensions: ['iscsi-tools'],
      workers: { apps: {}, storage: { count: 2, extensions: ['zfs'], overrides: { 2: { talosVersion: 'v1.13.8' } } } },
    });
    const [cp, apps, first, second] = ['cp-1', 'apps-1', 'storage-1', 'storage-2'].map(
      (name) => machineOf(json, `lab-${name}`).image,
    );
    expect(apps).toBe(cp);
    expect(first).not.toBe(cp);
    expect(second).toBe(first.replace('v1.13.9', 'v1.13.8'));
    expect(
      schematicsOf(json)
        .map((text) => text.match(/iscsi-tools|zfs/g).join())
        .sort(),
    ).toEqual(['iscsi-tools', 'iscsi-tools,zfs', 'iscsi-tools,zfs']);
  });

  test('for bare metal has no guest agent, which would hold up the boot', () => {
    const json = synth({}, (cluster, stack) => new MachineConfig(stack, 'box', { cluster, role: NodeRole.WORKER }));
    expect(json.data.talos_machine_configuration.lab_config_box.config_patches[0]).toContain(
      `"factory.talos.dev/metal-installer/${PLAIN}:v1.13.9"`,
    );
  });

  test.each([
    ['registry.example.com:5000/talos/installer', 'registry.example.com:5000/talos/installer:v1.13.9'],
    ['registry.example.com/installer:v1.13.9', 'registry.example.com/installer:v1.13.9'],
  ])('takes the installer %s', (installerImage, wanted) => {
    expect(machineOf(synth({ imageOptions: { installerImage } }), 'lab-cp-1').image).toBe(wanted);
  });
});

describe('downloads', () => {
  test('go to each host that may get a node, after the factory has the schematic', () => {
    const json = synth({ hosts: HOSTS, workers: { gpu: { hosts: ['c'], extensions: ['amdgpu'] } } });
    expect(
      downloadsOf(json)
        .map(({ node_name }) => node_name)
        .sort(),
    ).toEqual(['a', 'b', 'c', 'c']);
    expect(upstreamOf(json, 'proxmox_download_file.lab_image_on_b')).toContain(
      'talos_image_factory_schematic.lab_image',
    );
  });

  test('go once to shared storage', () => {
    const json = synth({ hosts: HOSTS, imageOptions: { datastore: 'nas', downloadHost: 'b' } });
    expect(downloadsOf(json)).toMatchObject([{ node_name: 'b', datastore_id: 'nas' }]);
  });

  test("are not fetched again in each apply, and never take over someone else's file", () => {
    const [download] = downloadsOf(synth());
    expect(download.overwrite).toBe(false);
    expect(download).not.toHaveProperty('overwrite_unmanaged');
  });

  test('have the cluster, the version and the schematic in their name', () => {
    expect(downloadsOf(synth({ clusterName: 'home' }))[0].file_name).toMatch(/^home-v1\.13\.9-ce4c9805-.*\.iso$/);
  });

  test('of a disk are uncompressed import content, which needs no SSH', () => {
    const json = synth({ imageOptions: { format: ImageFormat.DISK }, dataDisks: { data: { slot: 1, sizeGiB: 9 } } });
    expect(downloadsOf(json)).toMatchObject([{ content_type: 'import', file_name: expect.stringMatching(/\.qcow2$/) }]);
    expect(downloadsOf(json)[0]).not.toHaveProperty('decompression_algorithm');
    expect(vmOf(json, 'lab-cp-1').disk.map((disk) => 'import_from' in disk)).toEqual([true, false]);
    expect(vmOf(json, 'lab-cp-1').cdrom.file_id).toBe('none');
  });
});

describe('an image that is already in Proxmox', () => {
  test.each([
    ['nas:iso/talos.iso', false],
    ['nas:import/talos.qcow2', true],
  ])('%s needs neither the factory nor a download', (fileId, imported) => {
    const json = synth((stack) => ({ image: TalosImage.fromFile(stack, 'own', { ...EXISTING, fileId }) }));
    expect([...downloadsOf(json), ...schematicsOf(json)]).toEqual([]);
    expect('import_from' in vmOf(json, 'lab-cp-1').disk[0]).toBe(imported);
    expect(machineOf(json, 'lab-cp-1').image).toBe(INSTALLER);
  });

  test('a template is cloned in full, onto the storage of the node', () => {
    const image = (stack) => TalosImage.fromTemplate(stack, 'own', { ...EXISTING, vmId: 9000, host: 'a' });
    const json = synth((stack) => ({ image: image(stack), datastore: 'ceph' }));
    expect(vmOf(json, 'lab-cp-1').clone).toEqual({ vm_id: 9000, node_name: 'a', datastore_id: 'ceph', full: true });
  });
});

describe('an explicit image is final', () => {
  const withImage = (more) => (stack) =>
    more(new TalosImage(stack, 'base', { talosVersion: 'v1.13.8', extensions: ['zfs'] }));

  test.each([
    [{ talosVersion: 'v1.13.9' }, /talosVersion: .*disagrees with the image "base", which has v1\.13\.8/],
    [{ imageOptions: { secureBoot: true } }, /imageOptions\.secureBoot: .*\[image-disagrees\]/],
    [{ workers: { apps: { extensions: ['amdgpu'] } } }, /workers\.apps\.extensions: .*\[image-lacks-extension\]/],
    [{ controlPlane: { overrides: { 2: { talosVersion: 'v1.13.9' } } } }, /overrides\.2\.talosVersion: /],
    [{ addons: [{ id: 'own', stage: 'workload', extensions: ['amdgpu'], bind: () => ({}) }] }, /lacks-extension/],
  ])('%j beside or after it is refused', (props, message) => {
    expect(() => synth(withImage((image) => ({ image, ...props })))).toThrow(message);
  });

  test('what agrees with it passes', () => {
    const json = synth(withImage((image) => ({ image, talosVersion: '1.13.8', extensions: ['zfs'] })));
    expect(machineOf(json, 'lab-cp-1').image).toMatch(/:v1\.13\.8$/);
  });

  test('it overrules the layers before it', () => {
    const json = synth(withImage((image) => ({ talosVersion: 'v1.13.9', workers: { apps: { image } } })));
    expect(machineOf(json, 'lab-cp-1').image).toBe(INSTALLER);
    expect(machineOf(json, 'lab-apps-1').image).toMatch(/:v1\.13\.8$/);
  });
});
