import type { Options } from '../config/schema.js';
import { anchorLine } from '../github/anchor.js';
import type { WantedComment } from '../github/comments.js';
import type { ChangedFiles } from '../github/files.js';
import { hashOf } from '../github/marker.js';
import { diffLinesOf } from '../model/change.js';
import type { Proof, Suspect } from '../model/diagnosis.js';
import { confidentSuspects } from '../model/policy.js';
import type { Links } from '../render/permalink.js';
import { suspectComment, suspectSummary } from '../render/suspect-note.js';
import { placeInHead } from './head-view.js';
import type { Result } from './result.js';
import type { Annotation } from './runner.js';
import { suggestionFor } from './suggestion.js';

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
  { files, patches }: ChangedFiles,
  { links, maySuggest }: { links: Links; maySuggest: (proof: Proof) => boolean },
): WantedComment[] {
  return [...flagged].flatMap(([method, suspect]) => {
    const file = files.find(({ path }) => path === result.run.prefix + suspect.path);
    if (!file) return [];
    const head = placeInHead(result, suspect);
    const line = head && anchorLine(diffLinesOf(file), head, head.line);
    const bodyWith = (lines?: string[]) => suspectComment(suspect, result, links, result.run.label, lines);
    const { proof } = suspect;
    const fitting = proof && maySuggest(proof) ? suggestionFor(proof.patch, result, patches) : undefined;
    const suggestion =
      fitting?.path === file.path ? { ...fitting, body: bodyWith(fitting.lines) } : undefined;
    return [{ method, path: file.path, line, body: bodyWith(), suggestion }];
  });
}

export function annotationFor(suspect: Suspect, result: Result): Annotation {
  return {
    title: `farloc: ${suspect.proof ? 'proved cause' : `suspect ${suspect.rank}`}`,
    message: suspectSummary(suspect, result),
    file: result.run.prefix + suspect.path,
    startLine: (placeInHead(result, suspect) ?? suspect).line,
  };
}
