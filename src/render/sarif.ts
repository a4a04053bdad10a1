import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { Diagnosis, FailureSummary, Proof, Suspect } from '../model/diagnosis.js';
import { confidentSuspects, isBroken } from '../model/policy.js';
import { jsonText, terminalText } from './escape.js';
import { readProofPatch, type Edit } from './patch.js';
import { encodePath } from './permalink.js';
import { proofClaim } from './proof.js';
import { suspectSummary } from './suspect-note.js';
import { messageLines, testName } from './wording.js';

const SUSPECT_RULE = {
  id: 'suspect-method',
  name: 'SuspectMethod',
  shortDescription: { text: 'Code suspected of causing a test failure' },
  fullDescription: { text: 'Tests failed, and the evidence points here.' },
  help: { text: 'Read the code against the failing tests. The ranking is a hypothesis, not a proof.' },
};
const PROOF_RULE = {
  id: 'proved-cause',
  name: 'ProvedCause',
  shortDescription: { text: 'Proved cause of a test failure' },
  fullDescription: { text: 'The failing tests pass when these lines are patched.' },
  help: { text: 'The patch shows the cause. If the new behaviour is meant, update the tests instead.' },
};
const BUILD_RULE = {
  id: 'broken-build',
  name: 'BrokenBuild',
  shortDescription: { text: 'Error that broke the build' },
  fullDescription: { text: 'Code did not compile or load, or the test run crashed.' },
  help: { text: 'Fix this error first. Tests may not have run because of it.' },
};

const LOGICAL_KINDS: Record<Suspect['kind'], string> = {
  method: 'function',
  field: 'member',
  module: 'module',
  test: 'function',
  resource: 'resource',
  dependency: 'resource',
};

export interface SarifOptions {
  minConfidence: number;
  /** What makes a path relative to the repository. */
  prefix?: string;
  /** False for a patch that masking has changed, which nobody should apply. */
  isExact?: (proof: Proof) => boolean;
}

/** SARIF 2.1.0. A proof and a build error are errors, suspects at the threshold warnings, and the others notes. */
export function renderSarif(diagnosis: Diagnosis, options: SarifOptions): string {
  const notifications = diagnosis.warnings.map((text) => ({ level: 'warning', message: message(text) }));
  const confident = confidentSuspects(diagnosis, options.minConfidence);
  const isConfident = (suspect: Suspect) =>
    confident.some(({ path, signature }) => path === suspect.path && signature === suspect.signature);
  return jsonText({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'farloc', rules: [SUSPECT_RULE, PROOF_RULE, BUILD_RULE] } },
        // It speaks of farloc, not of the tests, and upload-sarif fails the job when it is false.
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        results: [
          ...diagnosis.failures.filter(isBroken).flatMap((failure) => buildResult(failure, options)),
          ...diagnosis.suspects.map((suspect) => ({
            ruleId: (suspect.proof ? PROOF_RULE : SUSPECT_RULE).id,
            level: isConfident(suspect) ? (suspect.proof ? 'error' : 'warning') : 'note',
            ...suspectResult(suspect, diagnosis, options),
          })),
        ],
      },
    ],
  });
}

function buildResult(failure: FailureSummary, options: SarifOptions): object[] {
  if (!failure.location) return [];
  const { path, line } = failure.location;
  const physicalLocation = { artifactLocation: artifact(path, options), region: { startLine: line } };
  const text = [testName(failure), messageLines(failure).join(' ')].join(': ');
  return [
    { ruleId: BUILD_RULE.id, level: 'error', message: message(text), locations: [{ physicalLocation }] },
  ];
}

function suspectResult(suspect: Suspect, diagnosis: Diagnosis, options: SarifOptions): object {
  const { path, startLine, endLine, signature, kind, proof } = suspect;
  const fingerprint = createHash('sha256').update(`${options.prefix ?? ''}${path}\n${signature}`);
  return {
    message: message(suspectSummary(suspect, diagnosis)),
    rank: Math.round(suspect.confidence * 1000) / 10,
    locations: [
      {
        physicalLocation: { artifactLocation: artifact(path, options), region: { startLine, endLine } },
        logicalLocations: [{ fullyQualifiedName: signature, kind: LOGICAL_KINDS[kind] }],
      },
    ],
    partialFingerprints: { 'method/v1': fingerprint.digest('hex') },
    fixes: proof ? fixesOf(proof, diagnosis, options) : undefined,
  };
}

/** A SARIF fix can only edit files that are there. */
function fixesOf(proof: Proof, diagnosis: Diagnosis, options: SarifOptions): object[] | undefined {
  const files = readProofPatch(proof.patch);
  const isPlain = files.length > 0 && files.every(({ isPlainEdit }) => isPlainEdit);
  if (!isPlain || options.isExact?.(proof) === false) return undefined;
  const artifactChanges = files.map(({ path, edits }) => ({
    artifactLocation: artifact(path, options),
    replacements: edits.map(replacementOf),
  }));
  return [{ description: message(`${proofClaim(proof, diagnosis)}.`), artifactChanges }];
}

function replacementOf({ line, removed, added, removedLacksEnd, addedLacksEnd }: Edit): object {
  // A region takes in a line break only by ending at the start of the next line.
  const end = removedLacksEnd
    ? { endLine: line + removed.length - 1, endColumn: (removed.at(-1)?.length ?? 0) + 1 }
    : { endLine: line + removed.length, endColumn: 1 };
  const text = added.join('\n') + (added.length === 0 || addedLacksEnd ? '' : '\n');
  return { deletedRegion: { startLine: line, startColumn: 1, ...end }, insertedContent: { text } };
}

function artifact(path: string, { prefix = '' }: SarifOptions): { uri: string } {
  return { uri: encodePath(posix.normalize(prefix + path)) };
}

// In SARIF's plain text, brackets make a link and braces a placeholder.
function message(text: string): { text: string } {
  return {
    text: terminalText(text)
      .replace(/[\\[\]]/g, '\\$&')
      .replace(/[{}]/g, '$&$&'),
  };
}
