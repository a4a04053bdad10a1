/** A word, or any other mark but those that compilers add, drop or swap. */
const TOKEN = /[\w$]+|[^\s\w$;,'"`]/g;
const RUN_LENGTH = 4;
/** A run of tokens that occurs more often than this says nothing of its place. */
const MAX_PLACES = 20;
const MAX_LINES_AHEAD = 12;

export interface Place {
  file: string;
  line: number;
}

interface Run {
  key: string;
  line: number;
}

/** For output that has no source map: which line of the sources each of its lines, counted from 1, was made from. */
export function matchByContent(sources: ReadonlyMap<string, string>): (output: string) => Map<number, Place> {
  const places = new Map<string, Place[]>();
  for (const [file, text] of sources) {
    for (const { key, line } of runsOf(text)) {
      const known = places.get(key) ?? places.set(key, []).get(key);
      if (known && known.length <= MAX_PLACES) known.push({ file, line });
    }
  }
  return (output) => {
    const found = new Map<number, Place>();
    let last: Place | undefined;
    for (const { key, line } of runsOf(output)) {
      const all = places.get(key) ?? [];
      const place = all.length === 1 ? all[0] : all.find((it) => last && follows(it, last));
      if (!place) continue;
      last = place;
      if (all.length === 1 || !found.has(line)) found.set(line, place);
    }
    return found;
  };
}

function follows(place: Place, last: Place): boolean {
  return place.file === last.file && place.line >= last.line && place.line - last.line <= MAX_LINES_AHEAD;
}

/** Each run is on the line of its first token, which must be a word: brackets move from line to line. */
function runsOf(text: string): Run[] {
  const tokens = text
    .split('\n')
    .flatMap((line, index) => (line.match(TOKEN) ?? []).map((token) => ({ token, line: index + 1 })));
  return tokens.flatMap(({ token, line }, index) => {
    if (!/^[\w$]/.test(token)) return [];
    return {
      key: tokens
        .slice(index, index + RUN_LENGTH)
        .map((it) => it.token)
        .join(' '),
      line,
    };
  });
}
