import picocolors from 'picocolors';
import type { Diagnosis, Suspect } from '../model/diagnosis.js';
import { firstFew } from '../system/text.js';
import { terminalText } from './escape.js';
import { headline, unexplainedNote, type Telling } from './headline.js';
import { outlookOf, type Cause, type ProvedCause } from './outlook.js';
import { breaksNote, patchExcerpt, proofCaveats, proofClaim } from './proof.js';
import {
  causeTitle,
  explainedTests,
  howItPassed,
  kindNote,
  messageLines,
  notAnalysedNote,
  oldFailuresNote,
  percent,
  rankingTitle,
  remarkOn,
  reproduceCommand,
  sentence,
  shortName,
  stagesRun,
  suspectName,
  testName,
} from './wording.js';

const MAX_PATCH_LINES = 40;

interface Screen {
  diagnosis: Diagnosis;
  colours: ReturnType<typeof picocolors.createColors>;
}

/** Warnings are left out: they were logged when they arose. */
export function renderTerminal(diagnosis: Diagnosis, telling: Telling, colour: boolean): string {
  const colours = picocolors.createColors(colour);
  const screen = { diagnosis, colours };
  const { broken, proved, open, ranking } = outlookOf(diagnosis, telling.minConfidence);
  const suspect = ({ name }: Suspect): string => terminalText(shortName(name));
  const title = headline(diagnosis, telling, { suspect, code: terminalText, prose: terminalText });
  const flaky = diagnosis.flaky.map((test) => `${terminalText(testName(test))} (${howItPassed(test)})`);
  const stages = stagesRun(diagnosis, terminalText);
  const scope = rankingTitle(diagnosis);
  const paragraphs = [
    colours.bold(title),
    unexplainedNote(diagnosis, terminalText),
    ...broken.map((cause) => causeLines(cause, screen).join('\n')),
    ...proved.flatMap((cause) => proofParagraphs(cause, title, screen)),
    ...proofCaveats(proved.map(({ proof }) => proof)),
    ...open.map((cause) => causeLines(cause, screen).join('\n')),
    oldFailuresNote(diagnosis, telling.baseName, terminalText, terminalText),
    notAnalysedNote(diagnosis),
    ranking.length > 0 && scope && `${scope}:`,
    ranking.flatMap((one) => suspectLines(one, screen)).join('\n'),
    flaky.length > 0 && `Flaky, so not blamed on any code: ${firstFew(flaky, 10)}`,
    stages.length > 0 && colours.dim(`Ranked with: ${stages.join(' · ')}`),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

function proofParagraphs(
  { proof, suspects, failures }: ProvedCause,
  title: string,
  screen: Screen,
): string[] {
  const { diagnosis, colours } = screen;
  const claim = proofClaim(proof, diagnosis);
  const paint = (line: string) =>
    line.startsWith('+') ? colours.green(line) : line.startsWith('-') ? colours.red(line) : line;
  const patch = patchExcerpt(proof.patch, MAX_PATCH_LINES).map((line) => `    ${paint(terminalText(line))}`);
  return [
    claim === title ? '' : colours.bold(claim),
    [...suspects.map((suspect) => `  ${nameAndPlace(suspect, screen)}`), ...patch].join('\n'),
    failureLines(failures, screen).join('\n'),
    breaksNote(proof, terminalText),
  ];
}

function failureLines(failures: Cause['failures'], { colours }: Screen): string[] {
  const [first] = failures;
  const place = first.kind !== 'test' && first.location;
  const command = reproduceCommand(first);
  const title = causeTitle(failures, terminalText(testName(first)), terminalText);
  return [
    `${colours.red('✗')} ${title}${place ? `  ${colours.cyan(terminalText(`${place.path}:${place.line}`))}` : ''}`,
    ...messageLines(first).map((line) => `    ${terminalText(line)}`),
    ...(command ? [colours.dim(`  Reproduce: ${command}`)] : []),
  ];
}

function causeLines(cause: Cause, screen: Screen): string[] {
  const { label, text } = remarkOn(cause, screen.diagnosis);
  const remark = [label, terminalText(text)].filter(Boolean).join(' ');
  return [
    ...failureLines(cause.failures, screen),
    ...(remark ? [`  ${remark}`] : []),
    ...cause.likelyChanges.flatMap((suspect, index) => [
      `  ${index === 0 ? 'Likely cause:' : 'Or:'} ${nameAndPlace(suspect, screen)}`,
      `    ${screen.colours.dim(terminalText(sentence(suspect.reason)))}`,
    ]),
  ];
}

function nameAndPlace(suspect: Suspect, { diagnosis, colours }: Screen): string {
  const name = colours.bold(terminalText(suspectName(suspect, diagnosis)));
  return `${name}${kindNote(suspect)}  ${colours.cyan(terminalText(`${suspect.path}:${suspect.line}`))}`;
}

function suspectLines(suspect: Suspect, screen: Screen): string[] {
  const { diagnosis, colours } = screen;
  const rank = `${suspect.rank}.`.padStart(3);
  const explainsSome = suspect.explains.length > 0 && suspect.explains.length < diagnosis.failures.length;
  const explains = explainsSome ? ` Explains ${explainedTests(suspect, diagnosis, terminalText)}.` : '';
  return [
    `${rank} ${percent(suspect.confidence).padStart(3)}  ${nameAndPlace(suspect, screen)}`,
    `         ${colours.dim(terminalText(sentence(suspect.reason)) + explains)}`,
  ];
}
