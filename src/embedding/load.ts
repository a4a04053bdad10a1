import type { Options } from '../config/schema.js';
import { messageOf } from '../system/errors.js';
import type { Log } from '../system/log.js';
import { singleLine, truncate } from '../system/text.js';
import type { Encoder } from './encoder.js';

type EncoderOptions = Pick<Options, 'encoder' | 'encoderPrecision' | 'cacheDir'>;

const WITHOUT = 'Ranking without an encoder';

/** The best encoder that can be had, or undefined. Never throws: each step down is one warning. */
export async function loadEncoder(options: EncoderOptions, log: Log): Promise<Encoder | undefined> {
  if (options.encoder === 'none') return undefined;
  try {
    return await firstThatLoads(options, log);
  } catch (error) {
    log.warn(`${WITHOUT}: ${causeOf(error)} Set encoder to none to stop trying.`);
    return undefined;
  }
}

async function firstThatLoads(options: EncoderOptions, log: Log): Promise<Encoder | undefined> {
  // Imported on demand, so that a green build pays for none of it.
  const [{ loadOnnxRuntime }, { pinnedModels }, { openEncoder }] = await Promise.all([
    import('./runtime/native.js'),
    import('./hub/manifest.js'),
    import('./open.js'),
  ]);
  // Before any download, which would be wasted on a machine that cannot run the model.
  const onnx = await loadOnnxRuntime(options.cacheDir, log);
  const names = options.encoder === 'auto' ? pinnedModels().map(({ id }) => id) : [options.encoder];
  for (const [index, name] of names.entries()) {
    try {
      return await openEncoder(name, { ...options, onnx, log });
    } catch (error) {
      const next = names[index + 1];
      log.warn(
        `The encoder ${name} cannot be used: ${causeOf(error)} ${next ? `Trying ${next} instead` : WITHOUT}.`,
      );
    }
  }
  return undefined;
}

function causeOf(error: unknown): string {
  return truncate(singleLine(messageOf(error)), 600).replace(/\.?$/, '.');
}
