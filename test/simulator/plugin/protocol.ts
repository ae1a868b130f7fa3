// The part of Terraform's plugin protocol 6 that the stand-ins need. It is unary gRPC, served straight on HTTP/2,
// because each connection is one provider block, and because the clock must know when bytes are under way.
import { once } from 'node:events';
import { createServer, Http2Session, ServerHttp2Stream } from 'node:http2';
import { parse } from 'protobufjs';
import { Clock } from '../world/clock';
import { WireValue } from './values';

const { root } = parse(`
syntax = "proto3";
message Empty {}
message Value { bytes msgpack = 1; bytes json = 2; }
message Problem { int32 severity = 1; string summary = 2; }
message Step { string name = 1; }
message Path { repeated Step steps = 1; }

message Nested { repeated Attribute attributes = 1; int32 nesting = 3; }
message Attribute {
  string name = 1; bytes type = 2; bool required = 4; bool optional = 5; bool computed = 6; bool sensitive = 7;
  Nested nested = 10; bool writeOnly = 11;
}
message NestedBlock { string name = 1; Block block = 2; int32 nesting = 3; int64 min = 4; int64 max = 5; }
message Block { repeated Attribute attributes = 2; repeated NestedBlock blocks = 3; }
message Schema { int64 version = 1; Block block = 2; }
message Abilities { bool schemaOptional = 2; }
message Schemas {
  Schema provider = 1; map<string, Schema> resources = 2; map<string, Schema> data = 3; Abilities abilities = 6;
  map<string, Schema> ephemerals = 8;
}

message Typed { string type = 1; Value value = 2; }
message Stored { bytes json = 1; }
message Upgrade { string type = 1; Stored stored = 3; }
message Change { string type = 1; Value prior = 2; Value next = 3; Value config = 4; }
message Import { string type = 1; string id = 2; }

message Checked { repeated Problem problems = 1; }
message Read { Value value = 1; repeated Problem problems = 2; }
message Planned { Value value = 1; repeated Path replace = 2; repeated Problem problems = 4; bool legacy = 5; }
message Applied { Value value = 1; repeated Problem problems = 3; bool legacy = 4; }
message Imported { repeated Typed resources = 1; repeated Problem problems = 2; }
message Opened { repeated Problem problems = 1; Value value = 3; }
`);

/** The request and reply of each method. */
const MESSAGES = {
  GetProviderSchema: ['Empty', 'Schemas'],
  ValidateProviderConfig: ['Empty', 'Empty'],
  ValidateResourceConfig: ['Typed', 'Checked'],
  ValidateDataResourceConfig: ['Empty', 'Empty'],
  ValidateEphemeralResourceConfig: ['Empty', 'Empty'],
  ConfigureProvider: ['Typed', 'Empty'],
  UpgradeResourceState: ['Upgrade', 'Read'],
  ReadResource: ['Typed', 'Read'],
  PlanResourceChange: ['Change', 'Planned'],
  ApplyResourceChange: ['Change', 'Applied'],
  ImportResourceState: ['Import', 'Imported'],
  ReadDataSource: ['Typed', 'Read'],
  OpenEphemeralResource: ['Typed', 'Opened'],
  CloseEphemeralResource: ['Empty', 'Empty'],
  StopProvider: ['Empty', 'Empty'],
} as const;

type Method = keyof typeof MESSAGES;

/** The fields of all requests together. */
export interface Request {
  type: string;
  id: string;
  value?: WireValue;
  stored?: WireValue;
  prior?: WireValue;
  next?: WireValue;
  config?: WireValue;
}

/** A method that is left out gives an empty reply. */
export type Methods = Partial<Record<Method, (request: Request) => object | Promise<object>>>;

/** One entry of TF_REATTACH_PROVIDERS, and the way to stop what serves it. */
export interface Plugin {
  address: { Protocol: string; ProtocolVersion: number; Pid: number; Test: boolean; Addr: object };
  close(): unknown;
}

const HEADERS = { ':status': 200, 'content-type': 'application/grpc' };
const [OK, UNIMPLEMENTED, INTERNAL] = [0, 12, 13];
/** A compression flag and a length precede each message. */
const PREFIX = 5;

async function answer(methods: Methods, method: Method, frame: Buffer): Promise<Buffer> {
  const [input, output] = [root.lookupType(MESSAGES[method][0]), root.lookupType(MESSAGES[method][1])];
  const request = input.decode(frame.subarray(PREFIX)) as unknown as Request;
  const reply = output.encode((await methods[method]?.(request)) ?? {}).finish();
  const prefix = Buffer.alloc(PREFIX);
  prefix.writeUInt32BE(reply.length, 1);
  return Buffer.concat([prefix, reply]);
}

function handle(stream: ServerHttp2Stream, method: string, methods: Methods, clock: Clock): void {
  const refuse = (status: number, message: string) => {
    stream.respond({ ...HEADERS, 'grpc-status': status, 'grpc-message': encodeURI(message) }, { endStream: true });
    // grpc-go drops the rest of a request that was answered early, and may not reset its stream either. That stream
    // would stay half open and stop the clock for good, so close it from this side, as gRPC servers do. On Node 26,
    // a reset in the same turn drops the headers.
    setImmediate(() => stream.close());
  };
  const chunks: Buffer[] = [];
  let release = clock.hold(`the request of ${method}`);
  // Terraform resets its streams when it is interrupted.
  stream.on('error', () => {});
  stream.on('close', () => release());
  stream.on('data', (chunk: Buffer) => chunks.push(chunk));
  if (!(method in MESSAGES)) return refuse(UNIMPLEMENTED, method);

  stream.on('wantTrailers', () => stream.sendTrailers({ 'grpc-status': OK }));
  stream.on('end', async () => {
    release();
    const work = answer(methods, method as Method, Buffer.concat(chunks));
    const reply = await clock.serve(
      work.catch((error: Error) => `bug in the simulator: ${error.stack}`),
      method,
    );
    if (stream.closed || stream.destroyed) return;
    release = clock.hold(`the reply to ${method}`);
    if (typeof reply === 'string') return refuse(INTERNAL, reply);
    stream.respond(HEADERS, { waitForTrailers: true });
    stream.end(reply);
  });
}

/** Serves a provider on a Unix socket, which unlike TCP has delivered its bytes once a write returns. */
export async function serve(socket: string, clock: Clock, connect: () => Methods): Promise<Plugin> {
  const sessions = new Set<Http2Session>();
  const server = createServer({ maxSessionMemory: 1000, streamResetBurst: 1e6 } as object, undefined);
  server.on('session', (session) => {
    const methods = connect();
    const greeted = clock.hold('a new connection');
    sessions.add(session);
    session.on('error', () => {});
    session.on('localSettings', greeted);
    session.on('close', () => (greeted(), sessions.delete(session)));
    session.on('stream', (stream, headers) => handle(stream, headers[':path']?.split('/').pop() ?? '', methods, clock));
  });
  await once(server.listen(socket), 'listening');
  return {
    address: {
      Protocol: 'grpc',
      ProtocolVersion: 6,
      Pid: process.pid,
      Test: true,
      Addr: { Network: 'unix', String: socket },
    },
    close() {
      for (const session of sessions) session.destroy();
      server.close();
      return once(server, 'close');
    },
  };
}
