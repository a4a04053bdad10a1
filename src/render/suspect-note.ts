import type { Diagnosis, Proof, Suspect } from '../model/diagnosis.js';
import { isBroken } from '../model/policy.js';
import { backticksAround, codeBlock, codeSpan, prose } from './escape.js';
import { failuresAt } from './outlook.js';
import { linked, type Links } from './permalink.js';
import { breaksNote, patchExcerpt, proofCaveats, proofClaim } from './proof.js';
import {
  explainedTests,
  messageLines,
  percent,
  sentence,
  shortName,
  suspectName,
  testName,
  type Quote,
} from './wording.js';

const MAX_PATCH_LINES = 30;

/** One suspect in plain text, for an annotation or SARIF. The caller escapes it. */
export function suspectSummary(suspect: Suspect, diagnosis: Diagnosis): string {
  const name = suspectName(suspect, diagnosis);
  const { proof } = suspect;
  if (!proof) return `${claimAbout(name, suspect, diagnosis, String)} ${sentence(suspect.reason)}`.trim();
  const tests = explainedTests({ explains: proof.passes }, diagnosis, String);
  return `${proofClaim(proof, diagnosis, name)}: ${tests}. ${caveatOf(proof, String)}`;
}

/** One suspect in Markdown, for a comment on the diff. `label` names the job, and `suggested` replaces its lines. */
export function suspectComment(
  suspect: Suspect,
  diagnosis: Diagnosis,
  links: Links,
  label: string,
  suggested?: readonly string[],
): string {
  const name = linked(codeSpan(suspectName(suspect, diagnosis)), links.urlOf(suspect));
  const { proof } = suspect;
  const [failure] = failuresAt(diagnosis, proof?.passes ?? suspect.explains);
  const message = failure && (proof ?? isBroken(failure)) ? messageLines(failure) : [];
  const shown = message.length > 0 ? codeBlock(message) : '';
  const blocks = proof
    ? [
        `**${proofClaim(proof, diagnosis)}.**`,
        suggested
          ? suggestionBlock(suggested)
          : codeBlock(patchExcerpt(proof.patch, MAX_PATCH_LINES), 'diff'),
        failure && `As ${name} stands, ${codeSpan(testName(failure))} fails${shown ? ':' : '.'}`,
        shown,
        caveatOf(proof, codeSpan),
      ]
    : [claimAbout(`**${name}**`, suspect, diagnosis, codeSpan), shown, prose(sentence(suspect.reason))];
  const role = proof ? 'proved' : `suspect ${suspect.rank}`;
  const footer = `<sub>farloc · ${role} · line ${links.lineOf(suspect)} · ${prose(shortName(label))}</sub>`;
  return [...blocks, footer].filter(Boolean).join('\n\n');
}

function caveatOf(proof: Proof, quote: Quote): string {
  return [breaksNote(proof, quote), ...proofCaveats([proof])].join(' ').trim();
}

/** GitHub commits what the fence holds, so nothing in it is escaped. */
function suggestionBlock(lines: readonly string[]): string {
  const content = lines.map((line) => `${line}\n`).join('');
  const fence = backticksAround(content, 3);
  return `${fence}suggestion\n${content}${fence}`;
}

function claimAbout(name: string, suspect: Suspect, diagnosis: Diagnosis, quote: Quote): string {
  const failures = failuresAt(diagnosis, suspect.explains);
  if (failures.length > 0 && failures.every(isBroken)) return `${name} may be why the build failed.`;
  const tests = explainedTests(suspect, diagnosis, quote) || 'tests';
  return `${name} may be why ${tests} failed (${percent(suspect.confidence)} confidence).`;
}
