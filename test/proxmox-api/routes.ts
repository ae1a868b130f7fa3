// The calls that `doctor` and the Proxmox provider make. Privileges filter the lists and guard the reads of a VM's
// options and of a storage's content. No write checks them.
import { guestLinks, requireAgent } from './agent';
import { badParameter, Datacenter, Guest, refuse } from './datacenter';
import * as list from './listings';
import { Properties } from './properties';
import { contentOf, deleteFile, describeVolume, download, FILE_BYTES, storeOf } from './storage';
import { reportedConfig } from './vm-config';
import * as vms from './vms';

interface Call {
  dc: Datacenter;
  identity: string;
  may: list.May;
  /** The query and the form. */
  given: Properties;
  /** The `:host`, `:id` and `:rest` of the path. */
  host: string;
  id: string;
  rest: string;
}

type Handler = (call: Call) => unknown;
type VmAction = (dc: Datacenter, vm: Guest, given: Properties) => unknown;

function onVm(action: VmAction): Handler {
  return ({ dc, host, id, given }) => action(dc, dc.vm(host, id), given);
}

const vmTask = (type: string, action: VmAction) =>
  onVm((dc, vm, given) => dc.task(vm.node, type, () => action(dc, vm, given), vm.vmid));

/** For a VM that HA manages, the task only queues the work. */
const haTask = (type: string, action: VmAction) =>
  vmTask(type, (dc, vm, given) => {
    const current = () => dc.guests.filter(({ vmid }) => vmid === vm.vmid);
    if (vm.hastate) dc.haQueue.push(() => current().forEach((each) => action(dc, each, given)));
    else action(dc, vm, given);
  });

function migrate(call: Call): unknown {
  const { dc, host, id, given } = call;
  const vm = dc.vm(host, id);
  if (given.target === host) badParameter('target', 'target is local node.');
  vms.requireUnlocked(vm);
  if (!vm.stopped && given.online !== '1') refuse("can't migrate running VM without --online");
  return haTask('qmigrate', vms.migrate)(call);
}

function demand(may: list.May, path: string, ...any: string[]): void {
  if (!may(path, ...any)) refuse(`Permission check failed (${path}, ${any.join('|')})`, 403);
}

function nextId({ dc, given: { vmid } }: Call): string {
  let id = Number(vmid ?? 100);
  while (dc.guests.some((guest) => guest.vmid === id))
    id = vmid ? badParameter('vmid', `VM ${id} already exists`) : id + 1;
  return String(id);
}

/** Asked for no path, Proxmox reports these and each that has a role. */
const TOP_PATHS = ['/', '/access', '/access/groups', '/nodes', '/pool', '/sdn', '/storage', '/vms'];
const VM = '/nodes/:host/qemu/:id';
const STORE = '/nodes/:host/storage/:id';

