// What the graph relies on in bpg/proxmox. Where the stand-in and the real provider differ, the stand-in is wrong.
import { disks } from './disks.contract';
import { downloads } from './downloads.contract';
import { drift } from './drift.contract';
import { lifecycle } from './lifecycle.contract';
import { restarts } from './restarts.contract';
import { describeContracts } from './suite.support';

describeContracts({ ...lifecycle, ...restarts, ...drift, ...disks, ...downloads });
