import * as ipaddr from 'ipaddr.js';

export type Family = 4 | 6;

/** For a literal address or CIDR. */
export const familyOf = (text: string): Family => (text.includes(':') ? 6 : 4);

const bitsOf = (family: Family): number => (family === 4 ? 32 : 128);

export const toInteger = (address: string): bigint =>
  ipaddr
    .parse(address)
    .toByteArray()
    .reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n);

/** The address `offset` places on, or nothing past the end of its family. */
export function addressPlus(address: string, offset: number): string | undefined {
  const bits = bitsOf(familyOf(address));
  const sum = toInteger(address) + BigInt(offset);
  if (sum >> BigInt(bits) !== 0n) return undefined;
  const bytes = Buffer.from(sum.toString(16).padStart(bits / 4, '0'), 'hex');
  return ipaddr.fromByteArray([...bytes]).toString();
}

export const prefixLength = (cidr: string): number => Number(cidr.split('/')[1]);

/** The range that holds only this address. The family is passed, since the address may be a token. */
export const hostRange = (address: string, family: Family): string => `${address}/${bitsOf(family)}`;

/** The address as it stands in a URL. */
export const urlHost = (address: string, family: Family): string => (family === 6 ? `[${address}]` : address);
