import picocolors from 'picocolors';
import type { Diagnosis, Suspect } from '../model/diagnosis.js';
import { firstFew } from '../system/text.js';
import { terminalText } from './escape.js';
import { causesOf, headline, type Cause } from './outlook.js';
import {
  explainedTests,
  howItPassed,
  messageLines,
  notAnalysedNote,
  othersAndLegs,
  percent,
  remarkOn,
  sentence,
  shortName,
  stagesRun,
  suspectName,
  testName,
} from './wording.js';

type Colours = ReturnType<typeof picocolors.createColors>;

/** Warnings are left out: they were logged when they arose. */
export function renderTerminal(diagnosis: Diagnosis, minConfidence: number, colour: boolean): string {
  const colours = picocolors.createColors(colour);
  const nameOf = (suspect: Suspect): string => terminalText(shortName(suspect.name));
  const flaky = diagnosis.flaky.map((test) => `${terminalText(testName(test))} (${howItPassed(test)})`);
  const stages = stagesRun(diagnosis, terminalText);
  const paragraphs = [
    colours.bold(headline(diagnosis, minConfidence, nameOf)),
    ...causesOf(diagnosis).map((cause) => causeLines(cause, diagnosis, colours).join('\n')),
    notAnalysedNote(diagnosis),
    diagnosis.suspects.flatMap((suspect) => suspectLines(suspect, diagnosis, colours)).join('\n'),
    flaky.length > 0 && `Flaky, so not blamed on any code: ${firstFew(flaky, 10)}`,
    stages.length > 0 && colours.dim(`Ranked with: ${stages.join(' · ')}`),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

function causeLines(cause: Cause, diagnosis: Diagnosis, colours: Colours): string[] {
  const [first] = cause.failures;
  const { label, text } = remarkOn(cause, diagnosis);
  const remark = [label, terminalText(text)].filter(Boolean).join(' ');
  return [
    `${colours.red('✗')} ${terminalText(testName(first))}${othersAndLegs(cause, terminalText)}`,
    ...messageLines(first).map((line) => `    ${terminalText(line)}`),
    ...(remark ? [`  ${remark}`] : []),
  ];
}

function suspectLines(suspect: Suspect, diagnosis: Diagnosis, colours: Colours): string[] {
  const rank = `${suspect.rank}.`.padStart(3);
  const name = colours.bold(terminalText(suspectName(suspect, diagnosis)));
  const place = colours.cyan(terminalText(`${suspect.path}:${suspect.line}`));
  const explainsSome = suspect.explains.length > 0 && suspect.explains.length < diagnosis.failures.length;
  const explains = explainsSome ? ` Explains ${explainedTests(suspect, diagnosis, terminalText)}.` : '';
  return [
    `${rank} ${percent(suspect.confidence).padStart(3)}  ${name}  ${place}`,
    `         ${colours.dim(terminalText(sentence(suspect.reason)) + explains)}`,
  ];
}
