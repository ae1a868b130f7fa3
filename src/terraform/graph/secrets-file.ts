// Terraform imports a secrets file once. Whoever replaces it later expects new secrets, and gets none.
import { BUNDLE_FIELDS } from '../../contract/bundle';
import { asText } from '../escape';
import { conditionOf, interpolate } from '../syntax';
import { Graph } from './context';

/** A file that is gone, or has been encrypted in place, says nothing. */
export function compareSecretsFile({ blocks, names, locals, secrets }: Graph): void {
  if (secrets.file === undefined) return;
  const local = (name: string, value: unknown) => blocks.local(`local.${names.part(name)}`, value);
  const path = local('secrets_path', asText(secrets.file));
  // Terraform's `file` takes only UTF-8.
  const texts = [`file(${path})`, `textdecodebase64(filebase64(${path}), "UTF-16")`];
  const bundle = `try(${texts.map((text) => `yamldecode(${text})`).join(', ')}, {})`;
  const file = local('secrets_file', interpolate(`sensitive(${bundle})`));
  const plain = (value: string) => `replace(${value}, "/\\\\s/", "")`;
  const differences = Object.entries(BUNDLE_FIELDS).map(([inFile, inState]) => {
    const differs = `try(${plain(`${file}.${inFile}`)} != ${plain(`${locals.secrets}.${inState}`)}, false)`;
    return `nonsensitive(sensitive(${differs} && !can(${file}.sops))) ? "${inFile}" : ""`;
  });
  const differing = local('secrets_differing', interpolate(`compact([${differences.join(', ')}])`));
  const same = conditionOf({
    code: 'secrets-differ',
    condition: `length(${differing}) == 0`,
    message:
      `The secrets file differs from the state's secrets in ${interpolate(`join(", ", ${differing})`)}, ` +
      'and no deploy changes those. Move the file away, and write the right one with: talos-proxmox secrets export. ' +
      'After talosctl rotate-ca, follow docs/recovery.md instead.',
  });
  blocks.extend(names.ready, { lifecycle: { precondition: [same] } });
}
