import { Annotations, TerraformStack, Testing } from 'cdktf';
import { Network, TalosCluster } from '../../src';
import { ProblemError, problemText } from '../../src/util/problem';

export const newStack = () => new TerraformStack(Testing.app(), 'test');

/** CDKTF takes a stack trace for every token, and mapping them all to sources would be most of these tests' time. */
function inNewStack(build) {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (error) => String(error);
  try {
    return build(newStack());
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
  }
}

export const LAN = { cidr: '10.0.0.0/24', gateway: '10.0.0.1' };

/** A cluster with static addresses that has no mistake and gets no warning. */
export const sound = (props = {}) => ({
  talosVersion: 'v1.13.9',
  kubernetesVersion: '1.35.2',
  network: Network.staticIp(LAN),
  vip: '10.0.0.10',
  controlPlane: { firstAddress: '10.0.0.11' },
  ...props,
});

/** The library's own error, or none. Any other error fails the test. */
export function errorOf(build) {
  try {
    inNewStack(build);
    return undefined;
  } catch (error) {
    if (error instanceof ProblemError) return error;
    throw error;
  }
}

/** One line for each problem, as the message shows it. */
export const problemsOf = (build) => errorOf(build)?.problems.map(problemText) ?? [];

export const problems = (props) => problemsOf((stack) => new TalosCluster(stack, 'lab', props));

export function warningsOf(build) {
  const spy = jest.spyOn(Annotations.prototype, 'addWarning');
  try {
    inNewStack(build);
    return spy.mock.calls.map(([line]) => line);
  } finally {
    spy.mockRestore();
  }
}

export const warnings = (props) => warningsOf((stack) => new TalosCluster(stack, 'lab', props));

/** `props` may be a function of the stack, to make tokens or images. */
export const synth = (props) =>
  inNewStack((stack) => {
    new TalosCluster(stack, 'lab', typeof props === 'function' ? props(stack) : props);
    return Testing.synth(stack);
  });

const escape = (text) => text.replace(/[^\w\s]/g, '\\$&');

/** Matches a line that starts with this path and value, and has this in its fix, and this code. */
export const line = (start, fix, code) => new RegExp(`^${escape(start)} .*; .*${escape(fix)}.* \\[${code}\\]$`);
