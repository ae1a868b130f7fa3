// A VM that keeps its hardware for now, as contract/hold.ts allows.
import { logicalId } from '../../contract/addresses';
import { isHashedAttribute, LIVE_ATTRIBUTES, RESTARTING_ATTRIBUTES } from '../../contract/restarts';
import { TAGS } from '../../contract/tags';
import { ImageSpec, NodeSpec } from '../../spec/types';
import { References } from '../references';
import { Attributes, interpolate } from '../syntax';

/** A stopped VM is still started, and a CD must follow its download, or the VM could not start again. */
const NOT_HELD = ['started', 'cdrom', 'tags', 'dynamic'];

/** Makes the finished `body` ignore every edit. The tags by which a later plan judges those edits stay too. */
export function holdVm(body: Attributes, node: NodeSpec, image: ImageSpec, references: References, locals: Attributes) {
  const vm = `${references.safety.vms}["${node.name}"]`;
  const { heldTags } = references.names.node(node.name);
  const stays = `startswith(tag, "${TAGS.disks.start}") || startswith(tag, "${TAGS.taint.start}")`;
  locals[logicalId(heldTags)] = body.tags;
  body.tags = interpolate(
    `concat([for tag in ${vm}.tags : tag if ${stays}], [for tag in ${heldTags} : tag if !(${stays})])`,
  );

  const iso = interpolate(`try(${references.locals.files}["${image.key}"][${vm}.host], "none")`);
  if (!image.boot.disk) body.cdrom = { ...(body.cdrom as Attributes), file_id: iso };

  const settings = [
    ...RESTARTING_ATTRIBUTES,
    ...LIVE_ATTRIBUTES,
    ...Object.keys(body).filter(isHashedAttribute),
    'clone',
  ];
  const ignored = [...new Set(settings)].filter((setting) => !NOT_HELD.includes(setting));
  body.lifecycle = { ...(body.lifecycle as Attributes), ignore_changes: ignored };
}