const HANDLERS: Record<string, Handler> = {
  'GET /version': ({ dc: { version } }) => ({ version, release: version.replace(/\.\d+$/, ''), repoid: '0a1b2c3d' }),
  // The value is the propagation flag, so 0 is still a privilege.
  'GET /access/permissions': ({ dc, identity, may, given: { path, userid = identity } }) => {
    if (userid !== identity) demand(may, '/access', 'Sys.Audit');
    const paths = path ? [path] : [...TOP_PATHS, ...dc.access.pathsFrom('').filter(Boolean)];
    const at = (each: string) => Object.fromEntries(dc.access.privileges(userid, each).map((name, i) => [name, i % 2]));
    return Object.fromEntries(paths.map((each) => [each, at(each)]));
  },
  'GET /cluster/nextid': nextId,
  'GET /cluster/resources': ({ dc, may, given }) => [
    ...list.guestResources(dc, may),
    ...(given.type === 'vm' ? [] : list.hostResources(dc, may)),
  ],
  'GET /cluster/status': ({ dc, may }) => (demand(may, '/', 'Sys.Audit'), list.clusterStatus(dc)),
  'GET /cluster/replication': ({ dc, may }) =>
    dc.replicationJobs.filter(({ guest }) => may(`/vms/${guest}`, 'VM.Audit')),
  'GET /cluster/backup': ({ dc, may }) => (demand(may, '/', 'Sys.Audit'), dc.backupJobs),
  'GET /cluster/options': ({ dc, may }) => (may('/', 'Sys.Audit') ? dc.options : {}),
  'GET /cluster/mapping/pci': ({ dc, may }) => list.mappings(dc, may, 'pci'),
  'GET /cluster/mapping/usb': ({ dc, may }) => list.mappings(dc, may, 'usb'),
  // The provider asks before it migrates a VM.
  'GET /cluster/ha/resources/:id': ({ id }) => refuse(`no such resource '${id}'`),
  'GET /cluster/ha/resources': () => [],
  'GET /pools': ({ dc, may, given }) => list.pools(dc, may, given.poolid),
  'GET /nodes': ({ dc, may }) => list.hostResources(dc, may),
  'GET /nodes/:host/dns': ({ may, host }) => (demand(may, `/nodes/${host}`, 'Sys.Audit'), { dns1: '192.0.2.53' }),
  'GET /nodes/:host/network': ({ dc, may, host, given }) => list.bridges(dc, may, host, given.type === 'any_bridge'),
  'GET /nodes/:host/tasks/:id/status': ({ dc, id }) => ({ status: 'stopped', exitstatus: dc.tasks.get(id) }),
  'GET /nodes/:host/tasks/:id/log': ({ dc, id }) => [{ n: 1, t: dc.tasks.get(id) }],

  'GET /nodes/:host/query-url-metadata': ({ given }) => ({ filename: given.url?.split('/').pop(), size: FILE_BYTES }),
  'GET /nodes/:host/storage': ({ dc, may, host }) => list.stores(dc, may, host),
  [`GET ${STORE}/status`]: ({ dc, may, host, id }) => list.stores(dc, may, host).find(({ storage }) => storage === id),
  [`POST ${STORE}/download-url`]: ({ dc, host, id, given }) => download(dc, host, id, given),
  [`GET ${STORE}/content`]({ dc, may, host, id, given: { content } }) {
    demand(may, `/storage/${id}`, ...list.SEES_STORE);
    const wanted = (storeOf(dc, host, id).volumes ?? []).filter((volume) => !content || contentOf(volume) === content);
    return wanted.map((volume) => describeVolume(dc, host, volume));
  },
  [`GET ${STORE}/content/:rest`]: ({ dc, host, rest }) => describeVolume(dc, host, rest),
  [`DELETE ${STORE}/content/:rest`]: ({ dc, host, id, rest }) =>
    deleteFile(dc, host, rest.includes(':') ? rest : `${id}:${rest}`),

  'GET /nodes/:host/qemu': ({ dc, may, host }) =>
    list
      .visibleGuests(dc, may)
      .filter(({ node, type }) => node === host && type !== 'lxc')
      .map(list.summaryOf),
  'POST /nodes/:host/qemu': ({ dc, host, given }) => vms.create(dc, host, given),
  [`DELETE ${VM}`]: vmTask('qmdestroy', vms.remove),
  [`GET ${VM}/config`]({ dc, may, host, id }) {
    demand(may, `/vms/${id}`, 'VM.Audit');
    return reportedConfig(dc.vm(host, id));
  },
  [`PUT ${VM}/config`]: onVm(vms.edit),
  [`POST ${VM}/config`]: vmTask('qmconfig', vms.edit),
  [`GET ${VM}/snapshot`]: onVm((_, { snapshots = [], stopped }) => [
    ...snapshots.map((name) => ({ name, description: '', snaptime: 1, vmstate: 0 })),
    { name: 'current', description: 'You are here!', running: Number(!stopped), parent: snapshots.at(-1) },
  ]),
  [`PUT ${VM}/cloudinit`]: onVm(() => null),
  [`PUT ${VM}/resize`]: vmTask('resize', vms.resize),
  [`POST ${VM}/move_disk`]: vmTask('qmmove', vms.moveDisk),
  [`POST ${VM}/migrate`]: migrate,
  [`POST ${VM}/clone`]: onVm(vms.clone),
  [`GET ${VM}/status/current`]: onVm((_, vm) => ({
    ...list.summaryOf(vm),
    ha: vm.hastate ? { managed: 1, state: vm.hastate } : { managed: 0 },
  })),
  [`POST ${VM}/status/start`]: haTask('qmstart', vms.start),
  [`POST ${VM}/status/stop`]: haTask('qmstop', (dc, vm) => vms.stop(dc, vm, 'vm-stopped')),
  [`POST ${VM}/status/shutdown`]: haTask('qmshutdown', (dc, vm) => vms.stop(dc, vm, 'vm-shut-down')),
  [`POST ${VM}/status/reset`]: vmTask('qmreset', vms.reset),
  [`POST ${VM}/status/reboot`]: vmTask('qmreboot', (dc, vm) => {
    vms.requireRunning(vm);
    vms.stop(dc, vm, 'vm-shut-down');
    vms.start(dc, vm);
  }),
  [`POST ${VM}/agent/ping`]: onVm((_, vm) => requireAgent(vm)),
  [`GET ${VM}/agent/network-get-interfaces`]: onVm((dc, vm) => ({ result: guestLinks(dc, vm) })),
};

const ROUTES = Object.entries(HANDLERS).map(([line, handler]) => ({
  pattern: new RegExp(`^${line.replace(':rest', '(?<rest>.+)').replace(/:(host|id)/g, '(?<$1>[^/]+)')}/?$`),
  handler,
}));

/** Answers a request such as `GET /version`. */
export function route(dc: Datacenter, identity: string, line: string, given: Properties): unknown {
  const { pattern, handler } =
    ROUTES.find((each) => each.pattern.test(line)) ?? refuse(`Method '${line}' not implemented`, 501);
  const { host = '', id = '', rest = '' } = pattern.exec(line)?.groups ?? {};
  const may: list.May = (path, ...any) => dc.access.privileges(identity, path).some((each) => any.includes(each));
  if (host) dc.host(host);
  return handler({ dc, identity, may, given, host, id, rest });
}
