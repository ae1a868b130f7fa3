import { ExtraHealthCheck } from '../../model/health-check';
import { noToken } from '../../schema/rule';
import { required, struct } from '../../schema/struct';
import { list, matching, string } from '../../schema/values';

const literal = (pattern: RegExp, reason: string, fix: string) => noToken(matching(pattern, reason, fix));

const API_VERSION = 'write it as in a manifest, such as v1 or apps/v1';
const RESOURCE = 'give the plural in lower case, as `kubectl api-resources` lists it';
const FIELD = 'write keys with dots between them, such as status.phase or status.conditions.Ready.status';
const VALUES = 'list the values that mean healthy';

export const healthCheck = struct<ExtraHealthCheck>(
  {
    apiVersion: required(
      literal(/^([a-z0-9][a-z0-9.-]*\/)?v\d[a-z0-9]*$/, 'is no API version', API_VERSION),
      API_VERSION,
    ),
    resource: required(literal(/^[a-z][a-z0-9-]*$/, 'is no resource', RESOURCE), RESOURCE),
    namespace: literal(/^[a-z0-9][a-z0-9-]*$/, 'is no namespace', 'use lower-case letters, digits and hyphens'),
    field: required(literal(/^[\w/-]+(\.[\w/-]+)*$/, 'is no field', FIELD), FIELD),
    values: required(list(noToken(string()), { ifEmpty: VALUES, repeats: 'drop' }), VALUES),
  },
  { aliases: { kind: 'resource', equals: 'values' } },
);
