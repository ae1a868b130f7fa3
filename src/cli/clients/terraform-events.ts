// The lines that `terraform plan -json` and `terraform apply -json` print.
import * as v from 'valibot';
import { REFUSAL_CLASSES } from '../../contract/refusals';
import { isMapping } from '../../util/data';
import { Finding } from '../context';
import { parseJson } from '../system/json';

export interface Diagnostic {
  readonly isError: boolean;
  readonly address: string;
  readonly text: string;
}

export interface TerraformEvent {
  readonly type: string;
  /** For a log. */
  readonly text: string;
  /** The operation that starts or ends. */
  readonly hook?: { readonly address: string; readonly action: string };
  readonly diagnostic?: Diagnostic;
  /** The whole state, if Terraform could write it nowhere. */
  readonly state?: string;
}

const Text = v.nullish(v.string(), '');

const Line = v.object({
  '@timestamp': Text,
  '@message': Text,
  type: Text,
  state: v.optional(v.unknown()),
  hook: v.optional(v.object({ resource: v.optional(v.object({ addr: Text }), {}), action: Text })),
  diagnostic: v.optional(v.object({ severity: Text, summary: Text, detail: Text, address: Text })),
});

/** A line that is no event, such as one of a crash, is only logged. */
export function eventOf(line: string, masked: (text: string) => string): TerraformEvent {
  const { success, output } = v.safeParse(Line, parseJson(line));
  if (!success) return { type: 'text', text: masked(line) };
  const { type, hook, diagnostic, state } = output;
  const { address = '', detail = '' } = diagnostic ?? {};
  return {
    type,
    state: isMapping(state) ? JSON.stringify(state) : undefined,
    text: masked(
      `${output['@timestamp']} ${output['@message']}${address && ` (${address})`}${detail && `\n${detail}`}`,
    ),
    hook: hook && { address: hook.resource.addr, action: hook.action },
    diagnostic: diagnostic && {
      isError: diagnostic.severity === 'error',
      address,
      text: masked([diagnostic.summary, detail].filter(Boolean).join(': ')),
    },
  };
}

/** The reads by which a plan asks the cluster. One that gets no answer has no condition to carry a code. */
const PROBE = /^data\.(http|talos_cluster_health)\.[\w-]+_(must|healthy_before)_/;

/** A condition's message ends with its code. One that is raised by a failed conversion stands in quotes. */
export function refusalIn({ address, text }: Diagnostic): Finding | undefined {
  const [, start = '', code = ''] = /^([^]*) \[([a-z][a-z0-9-]*)\]/.exec(text) ?? [];
  if (!code && PROBE.test(address)) {
    const cause = text.trim().split('\n')[0];
    const fix = 'Run `talos-proxmox status`, which names the node and the command that mends it.';
    return { code: 'cluster-unhealthy', message: `The cluster must be well for this change, but: ${cause}\n${fix}` };
  }
  if (!Object.hasOwn(REFUSAL_CLASSES, code)) return undefined;
  return { code, message: start.replace(/^(Resource p\w+condition failed: |[^]*? cannot convert ")/, '') };
}
