import { oneOf, text, type Option } from '../option.js';

export const runOptions = {
  run: {
    ...text('script'),
    description:
      "The test command, written as in a step's `run`. farloc runs it in `working-directory`, diagnoses any failure, and fails as it did. The re-run is then on.",
    only: 'action',
  },
  shell: {
    ...oneOf('bash', 'sh', 'pwsh', 'powershell'),
    description: "The shell for `run`, with the flags that a step's `shell` gives it.",
    defaultText: "a step's default: `bash -e`, or `pwsh` on Windows",
    only: 'action',
  },
} satisfies Record<string, Option>;
