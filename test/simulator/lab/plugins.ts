// Starts the providers once for each lab. Terraform attaches to them, so it needs no `init` and starts no process.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Plugin, serve } from '../plugin/protocol';
import { Handlers, Observer, provider } from '../plugin/provider';
import { ProviderSchema, readSchema } from '../plugin/schema';
import { helm } from '../providers/helm';
import { http } from '../providers/http';
import { proxmox } from '../providers/proxmox';
import { talos } from '../providers/talos';
import { providerPath } from '../tools';
import { Call } from '../world/events';
import { World } from '../world/world';

export const REGISTRIES = { terraform: 'registry.terraform.io', tofu: 'registry.opentofu.org' };

const STAND_INS: Record<string, (world: World) => Handlers> = { proxmox, talos, http, helm };
/** These never touch the network, so the real ones run. */
const OFFLINE = ['null', 'random'] as const;

export const PROVIDERS = [...Object.keys(STAND_INS), ...OFFLINE];

const schemas: Record<string, ProviderSchema> = {};

const observer =
  (world: World): Observer =>
  async (type, action, values, work) => {
    const target = [values.name, values.node, values.url].find((each) => typeof each === 'string');
    const call: Call = { type, action, target, start: world.clock.now, ok: false };
    world.log.calls.push(call);
    try {
      const result = await work();
      call.ok = true;
      return result;
    } finally {
      call.end = world.clock.now;
    }
  };

/** The shell stops the provider when its input closes, which also happens if this process is killed. */
async function startReal(name: (typeof OFFLINE)[number], folder: string): Promise<Plugin> {
  const env = {
    TMPDIR: folder,
    TF_LOG_SDK: 'off',
    TF_LOG_SDK_PROTO: 'off',
    TF_LOG_SDK_FRAMEWORK: 'off',
    GOMAXPROCS: '1',
  };
  const script = '"$0" -debug & exec >&-; read -r _; kill $!; wait';
  const shell = spawn('/bin/sh', ['-c', script, providerPath(name)], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  const closed = once(shell, 'exit');
  const close = () => (shell.stdin.destroy(), closed);
  for await (const line of createInterface(shell.stdout)) {
    const json = /TF_REATTACH_PROVIDERS='(.*)'/.exec(line)?.[1];
    const [address] = Object.values(JSON.parse(json ?? '{}') as Record<string, Plugin['address']>);
    if (!address) continue;
    shell.stdout.resume();
    return { address, close };
  }
  await close();
  throw new Error(`the ${name} provider did not start`);
}

export interface Plugins {
  /** The value of TF_REATTACH_PROVIDERS. */
  reattach: string;
  /** Of the real providers. */
  pids: number[];
  close(): Promise<unknown>;
}

export async function startPlugins(world: World, folder: string): Promise<Plugins> {
  const standIns = Object.entries(STAND_INS).filter(([name]) => !world.options.real?.some((real) => real === name));
  const plugins = await Promise.all([
    ...OFFLINE.map(async (name) => ({ source: `hashicorp/${name}`, ...(await startReal(name, folder)) })),
    ...standIns.map(async ([name, handlers]) => {
      const schema = (schemas[name] ??= readSchema(name));
      const connect = () => provider(schema, handlers(world), observer(world));
      return { source: schema.source, ...(await serve(join(folder, name), world.clock, connect)) };
    }),
  ]);
  const entries = Object.values(REGISTRIES).flatMap((host) =>
    plugins.map(({ source, address }) => [`${host}/${source}`, address]),
  );
  return {
    reattach: JSON.stringify(Object.fromEntries(entries)),
    pids: plugins.map(({ address }) => address.Pid).filter((pid) => pid !== process.pid),
    close: () => Promise.all(plugins.map(({ close }) => close())),
  };
}
