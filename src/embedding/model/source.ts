import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { UserError } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import { pinnedModels, type Pin } from '../hub/manifest.js';
import { fetchFile } from '../hub/repository.js';

const HUB_ID = /^(\w[\w.-]*\/)?\w[\w.-]*$/;

/** The local path of one of a model's files, or undefined when it has no such file. */
export type FindFile = (name: string) => Promise<string | undefined>;

/** Where a model's published files come from: the hub or a folder. */
export interface ModelSource {
  /** A hub id or an absolute path. */
  location: string;
  /** Changes when the files do. */
  version: string;
  pin?: Pin | undefined;
  /** Downloads go into `scratch`. */
  file(name: string, scratch: string): ReturnType<FindFile>;
}

export function sourceOf(name: string, log: Log): ModelSource {
  // A pinned id comes first, or a pull request could plant a folder of that name.
  const pin = pinnedModels().find(({ id }) => id.toLowerCase() === name.toLowerCase());
  if (pin) return hubSource(pin.id, pin, log);
  if (statSync(name, { throwIfNoEntry: false })?.isDirectory()) return folderSource(resolve(name));
  if (HUB_ID.test(name)) return hubSource(name, undefined, log);
  throw new UserError(
    'it is neither a folder nor a hub id such as microsoft/codebert-base. Correct the encoder option.',
  );
}

function hubSource(id: string, pin: Pin | undefined, log: Log): ModelSource {
  return {
    location: id,
    version: JSON.stringify(pin ?? 'main'),
    pin,
    file: (name, scratch) => fetchFile({ id, pin }, name, scratch, log),
  };
}

function folderSource(folder: string): ModelSource {
  const statsOf = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false });
  const names = globSync(['*', '{onnx,1_Pooling}/*'], { cwd: folder }).sort();
  return {
    location: folder,
    version: JSON.stringify(names.map((name) => [name, statsOf(name)?.size, statsOf(name)?.mtimeMs])),
    file: (name) => Promise.resolve(statsOf(name)?.isFile() ? join(folder, name) : undefined),
  };
}
