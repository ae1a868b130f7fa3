import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ISynthesisSession, TerraformStack, Token } from 'cdktf';
import { Construct } from 'constructs';
import { asYaml } from '../../terraform/escape';
import { concealed } from '../../terraform/resources/helm-release';
import { Manifest } from './read';

// The path and the version are in every user's state, so they never change.
const FOLDER = 'assets/talos-proxmox';
const VERSION = '1.0.0';

/**
 * Prints each of `objects`, given as data or as YAML text. They come as values, which Helm does not expand, and leave
 * as one line of JSON, in which Helm finds no `---` or `<no value>`. YAML allows no raw U+007F to U+009F.
 */
const TEMPLATE = `{{- range $object := .Values.objects }}
{{- if kindIs "string" $object }}{{ $object = fromYaml $object }}{{ end }}
{{- if not $object.kind }}{{ fail "A manifest is not valid YAML once its tokens are filled in; \
pass it in objects" }}{{ end }}
{{- if $.Values.keep }}
{{- $object = mergeOverwrite $object (dict "metadata" (dict "annotations" (dict "helm.sh/resource-policy" "keep"))) }}
{{- end }}
{{- if eq $object.kind "Namespace" }}{{ with get ($.Values.podSecurity | default dict) $object.metadata.name }}
{{- $object = mergeOverwrite $object (dict "metadata" (dict "labels" (dict "pod-security.kubernetes.io/enforce" .))) }}
{{- end }}{{ end }}
{{- $json := toJson $object }}
{{- range untilStep 127 160 1 }}{{ $json = replace (printf "%c" .) (printf "\\\\u%04x" .) $json }}{{ end }}
---
{{ $json }}
{{- end }}
`;

/** The hook by which CDKTF, and CDKTN too, lets a construct such as `TerraformAsset` write beside `cdk.tf.json`. */
const CUSTOM_SYNTHESIS = Symbol.for('cdktf/customSynthesis');

/**
 * A chart that installs the objects in its values. It is written into the stack's folder at synth, where Terraform
 * runs, so its path is the same on every machine. Helm makes `missingCrds` at install, unless they exist.
 */
export function objectsChart(scope: Construct, name = 'objects', missingCrds: object[] = []) {
  const chart = `./${FOLDER}/${name}`;
  const files = [
    ['Chart.yaml', `apiVersion: v2\nname: ${name}\nversion: ${VERSION}\n`],
    ['templates/objects.yaml', TEMPLATE],
    ...missingCrds.map((crd, index) => [`crds/${index}.yaml`, JSON.stringify(crd)] as const),
  ] as const;
  const onSynthesize = ({ outdir, manifest }: ISynthesisSession): void => {
    const { workingDirectory } = manifest.forStack(TerraformStack.of(scope));
    for (const [file, text] of files) {
      const path = join(outdir, workingDirectory, chart, file);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
  };
  const id = `chart_${name}`;
  if (!scope.node.tryFindChild(id)) {
    Object.defineProperty(new Construct(scope, id), CUSTOM_SYNTHESIS, { value: { onSynthesize } });
  }
  return { chart, version: VERSION };
}

/** Hides values with a token from plans: a secret from another stack, for one, is not marked sensitive. */
export function userValues(values: unknown): string {
  const yaml = asYaml(values);
  return Token.isUnresolved(yaml) ? concealed(yaml) : yaml;
}

/** The values that make the objects chart install these. */
export function objectValues(manifests: Pick<Manifest, 'kind' | 'content'>[]): string {
  const values = { objects: manifests.map(({ content }) => content) };
  return manifests.some(({ kind }) => kind === 'Secret') ? concealed(asYaml(values)) : userValues(values);
}
