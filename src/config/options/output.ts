import { oneOf, probability, text, wholeNumber, type Option } from '../option.js';

export const outputOptions = {
  format: {
    ...oneOf('text', 'json', 'markdown', 'sarif'),
    description: 'What to print on standard output.',
    default: 'text',
    only: 'cli',
  },
  minConfidence: {
    ...probability,
    description:
      'A suspect below this confidence gets no inline comment, and the result says that it is unsure.',
    default: '0.5',
  },
  maxComments: { ...wholeNumber(0, 10), description: 'Inline comments at most.', default: '3' },
  githubToken: {
    ...text('token'),
    description: 'Reads the diff and posts the review. It needs `pull-requests: write`.',
    defaultText: '`github.token`',
    only: 'action',
    secret: true,
  },
} satisfies Record<string, Option>;
