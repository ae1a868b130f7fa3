import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { adopt, AdoptOptions } from './commands/adopt';
import { adoptCluster, AdoptClusterOptions } from './commands/adopt-cluster';
import { CredentialsOptions, writeCredentials } from './commands/credentials';
import { deploy, DeployOptions, destroy } from './commands/deploy';
import { doctor, DoctorOptions } from './commands/doctor';
import { init, InitOptions } from './commands/init';
import { maintenance, MaintenanceOptions } from './commands/maintenance';
import { nodes, NodesOptions } from './commands/nodes';
import { PowerOptions, shutdown, start } from './commands/power';
import { FAIL_ON, preview, PreviewOptions } from './commands/preview';
import { reboot, RebootOptions } from './commands/reboot';
import { restore, RestoreOptions } from './commands/restore';
import { retire, RetireOptions } from './commands/retire';
import { ExportOptions, exportSecrets } from './commands/secrets';
import { takeSnapshot } from './commands/snapshot';
import { status, StatusOptions } from './commands/status';
import { CommandContext, CommandError, Context, EXIT, Interrupted, Refused } from './context';
import { inRun } from './system/run';
import { StackOptions } from './system/stack';

const FOOTER = `
preview, deploy, adopt and etcd restore run your app. The others read the stack as it was last
synthesized, and run the app only if there is none.

Environment:
  TERRAFORM_BINARY_NAME  the program to run (default: terraform if it is installed, else tofu)
  PROXMOX_VE_*           the Proxmox provider's settings
  NO_COLOR               turns colour off

Exit codes:
  0  done
  1  the plan was refused or declined, --fail-on tripped, or doctor or status found a problem
  2  the command could not do its job`;

/** Runs the command, and returns its exit code. */
export const run = (args: string[], given: CommandContext): Promise<number> =>
  inRun(given, (context) => dispatch(args, context).catch((error: unknown) => report(context, error)));

function report(context: Context, error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.failed;
  if (error instanceof Refused) {
    const findings = error.findings.map(({ code, message }) => `refused: ${message} [${code}]`);
    for (const text of new Set([...findings, error.outcome])) if (text) context.err(`\n${text}\n`);
    return EXIT.findings;
  }
  // A failed system call explains itself. Anything else is a bug here, and needs its trace.
  const { message, stack, syscall } = error as NodeJS.ErrnoException;
  const isExpected = error instanceof CommandError || error instanceof Interrupted || syscall;
  context.err(`error: ${isExpected ? message : stack}\n`);
  return EXIT.failed;
}

