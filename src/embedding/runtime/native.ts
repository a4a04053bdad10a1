import { existsSync } from 'node:fs';
import Module from 'node:module';
import { join } from 'node:path';
import type * as OnnxRuntime from 'onnxruntime-node';
import type * as Usearch from 'usearch';
import { messageOf, UserError } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import { packageFile } from '../../system/package-files.js';
import { singleLine, truncate } from '../../system/text.js';
import { installRuntime, type NATIVE_PACKAGES } from './install.js';

export type Onnx = typeof OnnxRuntime;

export async function loadOnnxRuntime(cacheDir: string | undefined, log: Log): Promise<Onnx> {
  // Its binaries would otherwise report usage to their publisher.
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  return (await loadNative('onnxruntime-node', cacheDir, log)) as Onnx;
}

export async function loadUsearch(cacheDir: string | undefined, log: Log): Promise<typeof Usearch> {
  return (await loadNative('usearch', cacheDir, log)) as typeof Usearch;
}

async function loadNative(
  name: (typeof NATIVE_PACKAGES)[number],
  cacheDir: string | undefined,
  log: Log,
): Promise<unknown> {
  const isCheckout = existsSync(packageFile('node_modules', name));
  const folder = isCheckout ? packageFile() : await installRuntime(cacheDir, log);
  try {
    // Neither the folder nor the name is a constant, so the bundler leaves this call alone.
    return Module.createRequire(join(folder, 'package.json'))(name);
  } catch (error) {
    const cause = truncate(singleLine(messageOf(error)), 200);
    throw new UserError(
      `${name} has no binary that loads on this ${process.platform}-${process.arch} machine (${cause})`,
    );
  }
}
