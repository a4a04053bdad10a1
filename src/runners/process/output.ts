import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate, setTimeout } from 'node:timers/promises';

/** A process that outlives the command may hold its pipes open. They are read until this long a silence. */
const SILENCE_MS = 250;
const MAX_DRAIN_MS = 5000;
const MAX_LINE_BYTES = 4 * 1024 * 1024;
const LINE_FEED = 0x0a;

/** Hands on a stream's bytes as runs of whole lines, so that two streams can be merged. An endless line is broken. */
export function readWholeLines(stream: Readable, take: (lines: Buffer) => void): () => void {
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  const flush = (last: Buffer) => {
    take(Buffer.concat([...pending, last]));
    [pending, pendingBytes] = [[], 0];
  };
  const endLine = () => {
    if (pendingBytes > 0) flush(Buffer.of(LINE_FEED));
  };
  stream.on('data', (chunk: Buffer) => {
    const end = chunk.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) flush(chunk.subarray(0, end));
    pending.push(chunk.subarray(end));
    pendingBytes += chunk.length - end;
    if (pendingBytes > MAX_LINE_BYTES) endLine();
  });
  return endLine;
}

/** Reads what a command that has exited left in its pipes, and closes them. */
export async function drain(streams: readonly Readable[]): Promise<void> {
  const closed = Promise.allSettled(streams.map((stream) => finished(stream, { writable: false })));
  let chunks = 0;
  for (const stream of streams) stream.on('data', () => chunks++).resume();
  const deadline = performance.now() + MAX_DRAIN_MS;
  for (let seen = -1; seen < chunks && performance.now() < deadline;) {
    seen = chunks;
    if (await Promise.race([closed, setTimeout(SILENCE_MS, undefined, { ref: false })])) break;
    // On a busy machine the timer can fire before the pipes have been looked at.
    await setImmediate();
  }
  for (const stream of streams) stream.destroy();
}
