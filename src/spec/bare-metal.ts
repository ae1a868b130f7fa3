import { ConfigPatch } from '../model/config-patch';
import { NodeRole } from '../model/enums';
import { Checked, Problem } from '../util/problem';
import { BareMetalSpec, Blueprint, nodesOf } from './blueprint';
import { clusterLayer } from './node';
import { address, applyRule, cleanId, oneOf, required, struct } from './props';
import { patches } from './props/machine';

interface BareMetalOptions {
  readonly role: NodeRole;
  readonly address?: string;
  readonly patches?: ConfigPatch[];
}

const bareMetal = struct<BareMetalOptions>({
  role: required(oneOf(Object.values(NodeRole))),
  address: address(),
  patches,
});

function membershipProblems(blueprint: Blueprint, { id, role, address: own }: BareMetalSpec): Problem[] {
  const taken = [
    ...nodesOf(blueprint).flatMap((node) => [node.address?.value, node.ipv6Address?.value]),
    ...blueprint.bareMetal.map((machine) => machine.address),
    blueprint.cluster.options.vip,
  ];
  const problems: Problem[] = [];
  const path = `${id}.address`;
  if (blueprint.bareMetal.some((machine) => machine.id === id)) {
    const reason = 'is the ID of another MachineConfig too';
    problems.push({ code: 'config-duplicate', path: 'id', value: id, reason, fix: 'rename one' });
  }
  if (own !== undefined && taken.includes(own)) {
    const fix = "give the machine's own address";
    problems.push({ code: 'config-duplicate', path, value: own, reason: 'is already in use', fix });
  }
  if (role === NodeRole.CONTROL_PLANE && own === undefined && blueprint.cluster.safetyChecks) {
    const reason = 'is missing, and every health check fails on an etcd member that it does not know';
    problems.push({ code: 'config-address-missing', path, reason, fix: "give the machine's address" });
  }
  return problems;
}

export function bareMetalSpec(blueprint: Blueprint, id: string, given: unknown): Checked<BareMetalSpec> {
  const options = applyRule(bareMetal, String(id), given);
  const value = {
    id,
    role: options.value?.role ?? NodeRole.WORKER,
    address: options.value?.address,
    layers: [
      clusterLayer(blueprint.cluster),
      { path: id, key: `config_${id}`, value: { patches: options.value?.patches } },
    ],
  };
  const problems = [...cleanId('id', id), ...options.problems];
  return { value, problems: problems.length ? problems : membershipProblems(blueprint, value) };
}
