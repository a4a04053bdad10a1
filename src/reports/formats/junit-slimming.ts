import type { Mask } from '../../system/secrets.js';
import { truncate } from '../../system/text.js';
import { hasFrames, plainText, TraceBuffer, tracesIn } from '../reading/failure-text.js';
import { detached } from '../reading/text-chunks.js';
import { streamXml, type Attributes, type XmlListener } from '../reading/xml-events.js';

const MAX_ATTRIBUTE_LENGTH = 4000;
const MAX_RESULTS = 10;
const RESULT = /^(failure|error|skipped|ignored|flakyFailure|flakyError|rerunFailure|rerunError)$/;

/** A test case, or a suite that failed outside its cases. */
export interface Entry {
  isCase: boolean;
  name: string;
  className: string;
  file: string | undefined;
  status: string | undefined;
  /** Each a small, well-formed `<result kind message type>trace</result>`. */
  results: string[];
  /** The stack traces in its captured output, if its results have none. */
  output: string;
}

export interface EntryListener {
  entry(entry: Entry): void;
  /** Whether a failure of the suite that is being read may have its trace in the suite's captured output. */
  lacksTrace(): boolean;
  /** The traces in that output, or nothing once the suite has ended. */
  suiteOutput(traces: string | undefined): void;
}

/** Cuts a report of any size and state into masked entries of bounded size, and returns the report's problems. */
export function slimJunit(chunks: Iterable<string>, mask: Mask, listener: EntryListener): string[] {
  const slimmer = new Slimmer(mask, listener);
  const problems = streamXml(chunks, slimmer);
  slimmer.finish();
  return problems;
}

class Slimmer implements XmlListener {
  private readonly suites: Attributes[] = [];
  private entry: Entry | undefined;
  private result: { attributes: Attributes; text: TraceBuffer } | undefined;
  private output: TraceBuffer | undefined;

  constructor(
    private readonly mask: Mask,
    private readonly listener: EntryListener,
  ) {}

  wantsOutput(): boolean {
    if (this.result) return false;
    if (!this.entry) return this.listener.lacksTrace();
    const { results } = this.entry;
    return results.some((xml) => /^<result kind="(failure|error)"/.test(xml)) && !results.some(hasFrames);
  }

  open(name: string, attributes: Attributes): void {
    if (name === 'testcase') {
      this.endEntry();
      this.beginEntry(true, attributes);
    } else if (name === 'testsuite') {
      this.suites.push({ name: suiteName(attributes), file: attributes.file ?? this.suites.at(-1)?.file });
    } else if (this.result) {
      // Markup that the tool forgot to escape, such as Cart.<init>.
      if (name !== 'stackTrace') this.text(`<${name}>`);
    } else if (name === 'system-out') {
      this.output = new TraceBuffer(this.mask);
    } else if (RESULT.test(name)) {
      if (!this.entry) this.beginEntry(false, {});
      this.result = {
        attributes: { kind: name, message: attributes.message, type: attributes.type },
        text: new TraceBuffer(this.mask),
      };
    }
  }

  text(text: string): void {
    (this.result?.text ?? this.output)?.add(text);
  }

  close(name: string): void {
    if (name === 'testsuite') {
      this.suites.pop();
      this.listener.suiteOutput(undefined);
    } else if (name === 'testcase') this.endEntry();
    else if (name === 'system-out') this.endOutput();
    else if (name === this.result?.attributes.kind) {
      if (this.entry?.isCase === false) this.endEntry();
      else this.endResult();
    }
  }

  /** A case that was cut off counts only if its outcome is known. */
  finish(): void {
    if (this.result || this.entry?.results.length) this.endEntry();
  }

  private beginEntry(isCase: boolean, attributes: Attributes): void {
    const { name: suite = '', file: suiteFile } = this.suites.at(-1) ?? {};
    const { name = '', classname = attributes.class, file = suiteFile, status } = attributes;
    const tidy = (value: string | undefined) => tidied(value, this.mask);
    const className = tidy(classname) || (name.startsWith(`${suite}.`) ? '' : tidy(suite));
    this.entry = {
      isCase,
      name: tidy(name),
      className,
      file: tidy(file) || undefined,
      status,
      results: [],
      output: '',
    };
  }

  private endResult(): void {
    const { entry, result } = this;
    this.result = undefined;
    if (!entry || !result) return;
    const isRepeat = entry.results.some((other) =>
      other.startsWith(`<result kind="${result.attributes.kind ?? ''}"`),
    );
    if (isRepeat && entry.results.length >= MAX_RESULTS) return;
    const trace = result.attributes.kind === 'skipped' ? '' : result.text.finish();
    entry.results.push(resultXml(result.attributes, trace, this.mask));
  }

  private endOutput(): void {
    const traces = this.output?.finish(tracesIn);
    this.output = undefined;
    if (!traces) return;
    if (this.entry) this.entry.output ||= traces;
    else this.listener.suiteOutput(traces);
  }

  private endEntry(): void {
    this.endResult();
    if (this.entry) this.listener.entry(this.entry);
    this.entry = undefined;
  }
}

/** Ant's aggregate report keeps the package apart. ESLint and others fill it with something else. */
function suiteName({ name = '', package: packageName }: Attributes): string {
  return packageName && /^[\w$]+$/.test(name) && name !== packageName ? `${packageName}.${name}` : name;
}

function resultXml({ kind = '', message, type }: Attributes, trace: string, mask: Mask): string {
  const attribute = (value: string | undefined) => escape(mask(tidied(value, mask)));
  return `<result kind="${kind}" message="${attribute(message)}" type="${attribute(type)}">${escape(trace)}</result>`;
}

/** Masked only if it is cut: a name must stay as it is until tests have been matched by it. */
function tidied(value: string | undefined, mask: Mask): string {
  if (!value) return '';
  const text = plainText(value).trim();
  return detached(text.length > MAX_ATTRIBUTE_LENGTH ? truncate(mask(text), MAX_ATTRIBUTE_LENGTH) : text);
}

function escape(text: string): string {
  return text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
