// Helm lets Kubernetes drop a field that it does not know. A strict dry run, ahead of the release, names it.
import { TerraformElement } from 'cdktf';
import { Construct } from 'constructs';
import { at, groupBy, isPlainObject, Mapping, nameOf, unique } from '../../util/data';
import { isUnknown } from '../../util/tokens';
import { asText } from '../escape';
import { loginFields } from '../graph/api';
import { References } from '../references';
import { AT_APPLY, Attributes, conditionOf, interpolate } from '../syntax';

/**
 * Each request holds this unknown field too, so Kubernetes refuses it as soon as it has read it. Otherwise it would go
 * on to the admission webhooks, and one that is down would fail every plan.
 */
const STOP = 'talosProxmoxStopsHere';

/** Only the names of fields are sent, so the request holds no secret and needs no token's value. */
function namesIn(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(namesIn);
  if (!isPlainObject(value)) return null;
  const entries = Object.entries(value).filter(([name, item]) => item !== undefined && !isUnknown(name));
  // Kubernetes needs the type of an object, and of one that is embedded in it.
  const isType = (name: string, item: unknown) =>
    'metadata' in value && /^(apiVersion|kind)$/.test(name) && isName(item);
  return Object.fromEntries(entries.map(([name, item]) => [name, isType(name, item) ? item : namesIn(item)]));
}

const isName = (value: unknown): value is string => typeof value === 'string' && /^[\w.-]+(\/\w+)?$/.test(value);

const apiOf = ({ apiVersion }: Mapping): string =>
  `/${String(apiVersion).includes('/') ? 'apis' : 'api'}/${apiVersion}`;

function requestFor(object: Mapping): string {
  const names = namesIn(object) as Mapping;
  return JSON.stringify({ ...names, metadata: { ...(names.metadata as Mapping), [STOP]: null } });
}

export interface FieldCheckProps {
  /** Its name in Terraform. */
  readonly address: string;
  readonly references: References;
  /** The add-on's path, for the message. */
  readonly path: string;
  readonly objects: Mapping[];
  /** The addresses of what the release waits for, and of what else may bring a field. Called at synth. */
  readonly dependsOn: () => string[];
}

/**
 * The reads are made while planning, unless a change may bring a field, by a CRD or a newer Kubernetes. Then they are
 * made in the apply, and no second run skips them. They have no condition of their own: OpenTofu would then take each
 * ephemeral health check upstream for a change, and no plan would be empty.
 */
export class FieldCheck extends TerraformElement {
  public constructor(
    scope: Construct,
    private readonly props: FieldCheckProps,
  ) {
    super(scope, props.address);
  }

  /** The preconditions of the release. */
  public get conditions(): Attributes[] {
    const { address, path } = this.props;
    const failed = `setsubtract(values(data.http.${address}_kinds)[*].status_code, [200, 404])`;
    const answers = conditionOf({
      code: 'api-not-ready',
      condition: `length(${failed}) == 0`,
      message: `${path}: the Kubernetes API answered ${interpolate(`join(", ", ${failed})`)} when asked for its kinds.`,
    });
    const knowsFields = conditionOf({
      code: 'manifest-unknown-field',
      condition: `length(local.${address}_unknown) == 0`,
      message:
        `${path}: ${interpolate(`join("; ", local.${address}_unknown)`)}. ` +
        'Kubernetes would drop such a field, so correct or remove it.',
    });
    return [answers, knowsFields];
  }

  private read(path: string): Attributes {
    const { host, caCertificate, clientCertificate, clientKey } = loginFields(this.props.references.locals.apiLogin);
    return {
      url: interpolate(host) + path,
      ca_cert_pem: interpolate(caCertificate),
      client_cert_pem: interpolate(clientCertificate),
      client_key_pem: interpolate(clientKey),
      request_timeout_ms: 30_000,
      retry: { attempts: 2, min_delay_ms: 1000, max_delay_ms: 1000 },
    };
  }

  /** Lists the kinds of each API. The dry runs need the answers, and so are made whenever these reads are. */
  private discovery(apis: string[]): Attributes {
    const { references, dependsOn } = this.props;
    return {
      for_each: Object.fromEntries(apis.map((api) => [api, api])),
      ...this.read(interpolate('each.key')),
      // While the API need not answer a plan, this header is unknown, which leaves the read for the apply.
      request_headers: { 'X-Wait': interpolate(`${references.safety.api_must_answer} ? true : ${AT_APPLY}`) },
      depends_on: dependsOn(),
    };
  }

  public override toTerraform(): Attributes {
    const { address, objects } = this.props;
    const typed = objects.filter(({ apiVersion, kind }) => isName(apiVersion) && isName(kind));
    // Objects with the same fields share one request.
    const requests = [...groupBy(typed, requestFor)].map(([body, [first]]) => {
      const name = nameOf(at(first, 'metadata.name'));
      const shown = `${first.kind} ${isUnknown(name) ? '(named by a token)' : name}`;
      return { type: `${apiOf(first)} ${first.kind}`, object: asText(shown), body: asText(body) };
    });

    const listed = 'try(jsondecode(read.response_body).resources, [])';
    const collection = '"${api}/${r.namespaced ? "namespaces/default/" : ""}${r.name}"';
    const ofApi = `{ for r in ${listed} : "\${api} \${r.kind}" => ${collection}... if !strcontains(r.name, "/") }`;
    const request = `local.${address}[count.index]`;
    // A kind that the cluster lacks gets a 404 here, and Helm's own error afterwards.
    const url = interpolate(`lookup(local.${address}_urls, ${request}.type, ["/apis/none/v1/none"])[0]`);
    const named = 'regexall("unknown field \\"([^\\"]+)\\"", try(jsondecode(read.response_body).message, ""))';
    const unknown = `setsubtract(flatten(${named}), ["metadata.${STOP}"])`;
    const complaints = `[for name in ${unknown} : "\${local.${address}[i].object} has no field \${name}"]`;
    return {
      locals: {
        [address]: requests,
        [`${address}_urls`]: interpolate(`merge([for api, read in data.http.${address}_kinds : ${ofApi}]...)`),
        [`${address}_unknown`]: interpolate(`flatten([for i, read in data.http.${address} : ${complaints}])`),
      },
      data: {
        http: {
          [`${address}_kinds`]: this.discovery(unique(typed.map(apiOf))),
          [address]: {
            count: requests.length,
            ...this.read(`${url}?dryRun=All&fieldValidation=Strict`),
            method: 'POST',
            request_headers: { 'Content-Type': 'application/json' },
            // Otherwise a plan would print it.
            request_body: interpolate(`sensitive(${request}.body)`),
          },
        },
      },
    };
  }
}
