// The part of Talos's API that the command reaches through talosctl, as gRPC on HTTP/2.
import { IncomingHttpHeaders, ServerHttp2Stream } from 'node:http2';
import { buffer } from 'node:stream/consumers';
import { parse } from 'protobufjs';
import { Failure } from '../plugin/values';
import { RpcFailure } from '../talosctl/call';

export const { root } = parse(`
syntax = "proto3";
message Empty {}
message Time { int64 seconds = 1; }
message Status { int32 code = 1; string message = 2; }
message Origin { string hostname = 1; string error = 2; Status status = 3; }
message Data { Origin metadata = 1; bytes bytes = 2; }
message Done { Origin metadata = 1; string text = 2; }

message Named { string name = 1; }
message MemberId { uint64 memberId = 1; }
message Forced { bool force = 1; }
message Recovery { bool recovers = 1; bool skipsHashCheck = 2; }

message Build { string tag = 1; string sha = 2; string goVersion = 4; string os = 5; string arch = 6; }
message Features { bool rbac = 1; }
message Version { Origin metadata = 1; Build version = 2; Features features = 4; }

message Event { string msg = 1; string state = 2; Time ts = 3; }
message Events { repeated Event events = 1; }
message Health { bool unknown = 1; bool healthy = 2; string lastMessage = 3; }
message Service { string id = 1; string state = 2; Events events = 3; Health health = 4; }
message Services { Origin metadata = 1; repeated Service services = 2; }

message Member { uint64 id = 2; string hostname = 3; repeated string peerUrls = 4; repeated string clientUrls = 5; }
message Members { Origin metadata = 1; repeated Member members = 3; }
message MemberStatus {
  string protocolVersion = 1; int64 dbSize = 2; int64 dbSizeInUse = 3; uint64 leader = 4; uint64 raftIndex = 5;
  uint64 raftTerm = 6; uint64 raftAppliedIndex = 7; repeated string errors = 8; uint64 memberId = 10;
  string storageVersion = 11;
}
message EtcdStatus { Origin metadata = 1; MemberStatus memberStatus = 2; }

message Query { string namespace = 1; string type = 2; string id = 3; }
message Kind { string namespace = 1; string type = 2; }
message Metadata {
  string namespace = 1; string type = 2; string id = 3; string version = 4; string phase = 6; Time created = 7;
  Time updated = 8; map<string, string> annotations = 11;
}
message Spec { bytes proto = 1; string yaml = 2; }
message Resource { Metadata metadata = 1; Spec spec = 2; }
message Found { Resource resource = 1; }
message Definition { string type = 1; string displayType = 2; string namespace = 3; repeated string names = 5; }

message Replies { repeated bytes messages = 1; }
`);

/** The request and reply of each method. `listed`: the reply is wrapped in a list that has one entry for each node. */
const METHODS = {
  Version: ['Empty', 'Version', 'listed'],
  ServiceList: ['Empty', 'Services', 'listed'],
  ServiceRestart: ['Named', 'Done', 'listed'],
  Reboot: ['Empty', 'Done', 'listed'],
  Shutdown: ['Forced', 'Done', 'listed'],
  EtcdMemberList: ['Empty', 'Members', 'listed'],
  EtcdStatus: ['Empty', 'EtcdStatus', 'listed'],
  EtcdLeaveCluster: ['Empty', 'Done', 'listed'],
  EtcdRemoveMemberByID: ['MemberId', 'Done', 'listed'],
  EtcdForfeitLeadership: ['Empty', 'Done', 'listed'],
  EtcdRecover: ['Data', 'Done', 'listed'],
  Bootstrap: ['Recovery', 'Done', 'listed'],
  EtcdSnapshot: ['Empty', 'Data'],
  Kubeconfig: ['Empty', 'Data'],
  Read: ['Named', 'Data'],
  Copy: ['Named', 'Data'],
  Get: ['Query', 'Found'],
  List: ['Kind', 'Found'],
} as const;

/** The fields of all requests together. */
export interface Request {
  name: string;
  memberId: number;
  force: boolean;
  namespace: string;
  type: string;
  id: string;
  recovers: boolean;
  skipsHashCheck: boolean;
  /** Of all messages of a stream. */
  bytes: Buffer;
}

/** A list is sent as a stream. */
type Reply = object | object[] | void;
export type Methods = Record<keyof typeof METHODS, (request: Request) => Reply | Promise<Reply>>;

const CODES: Record<string, number> = { Unknown: 2, NotFound: 5, Unimplemented: 12, Internal: 13, Unavailable: 14 };
/** A compression flag and a length precede each message. */
const PREFIX = 5;

export const encode = (type: string, value: object): Uint8Array => root.lookupType(type).encode(value).finish();

function frame(bytes: Uint8Array): Buffer {
  const prefix = Buffer.alloc(PREFIX);
  prefix.writeUInt32BE(bytes.length, 1);
  return Buffer.concat([prefix, bytes]);
}

function unframe(body: Buffer): Buffer[] {
  const messages = [];
  for (let start = 0, end; start < body.length; start = end) {
    end = start + PREFIX + body.readUInt32BE(start + 1);
    messages.push(body.subarray(start + PREFIX, end));
  }
  return messages;
}

function statusOf(error: unknown) {
  if (error instanceof RpcFailure) return { code: CODES[error.code], message: error.description };
  if (error instanceof Failure) return { code: CODES.Unknown, message: error.message };
  return { code: CODES.Internal, message: `bug in the simulator: ${(error as Error).stack}` };
}

/** With the header `nodes`, apid names the node in each reply, and puts the node's error there too. */
async function answer(methods: Methods, name: string, body: Buffer, hostname?: string): Promise<Uint8Array[]> {
  if (!(name in METHODS)) throw new RpcFailure('Unimplemented', `the simulator does not serve ${name}`);
  const [input, output, listed] = METHODS[name as keyof Methods];
  const type = root.lookupType(input);
  const parts = unframe(body).map((each) => type.toObject(type.decode(each), { defaults: true, longs: Number }));
  const request = {
    ...parts[0],
    bytes: Buffer.concat(parts.flatMap(({ bytes }) => (bytes ? [bytes] : []))),
  } as Request;
  let replies: object[];
  try {
    const reply = (await methods[name as keyof Methods](request)) ?? {};
    replies = [reply].flat().map((each) => ({ ...each, metadata: hostname && { hostname } }));
  } catch (error) {
    if (!hostname) throw error;
    replies = [{ metadata: { hostname, error: (error as Error).message, status: statusOf(error) } }];
  }
  const messages = replies.map((reply) => encode(output, reply));
  return listed ? [encode('Replies', { messages })] : messages;
}

export async function serveCall(stream: ServerHttp2Stream, headers: IncomingHttpHeaders, methods: Methods) {
  // talosctl resets its stream when it is stopped.
  stream.on('error', () => {});
  let [frames, status] = [[] as Buffer[], { code: 0 as number | undefined, message: '' }];
  try {
    const body = await buffer(stream.iterator({ destroyOnReturn: false }));
    frames = (await answer(methods, headers[':path']?.split('/').pop() ?? '', body, headers.nodes?.toString())).map(
      frame,
    );
  } catch (error) {
    status = statusOf(error);
  }
  if (stream.closed || stream.destroyed) return;
  stream.on('wantTrailers', () =>
    stream.sendTrailers({ 'grpc-status': status.code, 'grpc-message': encodeURI(status.message) }),
  );
  stream.respond({ ':status': 200, 'content-type': 'application/grpc' }, { waitForTrailers: true });
  stream.end(Buffer.concat(frames));
}
