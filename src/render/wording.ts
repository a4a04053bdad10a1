import { posix } from 'node:path';
import type { Diagnosis, FailureSummary, FlakyTest, Suspect } from '../model/diagnosis.js';
import { commonVerdict, isBroken, provedFailures } from '../model/policy.js';
import { counted, firstFew, singleLine, truncate } from '../system/text.js';
import { terminalText } from './escape.js';
import { failuresAt, type Cause } from './outlook.js';

const NAME_LENGTH = 120;
const SENTENCE_LENGTH = 400;
const COMMAND_LENGTH = 400;
const MESSAGE_LINES = 5;
const MESSAGE_LINE_LENGTH = 240;
/** Testing Library adds the whole page to a message. */
const PAGE_DUMP = /\n(Ignored nodes: |Here are the (accessible|available) roles:).*/s;

/** Makes one piece of untrusted text safe for its destination. */
export type Quote = (text: string) => string;

/** `CartTest.appliesCoupon`: a reviewer does not need the package. */
export function testName({ className, name }: Pick<FailureSummary, 'className' | 'name'>): string {
  const isJavaStyle = /^[\w$.]+\.[A-Z][\w$]*$/.test(className);
  // pytest's reports give its own name to what has no class. A long path would crowd out the title.
  const isLongPath = /^\S+\.[cm]?[jt]sx?$/.test(className) && className.length + name.length > NAME_LENGTH;
  const plain =
    className === 'pytest' ? '' : isLongPath && name !== className ? posix.basename(className) : className;
  const owner = isJavaStyle ? className.slice(className.lastIndexOf('.') + 1) : plain;
  const isTitle = /\s/.test(owner + name.replace(/[([].*/s, '')) || /\.[cm]?[jt]sx?$/.test(owner);
  const separator = isTitle ? ' › ' : '.';
  return shortName(owner === '' || name.startsWith(owner) ? name : `${owner}${separator}${name}`);
}

/** The signature only where the name alone would not tell two suspects apart. */
export function suspectName(suspect: Suspect, { suspects }: Diagnosis): string {
  const isOverloaded = suspects.some(
    (other) => other.name === suspect.name && other.signature !== suspect.signature,
  );
  return shortName(isOverloaded ? suspect.signature : suspect.name);
}

export function shortName(name: string): string {
  return truncate(singleLine(name), NAME_LENGTH);
}

/** Never 0% or 100%: farloc is not that sure. Rounded down, so that it never seems to reach a threshold it missed. */
export function percent(confidence: number): string {
  const whole = Math.floor(confidence * 100 + 1e-9);
  return whole < 1 ? '<1%' : `${Math.min(99, whole)}%`;
}

/** A phrase as a sentence of bounded length. A leading identifier keeps its case. */
export function sentence(phrase: string): string {
  const text = truncate(singleLine(phrase), SENTENCE_LENGTH);
  const capitalised = text.replace(/^[a-z](?=[a-z]*[ ,;])/, (letter) => letter.toUpperCase());
  return text === '' || /[.!?…]$/.test(text) ? capitalised : `${capitalised}.`;
}

/** For a suspect that a reader would otherwise take for a method. */
export function kindNote({ kind }: Suspect): string {
  const label = { method: '', module: 'top level', test: 'test code' }[kind as string] ?? kind;
  return label && ` (${label})`;
}

/** The first lines of a failure's deepest cause, led by the exception unless that is a plain assertion. */
export function messageLines(failure: Pick<FailureSummary, 'type' | 'message' | 'rootCause'>): string[] {
  const { type, message } = failure.rootCause ?? failure;
  const exception = type?.split('.').at(-1) ?? '';
  const addsNothing = message.includes(exception) || (message !== '' && /assert|comparison/i.test(exception));
  const text = addsNothing ? message : [exception, message].filter(Boolean).join(': ');
  const lines = text
    .replace(PAGE_DUMP, '')
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() !== '');
  const shown = lines.slice(0, MESSAGE_LINES).map((line) => truncate(line.trimEnd(), MESSAGE_LINE_LENGTH));
  return lines.length > MESSAGE_LINES ? [...shown, '…'] : shown;
}

/** "`title` and 2 more failed in linux, windows". `title` names the first, and is safe already. */
export function causeTitle(failures: Cause['failures'], title: string, quote: Quote): string {
  const others = failures.length > 1 ? ` and ${failures.length - 1} more` : '';
  const legs = [...new Set(failures.flatMap((failure) => failure.legs))].map((leg) => quote(shortName(leg)));
  return `${title}${others} failed${legs.length > 0 ? ` in ${firstFew(legs)}` : ''}`;
}

export function explainedTests(
  { explains }: Pick<Suspect, 'explains'>,
  diagnosis: Diagnosis,
  quote: Quote,
): string {
  const names = failuresAt(diagnosis, explains).map((failure) => quote(testName(failure)));
  return firstFew(names, names.length === 2 ? 2 : 1);
}

/** For a POSIX shell, in the folder that `prefix` starts from. Undefined if it could not be shown as it is. */
export function reproduceCommand({ reproduce }: FailureSummary, prefix = ''): string | undefined {
  if (!reproduce) return undefined;
  const word = (text: string) =>
    /^[\w./][\w./:=,#@+-]*$|^-[\w./:=,#@+-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
  const folder = posix.join(prefix, reproduce.folder, '.');
  const command = `${folder === '.' ? '' : `cd ${word(folder)} && `}${reproduce.args.map(word).join(' ')}`;
  return command.length <= COMMAND_LENGTH && terminalText(command) === command ? command : undefined;
}

export function onBase(baseName: string | undefined, prose: Quote): string {
  return baseName ? `on ${prose(shortName(baseName))}` : 'without this change';
}

/** Names the failures that the base has too, unless that is all of them and the headline has said it. */
export function oldFailuresNote(
  { failures }: Diagnosis,
  baseName: string | undefined,
  prose: Quote,
  code: Quote,
): string | undefined {
  const old = failures.filter((failure) => failure.onBase === 'fails');
  if (old.length === 0 || old.length === failures.length) return undefined;
  return `Already failing ${onBase(baseName, prose)}: ${firstFew(old.map((failure) => code(testName(failure))))}.`;
}

/** What the suspects are suspected of, when that is not plain. */
export function rankingTitle(diagnosis: Diagnosis): string | undefined {
  if (diagnosis.failures.every((failure) => failure.onBase === 'fails')) return 'Suspects of the older fault';
  return commonVerdict(diagnosis) === 'outdated-test' ? 'If the test is right, suspects' : undefined;
}

const VERDICT_LABELS: Partial<Record<Cause['verdict'], string>> = {
  environment: 'Probably not the code.',
  'outdated-test': 'The test may be out of date.',
};

/** What farloc makes of a cause. It has no label when the headline has already given the verdict. */
export function remarkOn(cause: Cause, diagnosis: Diagnosis): { label: string | undefined; text: string } {
  return {
    label: commonVerdict(diagnosis) === undefined ? VERDICT_LABELS[cause.verdict] : undefined,
    text: sentence((cause.verdict === 'code' ? cause.description : cause.verdictReason) ?? ''),
  };
}

export function notAnalysedNote(diagnosis: Diagnosis): string | undefined {
  const proved = provedFailures(diagnosis);
  const skipped = diagnosis.groups.flatMap(({ verdict, failures }) =>
    verdict === 'not-analysed' ? failures : [],
  );
  const count = failuresAt(
    diagnosis,
    skipped.filter((index) => !proved.has(index)),
  ).filter((failure) => !isBroken(failure) && failure.onBase !== 'fails').length;
  return count === 0 ? undefined : `Not analysed: ${counted(count, 'more failure')}, whose cause may differ.`;
}

export function howItPassed({ passedOn }: FlakyTest): string {
  return passedOn === 'retry' ? 'passed on a retry' : 'passed when re-run alone';
}

const COVERAGE_LABELS = {
  'failing-tests': 'coverage of the failing tests',
  'whole-suite': 'whole-suite coverage',
  none: 'no coverage',
};

/** What the ranking rests on, and what did not run. Empty when nothing was ranked. */
export function stagesRun({ stages, usage, suspects, failures }: Diagnosis, quote: Quote): string[] {
  if (suspects.length === 0 || failures.every(isBroken)) return [];
  const llmStages = [stages.described && 'described', stages.reranked && 're-ranked'].filter(Boolean);
  const tokens = usage.inputTokens + usage.outputTokens;
  const llmWork = [llmStages.join(' and '), tokens > 0 && `${tokens.toLocaleString('en-US')} tokens`];
  const llmDetail = llmWork.filter(Boolean).join(', ');
  return [
    COVERAGE_LABELS[stages.coverage] +
      (stages.rerun ? ` (re-run with ${quote(shortName(stages.rerun))})` : ''),
    stages.diff ? 'the diff' : 'no diff',
    stages.encoder ? `encoder ${quote(shortName(stages.encoder))}` : 'no encoder',
    stages.llm ? `LLM ${quote(shortName(stages.llm))}${llmDetail && ` (${llmDetail})`}` : 'no LLM',
    ...(stages.experiments > 0 ? [counted(stages.experiments, 'experiment')] : []),
  ];
}
