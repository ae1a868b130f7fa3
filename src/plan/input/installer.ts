import { Flaw } from './rule';
import { string } from './scalars';

const REFERENCE =
  /^(\[[0-9a-f:]+\]|[\w.-]+)(:\d+)?(\/[a-z0-9][a-z0-9._-]*)*(:\w[\w.-]{0,127})?(@sha256:[0-9a-f]{64})?$/;
const FROM_FACTORY = /\/(?:([a-z0-9-]+)-)?installer(-secureboot)?\/[0-9a-f]{64}(?:[:@]|$)/;

export const installerImage = string((text) => {
  const example = 'factory.talos.dev/nocloud-installer/<schematic ID>:<version>';
  if (!REFERENCE.test(text)) return new Flaw('is not a container image', `write it as ${example}`);
  const factory = FROM_FACTORY.exec(text);
  // After such an install, Talos no longer reads the cloud-init drive, or runs no guest agent.
  return (factory && factory[1] !== 'nocloud') || /^ghcr\.io\/siderolabs\/installer([:@]|$)/.test(text)
    ? new Flaw('is not a nocloud installer', `use ${example}`)
    : text;
});

/** How an installer contradicts the image that it goes with, as far as the literal parts of its name tell. */
export function installerFlaw(installer: string, talosVersion?: string, secureBoot?: boolean): Flaw | undefined {
  const tag = /:(v1\.\d+\.\d+(?:-(?:alpha|beta|rc)\.\d+)?)(?:@|$)/.exec(installer)?.[1];
  if (tag && talosVersion && tag !== talosVersion) {
    return new Flaw(`installs Talos ${tag}, but talosVersion is ${talosVersion}`, 'make them agree, or drop the tag');
  }
  // The Talos provider reads the running version back as the tag, and upgrades on any difference. It keeps a digest.
  const ownTag = /^[^@]*:(\w[\w.-]*)$/.exec(installer)?.[1];
  if (ownTag && talosVersion && ownTag !== talosVersion) {
    const reason = `has the tag ${ownTag}, not ${talosVersion}, so every deploy would upgrade every node again`;
    return new Flaw(reason, `push it with the tag ${talosVersion}, or name it by its digest`);
  }
  const factory = FROM_FACTORY.exec(installer);
  if (!factory || secureBoot === undefined || secureBoot === (factory[2] !== undefined)) return undefined;
  const wanted = `use the nocloud-installer${secureBoot ? '-secureboot' : ''}, or change secureBoot`;
  return new Flaw(`is ${secureBoot ? 'not ' : ''}for Secure Boot, but secureBoot is ${secureBoot}`, wanted);
}
