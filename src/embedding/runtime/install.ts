import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import type { Log } from '../../system/log.js';
import { packageFile } from '../../system/package-files.js';
import { cachedParts } from '../cache-folder.js';
import { ensureBuilt } from '../cache/built-folder.js';
import { remove } from '../cache/scratch.js';
import { sha256 } from '../digest.js';
import { npmCleanInstall } from './npm.js';

export const NATIVE_PACKAGES = ['onnxruntime-node', 'usearch'] as const;

/** Their names in dist/runtime. `npm pack` drops a package-lock.json, and a package.json would start a package. */
export const SHIPPED_FILES = { manifest: 'manifest.json', lock: 'lock.json' };

/** Installs the locked native packages into the cache, once, and returns the folder that holds node_modules. */
export async function installRuntime(cacheDir: string | undefined, log: Log): Promise<string> {
  const lock = packageFile('dist', 'runtime', SHIPPED_FILES.lock);
  const origin = sha256(readFileSync(lock));
  const path = join(cachedParts(cacheDir).runtime, `${process.platform}-${process.arch}`);
  const build = async (folder: string) => {
    log.info('Installing ONNX Runtime and usearch with npm. Later runs find them in the cache.');
    copyFileSync(packageFile('dist', 'runtime', SHIPPED_FILES.manifest), join(folder, 'package.json'));
    copyFileSync(lock, join(folder, 'package-lock.json'));
    await npmCleanInstall(folder);
    await removeUnused(join(folder, 'node_modules'));
  };
  await ensureBuilt({ path, origin, build }, cacheDir, log);
  return path;
}

/** Other platforms' binaries and the C++ sources are five sixths of the install. */
async function removeUnused(modules: string): Promise<void> {
  const { platform, arch } = process;
  const unused = await glob(
    ['onnxruntime-node/bin/*/*/*/*', 'usearch/prebuilds/*/*', 'usearch/{numkong,include,c,cpp,cmake}/**'],
    {
      cwd: modules,
      dot: true,
      absolute: true,
      ignore: [`onnxruntime-node/bin/*/${platform}/${arch}/*`, `usearch/prebuilds/${platform}-*${arch}*/*`],
    },
  );
  unused.forEach(remove);
}
