import { stripVTControlCharacters } from 'node:util';
import { UserError } from '../system/errors.js';
import { singleLine, truncate } from '../system/text.js';

const SHOWN_LINES = 8;
const MAX_LINE_LENGTH = 300;
/** What the JVM, Maven and Gradle print around every error. */
const BOILERPLATE =
  /^(\[\w+\] ?)?(-*$|Picked up |at \S|To see the full|Re-run Maven|For more information|\[Help \d|-> \[Help|After correcting| *mvn <|Total time|Finished at|\* Try|> Run with|> Get more help|Deprecated Gradle|You can use '--warning|For more on this)/;

/** A build that did not do its job. Its output is kept whole, so that secrets can be masked before it is cut. */
export class BuildError extends UserError {
  constructor(
    message: string,
    private readonly output: string,
  ) {
    super(message);
  }

  /** The end of the output, on one line. */
  tail(mask: (text: string) => string): string {
    const lines = mask(stripVTControlCharacters(this.output))
      .split(/[\r\n]+/)
      .map(singleLine)
      .filter((line) => !BOILERPLATE.test(line));
    return lines
      .slice(-SHOWN_LINES)
      .map((line) => truncate(line, MAX_LINE_LENGTH))
      .join(' | ');
  }
}
