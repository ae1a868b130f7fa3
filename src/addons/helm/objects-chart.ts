import { Token } from 'cdktf';
import { Construct } from 'constructs';
import { asYaml, nestedYaml } from '../../terraform/escape';
import { concealed } from '../../terraform/resources/helm-release';
import { writeAtSynth } from './chart-folder';
import { INTEGER_MARK, Manifest } from './read';

// The path and the version are in every user's state, so they never change.
const FOLDER = 'assets/talos-proxmox';
const VERSION = '1.0.0';

/**
 * Prints each of `objects`, given as data or as YAML text. They come as values, which Helm does not expand, and leave
 * as one line of JSON, in which Helm finds no `---` or `<no value>`. YAML allows no raw U+007F to U+009F.
 * Helm would hold back an object with a hook annotation, but does not look for one inside a list.
 */
const TEMPLATE = `{{- range $object := .Values.objects }}
{{- if kindIs "string" $object }}{{ $object = fromYaml $object }}{{ end }}
{{- if not $object.kind }}{{ fail "Helm cannot parse a manifest as YAML; check its escapes, \
and pass one that holds a token in objects" }}{{ end }}
{{- if $.Values.keep }}
{{- $object = mergeOverwrite $object (dict "metadata" (dict "annotations" (dict "helm.sh/resource-policy" "keep"))) }}
{{- end }}
{{- if eq $object.kind "Namespace" }}{{ with get ($.Values.podSecurity | default dict) $object.metadata.name }}
{{- $object = mergeOverwrite $object (dict "metadata" (dict "labels" (dict "pod-security.kubernetes.io/enforce" .))) }}
{{- end }}{{ end }}
{{- $annotations := $object.metadata.annotations | default dict }}
{{- if hasKey $annotations "helm.sh/hook" }}
{{- $metadata := dict "annotations" (pick $annotations "helm.sh/resource-policy") }}
{{- $object = dict "apiVersion" "v1" "kind" "List" "metadata" $metadata "items" (list $object) }}
{{- end }}
{{- $json := regexReplaceAll \`\\Q${JSON.stringify(INTEGER_MARK).slice(0, -1)}\\E(-?\\d+)"\` (toJson $object) "$1" }}
{{- range concat (untilStep 127 160 1) (list 65534 65535) }}
{{- $json = replace (printf "%c" .) (printf "\\\\u%04x" .) $json }}
{{- end }}
---
{{ $json }}
{{- end }}
`;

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
  const id = `chart_${name}`;
  if (!scope.node.tryFindChild(id)) writeAtSynth(new Construct(scope, id), chart, files);
  return { chart, version: VERSION };
}

/** The values that make the objects chart install these. */
export function objectValues(manifests: Pick<Manifest, 'kind' | 'content'>[]): string {
  const objects = manifests.map(({ content }) => (typeof content === 'string' ? nestedYaml(content) : content));
  const yaml = asYaml({ objects });
  // A token may be a secret that is not marked sensitive, such as one from another stack.
  return Token.isUnresolved(yaml) || manifests.some(({ kind }) => kind === 'Secret') ? concealed(yaml) : yaml;
}
