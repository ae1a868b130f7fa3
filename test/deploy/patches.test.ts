import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TerraformVariable } from 'cdktf';
import { load, loadAll } from 'js-yaml';
import { ConfigPatch } from '../../src';
import { openLab } from '../simulator';
import { synth } from '../support/synth';

const SCRIPT = join(__dirname, '../fixtures/patches/shell-in-manifest.yaml');

test('a patch with shell and template syntax reaches the node byte for byte, and a secret stays out of the plan', async () => {
  const password = 'hunter2: "${x}"';
  const lab = await openLab({ env: { TF_VAR_password: password } });
  try {
    const deployment = await lab.deploy(
      synth((stack) => {
        const { stringValue } = new TerraformVariable(stack, 'password', { type: 'string', sensitive: true });
        const login = {
          apiVersion: 'v1alpha1',
          kind: 'RegistryAuthConfig',
          name: 'r.example.com',
          username: 'me',
          password: stringValue,
        };
        return { controlPlane: { count: 1 }, patches: [ConfigPatch.fromFile(SCRIPT), ConfigPatch.fromObject(login)] };
      }),
    );
    expect(deployment).toMatchObject({ error: undefined, secondPlanEmpty: true });
    expect(deployment.output).not.toContain('hunter2');

    const text = readFileSync(SCRIPT, 'utf8');
    const { resources } = lab.snapshot().state;
    const [{ attributes }] = resources.find(({ type }) => type === 'talos_machine_configuration').instances;
    expect(attributes.config_patches).toContain(`# literal\n${text}`);

    const [main, ...others] = loadAll(lab.nodes['lab-cp-1'].machineConfiguration);
    expect(main.cluster.inlineManifests).toEqual(load(text).cluster.inlineManifests);
    expect(others).toContainEqual(expect.objectContaining({ kind: 'RegistryAuthConfig', password }));
  } finally {
    await lab.close();
  }
});
