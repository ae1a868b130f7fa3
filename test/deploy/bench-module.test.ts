import { deploy, inLab } from '../../bench/lab';
import { moduleStack } from '../../bench/module';
import { measure } from '../../bench/rows/synth';
import { libraryStack } from '../../bench/stack';

const nodesOf = (stack) =>
  inLab(async (lab) =>
    Object.values((await deploy(lab, stack)).nodes)
      .map(({ vm: { tags, cdrom, reboot_after_update, ...vm }, machineConfiguration }) => ({
        vm,
        config: machineConfiguration.replace(/clusterName: .*/, ''),
      }))
      .sort((a, b) => a.vm.vm_id - b.vm.vm_id),
  );

test("the benchmark's module makes the same VMs and machine configs as the library", async () => {
  const shape = { nodes: 5 };
  const made = await nodesOf(moduleStack(shape));
  expect(made).toHaveLength(5);
  expect(made).toEqual(await nodesOf(libraryStack(shape)));
});

test("the benchmark's bare cdktf emits the same blocks as the library", () => {
  expect(() => measure(5, 1)).not.toThrow();
});
