// The codes that a plan can fail with. src/terraform/safety/refusals.tf explains their classes.
import { REFUSAL_CLASSES } from '../../.gen/refusals';

export { REFUSAL_CLASSES };
export type RefusalCode = keyof typeof REFUSAL_CLASSES;
export type RefusalClass = (typeof REFUSAL_CLASSES)[RefusalCode];

/** Ends the message of each refusal that asks for another order. */
export const COMMAND_FINDS_THE_ORDER = ' Or run talos-proxmox deploy, which finds the order by itself.';
