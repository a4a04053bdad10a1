const HEADER = 0x01;
const SESSION = 0x10;
const CLASS = 0x11;
const HEADER_BYTES = 5;

/** What one JVM wrote to a JaCoCo data file. */
export interface Session {
  /** A data file of its own. */
  bytes: Buffer;
  /** The classes that ran: each one's name, with slashes, and its checksum as the agent names a dumped class. */
  classes: { name: string; id: string }[];
}

/** Splits a JaCoCo data file, in which each JVM starts with a header. A damaged end is left out. */
export function sessionsOf(data: Buffer): Session[] {
  const sessions: Session[] = [];
  let start = 0;
  for (let at = 0; at < data.length;) {
    const block = blockAt(data, at);
    if (!block || block.end > data.length) break;
    if (data[at] === HEADER) {
      start = at;
      sessions.push({ bytes: Buffer.alloc(0), classes: [] });
    }
    const session = sessions.at(-1);
    if (!session) break;
    if (block.ran) session.classes.push(block.ran);
    session.bytes = data.subarray(start, block.end);
    at = block.end;
  }
  return sessions;
}

function blockAt(data: Buffer, at: number): { end: number; ran?: Session['classes'][number] } | undefined {
  if (data[at] === HEADER) return { end: at + HEADER_BYTES };
  if (at + 11 > data.length) return undefined;
  // A session has a name and two times.
  if (data[at] === SESSION) return { end: at + 3 + data.readUInt16BE(at + 1) + 16 };
  if (data[at] !== CLASS) return undefined;
  const nameEnd = at + 11 + data.readUInt16BE(at + 9);
  const ran = { id: data.toString('hex', at + 1, at + 9), name: data.toString('utf8', at + 11, nameEnd) };
  return { end: endOfProbes(data, nameEnd), ran };
}

/** Their count in groups of seven bits, lowest first, then a bit for each. */
function endOfProbes(data: Buffer, start: number): number {
  let count = 0;
  for (let at = start; at < start + 5; at++) {
    const byte = data[at] ?? 0;
    count += (byte & 0x7f) * 128 ** (at - start);
    if (byte < 0x80) return at + 1 + Math.ceil(count / 8);
  }
  return Infinity;
}
