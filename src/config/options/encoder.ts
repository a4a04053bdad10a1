import { oneOf, text, type Option } from '../option.js';

export const encoderOptions = {
  encoder: {
    ...text('model'),
    description:
      '`auto` (UniXcoder, else MiniLM, else none), `none`, a Hugging Face model id, or a folder that holds a model.',
    default: 'auto',
  },
  encoderPrecision: {
    ...oneOf('int8', 'float32'),
    description: 'The arithmetic of the encoder. `int8` is faster and smaller.',
    default: 'int8',
  },
  cacheDir: {
    ...text('folder'),
    description: 'Where models, the native runtime and vectors are kept.',
    defaultText: "the platform's cache folder",
  },
} satisfies Record<string, Option>;
