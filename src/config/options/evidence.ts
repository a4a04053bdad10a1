import { globs, text, type Option } from '../option.js';

export const evidenceOptions = {
  testReports: {
    ...globs,
    description: 'JUnit XML test reports, relative to the workspace.',
    defaultText: 'the usual places of each build tool',
  },
  coverageReports: {
    ...globs,
    description: 'Coverage reports, relative to the workspace.',
    defaultText: 'the usual places of each build tool',
  },
  buildLog: {
    ...text('file'),
    description:
      "A file with the build's output, in which farloc looks for compile errors, suites that did not load and crashes.",
  },
  include: {
    ...globs,
    description:
      'Source files that may be suspects although they look like test, generated or vendored code.',
  },
  exclude: { ...globs, description: 'Files that are never suspects.' },
  diff: {
    ...text('file'),
    description: 'A unified diff file that holds the change under test.',
    defaultText: "in the Action, the pull request's or the push's",
  },
  base: {
    ...text('ref'),
    description: 'A git ref. The change under test is everything since the workspace branched from it.',
    defaultText: 'outside the Action, the default branch',
  },
} satisfies Record<string, Option>;
