import { mapLine, mapSpan } from '../changes/line-map.js';
import type { Span } from '../model/unit.js';
import { permalink, type Links, type Place } from '../render/permalink.js';
import type { Result } from './result.js';

export interface HeadPlace extends Span {
  line: number;
}

/** Where a method stands in the head commit. Undefined when only the merge has it, or the lines are unknown. */
export function placeInHead({ run }: Result, place: Place & { line?: number }): HeadPlace | undefined {
  const map = run.lineMaps.find(({ path }) => path === place.path)?.map;
  const span = map && mapSpan(map, place);
  return span && { ...span, line: mapLine(map, place.line ?? place.startLine) ?? span.startLine };
}

/** Links go to the head commit, which the reviewer is reading, and else to the commit that was tested. */
export function linksOf(result: Result, repositoryUrl: string): Links {
  const { prefix, headCommit, testedCommit } = result.run;
  return {
    urlOf: (place) => {
      const head = placeInHead(result, place);
      const commit = head ? headCommit : testedCommit;
      return permalink(repositoryUrl, commit, { ...(head ?? place), path: prefix + place.path });
    },
    lineOf: (place) => (placeInHead(result, place) ?? place).line,
  };
}
