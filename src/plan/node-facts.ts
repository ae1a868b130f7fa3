import { NodeRole } from '../model/enums';
import { NodePlan } from './types';

export const isControlPlane = ({ role }: { role: NodeRole }): boolean => role === NodeRole.CONTROL_PLANE;

/** Whether only the node's VM can tell its address. */
export const isLeased = ({ addressing }: NodePlan): boolean => addressing === 'dhcp';

/** The address at which the library reaches the node, if the program states it. It may be a token. */
export const statedAddress = (node: NodePlan): string | undefined =>
  isLeased(node) ? undefined : (node.address ?? node.ipv6Address)?.value;
