import { ref, TerraformElement, TerraformProvider, Token } from 'cdktf';
import { Construct } from 'constructs';
import { TalosTemplateOptions } from '../../model/image';
import { ImageContent } from '../../spec/image';
import { BootSpec } from '../../spec/types';
import { templateNames } from '../../contract/addresses';
import { Blocks } from '../blocks';
import { TIMESTAMP } from '../graph/context';
import { downloadOf, schematicBlock } from '../graph/images';
import { Attributes, conditionOf, destroyCheck, interpolate, isNew } from '../syntax';
import { requireProviders } from './providers';

interface TemplateProps extends Required<Pick<TalosTemplateOptions, 'vmId' | 'host' | 'datastore'>> {
  readonly id: string;
  readonly image: ImageContent;
  readonly provider?: TerraformProvider;
}

/** Adds the record `build`, whose conditions keep the provider from editing or deleting another VM. */
function guardId(blocks: Blocks, { id, vmId }: TemplateProps, tag: string, build: Attributes): void {
  const names = templateNames(id);
  const vms = `${blocks.add(names.vms, {})}.vms`;
  const forget = `So first run: terraform state rm ${names.vm} ${names.record}.`;
  const isFree = `alltrue([for vm in ${vms} : contains(vm.tags, "${tag}") if vm.vm_id == ${vmId}])`;
  const isFirst = isNew(`${names.record}.input`);
  // A plan cannot read the old ID, and so not who has it now.
  const idChanges = isNew(`${blocks.add(names.idRecord, { ...TIMESTAMP, triggers_replace: vmId })}.input`);
  const ownsOldId = `(${isFirst} || !${idChanges} || contains(flatten(${vms}[*].tags), "${tag}"))`;
  const precondition = [
    {
      condition: isFree,
      message:
        `VM ID ${vmId} belongs to another VM or template. If the state holds the template ${id}, an edit` +
        ` would delete that one. ${forget} Then give ${id} another vmId.` +
        ' If a lost state made that template, delete it in Proxmox; see docs/recovery.md.',
    },
    {
      condition: ownsOldId,
      message: `The template ${id} is gone, and this deploy would delete any VM that has its old ID now. ${forget}`,
    },
  ].map((each) => conditionOf({ code: 'vm-id-taken', ...each }));
  blocks.add(names.build, { ...build, lifecycle: { precondition } });
  blocks.local(
    names.destroyCheck,
    destroyCheck(names.build, {
      code: 'vm-id-taken',
      condition: `(${isFree} && ${ownsOldId}) || ${isFirst}`,
      message: `Another VM may have the ID of ${id}, and would be deleted. Plan a deploy, and do what it says`,
    }),
  );
}

/** The factory's disk image, imported into a Proxmox template. */
export class TemplateElement extends TerraformElement {
  /** A reference, so that each clone waits for the template. */
  public readonly vmId: number;
  private readonly blocks: Blocks;

  public constructor(
    scope: Construct,
    public readonly props: TemplateProps,
  ) {
    super(scope, 'graph');
    const { id, image, vmId, host, datastore } = props;
    requireProviders(this.cdktfStack);
    const names = templateNames(id);
    const boot = image.boot as Extract<BootSpec, { kind: 'factory' }>;
    const blocks = (this.blocks = new Blocks({ proxmox: props.provider?.fqn }));
    const name = `talos-${image.talosVersion}-${boot.schematicId.slice(0, 8)}`;

    const provider = blocks.alias('talos', names.factory, { image_factory_url: boot.factoryUrl });
    blocks.add(names.schematic, { provider, ...schematicBlock(boot) });
    const unique = interpolate(`substr(sha256("${vmId} ${interpolate('plantimestamp()')}"), 0, 8)`);
    blocks.add(names.download, downloadOf(boot, host, `${name}-${unique}`, names.schematic));

    // The provider takes over a VM whose ID it is given, and later deletes it. So the template carries a tag that
    // only this state knows.
    blocks.add(names.record, TIMESTAMP);
    const tag = `template-${interpolate(`formatdate("YYYYMMDDhhmmss", ${names.record}.input)`)}`;
    guardId(blocks, props, tag, { triggers_replace: [boot.url, host, datastore] });
    blocks.add(names.vm, {
      name: name.replaceAll('.', '-'),
      vm_id: vmId,
      node_name: host,
      tags: [tag],
      template: true,
      started: false,
      on_boot: false,
      machine: 'q35',
      scsi_hardware: 'virtio-scsi-single',
      // A clone's disk can only grow, so this is the least that a node may have.
      disk: [
        { interface: 'scsi0', datastore_id: datastore, size: 10, import_from: interpolate(`${names.download}.id`) },
      ],
      lifecycle: { ignore_changes: ['disk[0].import_from'], replace_triggered_by: [`${names.build}.id`] },
    });
    this.vmId = Token.asNumber(ref(`${names.vm}.vm_id`, this.cdktfStack));
  }

  public override toTerraform(): Attributes {
    return this.blocks.toJson();
  }
}
