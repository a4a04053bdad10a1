import { namedOptions, optionSections, type NamedOption } from '../src/config/schema.js';

const INTRO = `# Options

<!-- Written by \`npm run generate\` from src/config. -->

An Action input and its CLI flag share one name: \`top: 5\` in a workflow is \`--top 5\` on the command line. An empty
input counts as not given. Bad options are all reported at once; the CLI then exits 2, and the Action fails the job.`;

/** docs/options.md */
export function optionsReference(): string {
  const sections = Object.entries(optionSections).map(([title, options]) =>
    [
      `## ${title}\n`,
      '| Option | Meaning | Value | Default |',
      '| --- | --- | --- | --- |',
      ...namedOptions(options).map(rowOf),
    ].join('\n'),
  );
  return `${[INTRO, ...sections].join('\n\n')}\n`;
}

function rowOf({
  name,
  only,
  description,
  rule,
  placeholder,
  default: value,
  defaultText,
}: NamedOption): string {
  const cells = [
    `\`${name}\`${only ? ` (${only === 'cli' ? 'CLI' : 'Action'})` : ''}`,
    description,
    rule === 'text' ? placeholder : rule,
    defaultText ?? (value === undefined ? '' : `\`${value}\``),
  ];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}
