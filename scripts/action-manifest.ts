import { stringify } from 'yaml';
import { OUTPUTS } from '../src/action/outputs.js';
import { optionsOf, type NamedOption } from '../src/config/schema.js';

/** The runner evaluates these. An Action has no other way to see its job's matrix or status. */
const EXPRESSION_DEFAULTS: Record<string, string> = {
  'github-token': '${{ github.token }}',
  matrix: '${{ toJSON(matrix) }}',
  'job-status': '${{ job.status }}',
};

/** The text of action.yml. */
export function actionManifest(): string {
  const manifest = {
    name: 'farloc',
    description: 'Tells a red pull request why it is red, and proves it by running the tests.',
    branding: { icon: 'crosshair', color: 'red' },
    inputs: Object.fromEntries(optionsOf('action').map((option) => [option.name, inputOf(option)])),
    outputs: Object.fromEntries(
      Object.entries(OUTPUTS).map(([name, description]) => [name, { description }]),
    ),
    runs: { using: 'node24', main: 'dist/action/index.js' },
  };
  const yaml = stringify(manifest, { lineWidth: 0, singleQuote: true });
  return `# Generated from src/config by \`npm run generate\`.\n${yaml}`;
}

function inputOf(option: NamedOption): object {
  const value = EXPRESSION_DEFAULTS[option.name] ?? option.default;
  const note = value === undefined && option.defaultText ? ` Default: ${option.defaultText}.` : '';
  return { description: option.description + note, required: false, default: value };
}
