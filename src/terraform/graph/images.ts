import { ResolvedNode } from '../../spec/resolve';
import { BootSpec, ImageSpec } from '../../spec/types';
import { asText } from '../escape';
import { Attributes, conditionOf, interpolate } from '../syntax';
import { byName, Graph } from './context';

type FactoryBoot = Extract<BootSpec, { kind: 'factory' }>;

/** No URL of an image works before the factory has been sent its schematic. */
export function schematicBlock(boot: FactoryBoot): Attributes {
  const postcondition = conditionOf({
    code: 'schematic-differs',
    condition: `self.id == "${boot.schematicId}"`,
    message:
      `The factory gave the schematic the ID ${interpolate('self.id')}, not ${boot.schematicId}. ` +
      'Download that image yourself and use TalosImage.fromFile.',
  });
  return { schematic: asText(boot.schematic), lifecycle: { postcondition: [postcondition] } };
}

/** `name` has no extension, and counts only when the file is first fetched. */
export const downloadOf = (boot: FactoryBoot, host: string, name: string, schematic: string): Attributes => ({
  node_name: host,
  datastore_id: boot.datastore,
  content_type: boot.disk ? 'import' : 'iso',
  file_name: `${name}.${boot.disk ? 'qcow2' : 'iso'}`,
  url: boot.url,
  // Or the provider compares sizes, and may fetch the file again in each apply.
  overwrite: false,
  // This includes the time in which the factory builds the image.
  upload_timeout: 3600,
  depends_on: [schematic],
  // A VM cannot start while its CD is missing.
  lifecycle: { create_before_destroy: true, ignore_changes: ['file_name', 'upload_timeout'] },
});

/** Returns the file's ID by host. */
function downloads({ blocks, names, cluster }: Graph, image: ImageSpec, boot: FactoryBoot, users: ResolvedNode[]) {
  const own = names.image(image.key);
  // This changes with the image, and replaces the downloads. It is no `terraform_data`, since Terraform breaks a cycle
  // only between two providers, and the records use that one.
  const keepers = { url: boot.url, datastore: boot.datastore, host: boot.downloadHost ?? '' };
  const serial = blocks.add(own.serial, { byte_length: 4, keepers });
  // Proxmox overwrites no file, and the provider forgets one when it cannot list it or the download is cut off. So
  // each download gets a new name. With the host in it, hosts that share the storage leave each other's file alone.
  const unique = (host: string) =>
    interpolate(`substr(sha256(join(" ", [${serial}.hex, "${host}", plantimestamp()])), 0, 8)`);
  const name = [cluster.prefix, image.bootVersion ?? image.talosVersion.value, boot.schematicId.slice(0, 8)].join('-');
  const download = (host: string) =>
    blocks.add(own.download(host), downloadOf(boot, host, `${name}-${unique(host)}`, own.schematic));
  const hosts = [...new Set(users.flatMap((node) => node.hosts))];
  return Object.fromEntries(hosts.map((host) => [host, interpolate(`${download(boot.downloadHost ?? host)}.id`)]));
}

export function images(graph: Graph): void {
  const { blocks, names, locals, safety, nodes, bareMetal } = graph;
  const users = new Map<string, { image: ImageSpec; nodes: ResolvedNode[] }>();
  for (const { image } of [...nodes, ...bareMetal]) users.set(image.key, { image, nodes: [] });
  for (const node of nodes) users.get(node.image.key)?.nodes.push(node);

  // Always there: Terraform needs the alias to forget a schematic that was sent through it.
  const urls = [...users.values()].map(({ image: { boot } }) =>
    boot.kind === 'factory' ? boot.factoryUrl : undefined,
  );
  const alias = blocks.alias('talos', names.part('factory'), { image_factory_url: urls.find(Boolean) });

  const files: Record<string, unknown> = {};
  for (const { image, nodes: booting } of users.values()) {
    const { boot } = image;
    if (boot.kind === 'factory') {
      const provider = boot.factoryUrl !== graph.providerFactoryUrl && { provider: alias };
      blocks.add(names.image(image.key).schematic, { ...provider, ...schematicBlock(boot) });
    }
    const hosts = booting.flatMap((node) => node.hosts);
    if (boot.kind === 'factory' && booting.length > 0) files[image.key] = downloads(graph, image, boot, booting);
    if (boot.kind === 'file') files[image.key] = Object.fromEntries(hosts.map((host) => [host, boot.fileId]));
  }
  const byImage = blocks.local(locals.files, files);
  const withFile = nodes.filter(({ image }) => image.key in files);
  blocks.local(
    locals.bootFiles,
    byName(withFile, ({ name, image }) => interpolate(`${byImage}["${image.key}"][${safety.hosts}["${name}"]]`)),
  );
}
