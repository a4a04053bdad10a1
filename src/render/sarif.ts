import { createHash } from 'node:crypto';
import type { Diagnosis, Suspect } from '../model/diagnosis.js';
import { confidentSuspects, testsRan } from '../model/policy.js';
import { jsonText, terminalText } from './escape.js';
import { encodePath } from './permalink.js';
import { suspectSummary } from './suspect-note.js';

const RULE = {
  id: 'suspect-method',
  name: 'SuspectMethod',
  shortDescription: { text: 'Method suspected of causing a test failure' },
  fullDescription: { text: 'Tests failed, and the evidence points to this method.' },
  help: { text: 'Read the method against the failing tests. The ranking is a hypothesis, not a proof.' },
};

/** SARIF 2.1.0. Suspects that reach the threshold are warnings, and the others notes. */
export function renderSarif(diagnosis: Diagnosis, minConfidence: number): string {
  const confident = new Set(confidentSuspects(diagnosis, minConfidence));
  const notifications = diagnosis.warnings.map((text) => ({ level: 'warning', message: message(text) }));
  return jsonText({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'farloc', rules: [RULE] } },
        invocations: [
          { executionSuccessful: testsRan(diagnosis), toolExecutionNotifications: notifications },
        ],
        results: diagnosis.suspects.map((suspect) => ({
          ruleId: RULE.id,
          level: confident.has(suspect) ? 'warning' : 'note',
          message: message(suspectSummary(suspect, diagnosis)),
          rank: Math.round(suspect.confidence * 1000) / 10,
          locations: [locationOf(suspect)],
          partialFingerprints: { 'method/v1': fingerprintOf(suspect) },
        })),
      },
    ],
  });
}

// In SARIF's plain text, brackets make a link and braces a placeholder.
function message(text: string): { text: string } {
  return {
    text: terminalText(text)
      .replace(/[\\[\]]/g, '\\$&')
      .replace(/[{}]/g, '$&$&'),
  };
}

function locationOf({ path, startLine, endLine, signature }: Suspect): object {
  return {
    physicalLocation: { artifactLocation: { uri: encodePath(path) }, region: { startLine, endLine } },
    logicalLocations: [{ fullyQualifiedName: signature, kind: 'function' }],
  };
}

function fingerprintOf({ path, signature }: Suspect): string {
  return createHash('sha256').update(`${path}\n${signature}`).digest('hex');
}
