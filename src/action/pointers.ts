import type { Options } from '../config/schema.js';
import { anchorLine } from '../github/anchor.js';
import type { WantedComment } from '../github/comments.js';
import { hashOf } from '../github/marker.js';
import { diffLinesOf, type FileChange } from '../model/change.js';
import type { Suspect } from '../model/diagnosis.js';
import { confidentSuspects } from '../model/policy.js';
import type { Links } from '../render/permalink.js';
import { suspectComment, suspectSummary } from '../render/suspect-note.js';
import { placeInHead } from './head-view.js';
import type { Result } from './result.js';
import type { Annotation } from './runner.js';

/** The suspects to point at in the code, by the key of their method. Rank alone chooses them. */
export function flaggedSuspects(
  result: Result,
  { minConfidence, maxComments }: Options,
): Map<string, Suspect> {
  const flagged = new Map<string, Suspect>();
  for (const suspect of confidentSuspects(result, minConfidence).slice(0, maxComments)) {
    const method = hashOf(result.run.prefix + suspect.path, suspect.signature);
    if (!flagged.has(method)) flagged.set(method, suspect);
  }
  return flagged;
}

/** A line comment within a hunk, a file comment elsewhere in a changed file, and none in an untouched file. */
export function commentsFor(
  flagged: ReadonlyMap<string, Suspect>,
  result: Result,
  files: readonly FileChange[],
  links: Links,
): WantedComment[] {
  return [...flagged].flatMap(([method, suspect]) => {
    const file = files.find(({ path }) => path === result.run.prefix + suspect.path);
    if (!file || file.status === 'deleted') return [];
    const head = placeInHead(result, suspect);
    const line = head && anchorLine(diffLinesOf(file), head, head.line);
    return [
      { method, path: file.path, line, body: suspectComment(suspect, result, links, result.run.label) },
    ];
  });
}

export function annotationFor(suspect: Suspect, result: Result): Annotation {
  return {
    title: `farloc: suspect ${suspect.rank}`,
    message: suspectSummary(suspect, result),
    file: result.run.prefix + suspect.path,
    startLine: (placeInHead(result, suspect) ?? suspect).line,
  };
}
