let table: Uint32Array | undefined;

function remainderOf(byte: number): number {
  let remainder = byte;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
}

/** gzip's checksum, continued from that of the bytes before. fflate has one, but does not export it. */
export function crc32(bytes: Uint8Array, before: number): number {
  const remainders = (table ??= Uint32Array.from({ length: 256 }, (_, byte) => remainderOf(byte)));
  let crc = ~before;
  for (let i = 0; i < bytes.length; i++)
    crc = (crc >>> 8) ^ (remainders[(crc ^ (bytes[i] as number)) & 0xff] as number);
  return ~crc >>> 0;
}