async function dispatch(args: string[], context: Context): Promise<number> {
  let code: number = EXIT.ok;
  const finish = async (exit: Promise<number>) => void (code = await exit);
  const program = new Command('talos-proxmox')
    .description('Deploy a Talos cluster on Proxmox, and see first what that will do.')
    .version(version)
    .addHelpText('after', FOOTER)
    .showHelpAfterError('(add --help for usage)')
    .configureOutput({ writeOut: context.out, writeErr: context.err })
    .exitOverride();
  const ofStack = (name: string, description: string, parent = program) =>
    parent
      .command(name)
      .description(description)
      .option('-o, --output <dir>', 'the folder that cdktf synthesized into (default: cdktf.out)')
      .option('-s, --stack <name>', 'the stack, if several have a cluster');
  const ofCluster = (name: string, description: string, parent = program) =>
    ofStack(name, description, parent).option('-c, --cluster <id>', 'only this cluster');
  const command = (name: string, description: string) => ofCluster(name, description).option('--json', 'print JSON');

  program
    .command('init')
    .description('write a first app, its cdktf.json and its .gitignore')
    .option('--name <name>', "the cluster's name", 'home')
    .option('--vip <address>', 'a free address for the Kubernetes API; with it the app has three control planes')
    .action((options: InitOptions) => finish(init(context, options)));
  ofStack('deploy', 'check, preview, ask, and apply with progress')
    .option('-y, --yes', 'do not ask')
    .addOption(new Option('--fail-on <what...>', 'apply nothing if the plan does this').choices(FAIL_ON))
    .option('--skip-synth', 'deploy the stack as it was last synthesized')
    .option('--skip-doctor', 'do not check Proxmox first')
    .option('--ignore-budgets', 'delete the pods that a disruption budget still holds after five minutes')
    .argument('[plan-options...]', 'after --: options for `terraform plan`, such as -var or -parallelism=1')
    .action((planArgs: string[], options: DeployOptions) => finish(deploy(context, options, planArgs)));
  ofStack('destroy', 'delete everything in the stack; shows what that is, and asks')
    .option('-y, --yes', 'do not ask')
    .option('--skip-synth', 'use the stack as it was last synthesized')
    .argument('[plan-options...]', 'after --: options for `terraform plan`, such as -var')
    .action((planArgs: string[], options: DeployOptions) => finish(destroy(context, options, planArgs)));
  command('preview', 'show what a deploy would do to each node')
    .option('--skip-synth', 'plan the stack as it was last synthesized')
    .option('--plan <file>', 'read a saved plan, or the JSON of `terraform show -json`, instead of planning')
    .addOption(new Option('--fail-on <what...>', 'exit with 1 if the plan does this').choices(FAIL_ON))
    .addOption(new Option('--markdown', 'print Markdown, for a pull request').conflicts('json'))
    .argument('[plan-options...]', 'after --: options for `terraform plan`, such as -destroy or -var')
    .action((planArgs: string[], options: PreviewOptions) => finish(preview(context, options, planArgs)));
  command('status', 'say whether the cluster is well, and what mends it').action((options: StatusOptions) =>
    finish(status(context, options)),
  );
  const asking = (name: string, description: string, parent = program) =>
    ofCluster(name, description, parent).option('-y, --yes', 'do not ask');
  const pastBudgets = new Option('--ignore-budgets', 'delete the pods that a disruption budget still holds');
  asking('reboot', 'drain and restart nodes in turn, and reset those that hang')
    .option('--all', 'every node')
    .addOption(pastBudgets)
    .argument('[nodes...]')
    .action((names: string[], options: RebootOptions) => finish(reboot(context, options, names)));
  const ofHost = program.command('maintenance').description('empty a Proxmox host, and refill it');
  asking('start', "migrate the host's VMs, and drain and stop those that cannot move", ofHost)
    .option('--no-migrate', 'stop them all')
    .addOption(pastBudgets)
    .argument('<host>')
    .action((host: string, options: MaintenanceOptions) => finish(maintenance(context, options, 'start', host)));
  asking('end', "bring the host's VMs back, and spread the control planes", ofHost)
    .option('--no-migrate', 'leave those that migrated where they are')
    .argument('<host>')
    .action((host: string, options: MaintenanceOptions) => finish(maintenance(context, options, 'end', host)));
  asking('shutdown', 'turn the cluster off').action((options: PowerOptions) => finish(shutdown(context, options)));
  asking('start', 'turn the cluster on').action((options: PowerOptions) => finish(start(context, options)));
  command('nodes', 'list the nodes, and the totals for each host')
    .option('--no-state', 'show the code alone, without running Terraform')
    .action((options: NodesOptions) => finish(nodes(context, options)));
  command('credentials', 'write kubeconfig and talosconfig')
    .option('-d, --dir <dir>', 'where to write them', '.')
    .option('-f, --force', 'overwrite files that differ')
    .action((options: CredentialsOptions) => finish(writeCredentials(context, options)));
  command('doctor', 'check that Proxmox is ready for a deploy; changes nothing').action((options: DoctorOptions) =>
    finish(doctor(context, options)),
  );
  const secrets = program.command('secrets').description("back up the cluster's secrets");
  ofCluster('export', 'write the secrets from the state, as `talosctl gen secrets` does', secrets)
    .option('--file <file>', 'where to write them; nothing is overwritten', 'secrets.yaml')
    .addOption(new Option('--stdout', 'print them instead').conflicts('file'))
    .action((options: ExportOptions) => finish(exportSecrets(context, options)));
  const etcd = program.command('etcd').description('back up and restore etcd; needs talosctl');
  ofCluster('snapshot', 'save a verified snapshot from a healthy member', etcd)
    .argument('[file]', 'or a folder, which gets <cluster>-<time>.snapshot (default: ./)')
    .action((file: string | undefined, options: StackOptions) => finish(takeSnapshot(context, options, file)));
  ofCluster('restore', 'remake the control planes, and start etcd from a snapshot', etcd)
    .option('-y, --yes', 'do not ask')
    .option('--skip-synth', 'use the stack as it was last synthesized')
    .option('--skip-hash-check', "the file is a copy of etcd's own database, which has no checksum")
    .argument('<file>', 'the snapshot')
    .argument('[plan-options...]', 'after --: options for `terraform plan`, such as -var')
    .action((file: string, planArgs: string[], options: RestoreOptions) =>
      finish(restore(context, options, file, planArgs)),
    );
  ofCluster('adopt', 'take a running cluster over; needs talosctl')
    .addOption(
      new Option('--talosconfig <file>', 'it was made elsewhere: write a program that joins it').conflicts('lostState'),
    )
    .option('--nodes <address>', 'with --talosconfig: one of its control planes')
    .option('--first-address <address>', 'with --talosconfig: the first static address for new nodes, or IPV4,IPV6')
    .option('--lost-state', 'it was made by this program: start a new state, and print the props to add')
    .option('--secrets <file>', "the cluster's secrets (default: the program's file, else secrets.yaml)")
    .option('--accept-changes', 'go on although the program would change a machine config')
    .option('--skip-synth', 'use the stack as it was last synthesized')
    .argument('[plan-options...]', 'after --: options for `terraform plan`, such as -var')
    .action((planArgs: string[], options: AdoptOptions & Partial<AdoptClusterOptions>) => {
      const { talosconfig } = options;
      return finish(
        talosconfig ? adoptCluster(context, { ...options, talosconfig }) : adopt(context, options, planArgs),
      );
    });
  ofCluster('retire', 'take a node of adopt.oldNodes out of the cluster, and stop its VM; needs talosctl')
    .option('-y, --yes', 'do not ask')
    .option('--ignore-budgets', 'in the end, delete pods that a disruption budget holds')
    .argument('<name>', "the node's hostname")
    .action((name: string, options: RetireOptions) => finish(retire(context, options, name)));

  await program.parseAsync(args, { from: 'user' });
  return code;
}
