import type { Diagnosis, Suspect } from '../model/diagnosis.js';
import { codeSpan, prose } from './escape.js';
import { linked, type Links } from './permalink.js';
import { explainedTests, percent, sentence, shortName, suspectName, type Quote } from './wording.js';

/** One suspect in plain text, for an annotation or SARIF. The caller escapes it. */
export function suspectSummary(suspect: Suspect, diagnosis: Diagnosis): string {
  const claim = claimAbout(suspectName(suspect, diagnosis), suspect, diagnosis, String);
  return `${claim} ${sentence(suspect.reason)}`.trim();
}

/** One suspect in Markdown, for a comment on the diff. `label` names the job. */
export function suspectComment(suspect: Suspect, diagnosis: Diagnosis, links: Links, label: string): string {
  const name = linked(codeSpan(suspectName(suspect, diagnosis)), links.urlOf(suspect));
  return [
    claimAbout(`**${name}**`, suspect, diagnosis, codeSpan),
    prose(sentence(suspect.reason)),
    `<sub>farloc · suspect ${suspect.rank} · line ${links.lineOf(suspect)} · ${prose(shortName(label))}</sub>`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function claimAbout(name: string, suspect: Suspect, diagnosis: Diagnosis, quote: Quote): string {
  const tests = explainedTests(suspect, diagnosis, quote) || 'tests';
  return `${name} may be why ${tests} failed (${percent(suspect.confidence)} confidence).`;
}
