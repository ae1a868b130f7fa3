// The command line, and the addresses that follow from it.
import { isIPv4 } from 'node:net';
import { Command, InvalidArgumentError, Option, OutputConfiguration } from 'commander';
import { CommandError } from '../../src/cli/context';
import { DEFAULTS } from '../../src/model/defaults';
import { addressPlus, placeIn, rangeOf } from '../../src/util/ip';

export interface Options {
  readonly host?: string;
  readonly cidr?: string;
  readonly gateway?: string;
  readonly firstAddress?: string;
  readonly datastore: string;
  readonly imageDatastore: string;
  readonly bridge: string;
  readonly vlan?: number;
  readonly secureBoot?: boolean;
  readonly dhcp?: boolean;
  readonly steps?: string[];
  readonly report?: string;
  readonly keep?: boolean;
  readonly yes?: boolean;
  readonly simulate?: boolean;
  readonly cleanup?: string | true;
}

/** Where the cluster is made. */
export interface Site extends Options {
  readonly host: string;
  readonly cidr: string;
  readonly gateway: string;
  /** The VIP, three control planes and two workers. */
  readonly addresses: string[];
}

const ADDRESSES = 6;
const TARGET = { host: '--host', cidr: '--cidr', gateway: '--gateway', firstAddress: '--first-address' };
/** These exist only in the simulator, which opens no connection to them. */
const SIMULATED = { host: 'pve1', cidr: '192.0.2.0/24', gateway: '192.0.2.1', firstAddress: '192.0.2.10' };

export const TAG = /^live-[0-9a-f]{8}$/;

const matching = (test: (text: string) => boolean, wanted: string) => (text: string) => {
  if (test(text)) return text;
  throw new InvalidArgumentError(`Write ${wanted}.`);
};

const address = matching(isIPv4, 'an IPv4 address');
const cidr = matching(
  (text) => isIPv4(/^(.*)\/([12]?\d|3[0-2])$/.exec(text)?.[1] ?? ''),
  'an IPv4 network, such as 192.168.1.0/24',
);
const vlan = matching((text) => /^\d{1,4}$/.test(text), 'a VLAN ID');
const tag = matching((text) => TAG.test(text), 'the tag that the run printed, such as live-1a2b3c4d');

export function parseOptions(args: string[], output: OutputConfiguration): Options {
  const target = Object.keys(TARGET);
  return new Command('npm run test:live --')
    .description("Run a cluster's life on a spare Proxmox host, and write a report that is safe to post.")
    .option('--host <name>', 'the Proxmox host, by its name in Proxmox')
    .option('--cidr <network>', "the nodes' IPv4 network", cidr)
    .option('--gateway <address>', "that network's gateway", address)
    .option('--first-address <address>', `the first of ${ADDRESSES} free addresses in a row`, address)
    .option('--datastore <name>', 'the storage for disks', DEFAULTS.datastore)
    .option('--image-datastore <name>', 'the storage for ISOs', DEFAULTS.imageDatastore)
    .option('--bridge <name>', "the nodes' bridge", DEFAULTS.bridge)
    .option('--vlan <id>', "the nodes' VLAN", (text) => Number(vlan(text)))
    .option('--secure-boot', 'use Secure Boot, and seal the disks in a TPM')
    .option('--dhcp', 'let the added worker get its address from DHCP')
    .option('--steps <names>', 'only these steps between create and destroy, with commas', (text) => text.split(','))
    .option('--report <file>', 'also write the report there')
    .option('--keep', 'destroy nothing at the end, nor after a failure')
    .option('-y, --yes', 'do not ask')
    .addOption(new Option('--simulate', 'run on the simulator').conflicts([...target, 'keep', 'cleanup']))
    .addOption(
      new Option('--cleanup [tag]', 'only delete what a run has left; without a tag, each run from this folder')
        .argParser(tag)
        .conflicts(['keep', 'steps', 'report']),
    )
    .addHelpText('after', '\nIt logs in with PROXMOX_VE_ENDPOINT and PROXMOX_VE_API_TOKEN. See docs/testing.md.')
    .showHelpAfterError('(add --help for usage)')
    .configureOutput(output)
    .exitOverride()
    .parse(args, { from: 'user' })
    .opts<Options>();
}

export function siteOf(given: Options): Site {
  const options = given.simulate ? { ...given, ...SIMULATED } : given;
  const { host, cidr, gateway, firstAddress } = options;
  if (!host || !cidr || !gateway || !firstAddress) {
    const missing = Object.entries(TARGET).flatMap(([key, flag]) => (options[key as keyof Options] ? [] : flag));
    throw new CommandError(`there is no default target; pass ${missing.join(', ')}, or --simulate alone`);
  }
  const isInside = (each: string) => each !== '' && placeIn(rangeOf(cidr), each) === 'host';
  if (!isInside(gateway)) throw new CommandError(`--gateway ${gateway} is no host of --cidr ${cidr}; correct either`);
  const addresses = Array.from({ length: ADDRESSES }, (_, i) => addressPlus(firstAddress, i) ?? '');
  const needs = `the run needs ${ADDRESSES} addresses from --first-address ${firstAddress} on`;
  if (!addresses.every(isInside)) throw new CommandError(`${needs}, all of them hosts of ${cidr}; choose another`);
  if (addresses.includes(gateway)) throw new CommandError(`${needs}, and ${gateway} is the gateway; choose another`);
  return { ...options, host, cidr, gateway, addresses };
}
