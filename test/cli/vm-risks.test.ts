// What Proxmox would refuse or forget, from its answers to the verdict. doctor-volumes.test.ts has `doctor`'s side.
import * as v from 'valibot';
import { Guest } from '../../src/cli/clients/proxmox';
import { CommandError } from '../../src/cli/context';
import { factsOf } from '../../src/cli/observe/vm-facts';
import { vmRisks } from '../../src/cli/route/vm-risks';
import { Datacenter, Refusal } from '../proxmox-api/datacenter';
import { route } from '../proxmox-api/routes';

const REBUILD = { deleted: true, madeAgain: true };
const PROTECTED = { config: { protection: '1' } };
const COPY = { tags: 'disks.0-20.1-5;disks.kept-1', config: { scsi1: 'nas:201/vm-201-disk-1.qcow2' } };
const ADDED = { tags: 'disks.0-20', config: { scsi0: 'nas:vm-201-disk-0', virtio1: 'nas:vm-201-disk-1' } };
const grants = (...paths) => paths.map((path) => `pveum acl modify ${path} --users me@pve --roles Own`).join('\n');

async function codesFor(fate, { script = grants('/'), jobs = [], replicated = [], ...vm }) {
  const dc = new Datacenter(['pve'], '9.1.1');
  dc.access.pveum(`
    pveum role add Own --privs VM.Allocate,VM.Audit,VM.Config.Options,Sys.Audit,Pool.Audit
    pveum role add Tags --privs VM.Config.Options
    pveum user add me@pve
    pveum pool add talos
    ${script}`);
  dc.guests.push({ vmid: 201, node: 'pve', name: 'elm', ...vm });
  dc.backupJobs.push(...jobs);
  dc.replicationJobs.push(...replicated.map((guest) => ({ id: `${guest}-0`, guest })));
  async function get(url, schema) {
    const { pathname, searchParams } = new URL(url, 'https://pve.test');
    try {
      return v.parse(schema, route(dc, 'me@pve', `GET ${pathname}`, Object.fromEntries(searchParams)));
    } catch (error) {
      throw error instanceof Refusal ? new CommandError(error.message) : error;
    }
  }
  const [guest] = await get('/cluster/resources?type=vm', v.array(Guest));
  const risks = vmRisks('elm', fate, { value: await factsOf({ get }, guest) });
  return risks.map(({ code, refused }) => (refused ? code : `${code}, not refused`));
}

test.each([
  ['a plain rebuild', REBUILD, {}, []],
  ['a locked VM', REBUILD, { lock: 'backup' }, ['vm-locked']],
  ['a disk that was added by hand', REBUILD, ADDED, ['undeclared-disk']],
  ['one that may go', { ...REBUILD, mayLoseData: true }, ADDED, []],
  ["a CSI plugin's volume", REBUILD, { config: { scsi1: 'nas:vm-9999-pvc-1' } }, []],
  ['a protected VM is edited', { edited: true }, PROTECTED, ['vm-protected']],
  ['a protected VM is deleted', { deleted: true }, PROTECTED, ['vm-protected']],
  ['a protected VM gets a live edit', {}, PROTECTED, []],
  ['a disk moves', { edited: true, movesDisks: true }, {}, []],
  ['a disk with a snapshot moves', { edited: true, movesDisks: true }, { snapshots: ['old'] }, ['vm-snapshots']],
  ['a VM with a snapshot restarts', { edited: true }, { snapshots: ['old'] }, []],
  ['a restored node is removed', { deleted: true }, COPY, ['kept-disk-copy']],
  ['its kept disk is dropped', { edited: true, removedDisks: ['scsi1'] }, COPY, ['kept-disk-copy']],
  [
    "a node with its holder's volume is removed",
    { deleted: true },
    { ...COPY, config: { scsi1: 'nas:vm-7-disk-0' } },
    [],
  ],
  ['a job lists the ID', REBUILD, { jobs: [{ id: 'nightly', vmid: '100,201' }] }, ['backups-end']],
  ['a VM under HA', REBUILD, { hastate: 'started' }, ['failover-ends']],
  ['a replicated VM', REBUILD, { replicated: [100, 201] }, ['failover-ends']],
  ['such a VM is removed', { deleted: true }, { hastate: 'started', replicated: [201] }, []],
  ['such a VM is restored', { ...REBUILD, isRestored: true }, { hastate: 'started' }, ['failover-ends, not refused']],
  [
    'jobs list a pool and other IDs',
    REBUILD,
    {
      jobs: [
        { id: 'a', pool: 'talos' },
        { id: 'b', vmid: '2010' },
      ],
    },
    [],
  ],
  ['the only grant is on the VM', REBUILD, { script: grants('/vms/201') }, ['grant-lost']],
  ['that VM is removed', { deleted: true }, { script: grants('/vms/201') }, []],
  [
    'the pool has the grant',
    REBUILD,
    {
      pool: 'talos',
      script: `${grants('/pool/talos', '/vms/201')}\npveum acl modify /vms --users me@pve --roles Tags`,
    },
    [],
  ],
])('%s', async (_, fate, vm, codes) => expect(await codesFor(fate, vm)).toEqual(codes));
