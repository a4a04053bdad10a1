import type { Frame, Thrown } from './language.js';

const MARKER = /^(at|❯) (async )?(new )?/;
const POSITION = /:(\d+):\d+(\)?)(?: \{)?$/;
/** As Vitest, Node, Jest and node:test print them. */
const CAUSE = /^(Caused by:|\[cause\]:|Cause:$|cause:(?= [A-Z]\w*Error\b)) ?/;

/** Reads a trace as Node and Jest print it, or in Vitest's own style. */
export function parseV8Trace(trace: string): Thrown[] {
  let current: Thrown = { heading: '', frames: [] };
  const chain = [current];
  for (const line of trace.split('\n')) {
    const text = line.trim();
    const frame = frameOf(text);
    if (frame) current.frames.push(frame);
    else if (CAUSE.test(text))
      chain.push((current = { heading: `${text.replace(CAUSE, '')}\n`, frames: [] }));
    else if (current.frames.length === 0 && !MARKER.test(text)) current.heading += `${text}\n`;
  }
  if (chain.every(({ frames }) => frames.length === 0)) return [];
  return chain.map(({ heading, frames }) => ({ heading: heading.trim(), frames }));
}

// at Cart.total (/app/cart.js:4:2), at file:///app/cart.js:4:2, or ❯ Cart.total src/cart.ts:4:2
function frameOf(text: string): Frame | undefined {
  const marker = MARKER.exec(text);
  const position = marker && POSITION.exec(text);
  if (!marker || !position) return undefined;
  const place = text.slice(marker[0].length, position.index).replace(/ \[as [^[\]]*\]/, '');
  const separator = position[2] ? ' (' : marker[1] === '❯' ? ' ' : undefined;
  const nameEnd = separator === undefined ? -1 : place.indexOf(separator);
  // Vitest puts only a space between the name and the path, which may hold spaces too.
  const name = nameEnd < 0 || place.slice(0, nameEnd).includes('/') ? undefined : place.slice(0, nameEnd);
  return {
    file: name === undefined ? place : place.slice(name.length + (separator?.length ?? 0)),
    line: Number(position[1]),
    name: name?.split(/[. ]/).at(-1),
    text,
  };
}
