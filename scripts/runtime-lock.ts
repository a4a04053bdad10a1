import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { NATIVE_PACKAGES, SHIPPED_FILES } from '../src/embedding/runtime/install.js';

const names = z.record(z.string(), z.string()).optional();
const lockedSchema = z.looseObject({ version: z.string(), dependencies: names, optionalDependencies: names });
const lockSchema = z.object({ packages: z.record(z.string(), lockedSchema) });

type Packages = z.infer<typeof lockSchema>['packages'];

/** True of the checkout only: where it was downloaded from, and why it is needed there. */
const DROPPED_FIELDS = ['resolved', 'dev', 'devOptional', 'peer'];

/** Writes the part of the root lock that the native packages need, for farloc to install them from. */
export function writeRuntimeLock(outDir: string): void {
  const rootLock = readFileSync(new URL('../package-lock.json', import.meta.url), 'utf8');
  const { packages } = lockSchema.parse(JSON.parse(rootLock));
  const dependencies = Object.fromEntries(
    NATIVE_PACKAGES.map((name) => [name, locked(packages, `node_modules/${name}`).version]),
  );
  const name = 'farloc-runtime';
  const needed = neededPaths(packages).map((path) => [path, portable(locked(packages, path))] as const);
  const lock = {
    name,
    lockfileVersion: 3,
    requires: true,
    packages: { '': { name, dependencies }, ...Object.fromEntries(needed) },
  };

  mkdirSync(outDir, { recursive: true });
  const write = (file: string, content: object) =>
    writeFileSync(join(outDir, file), `${JSON.stringify(content, null, 2)}\n`);
  write(SHIPPED_FILES.manifest, { name, private: true, dependencies });
  write(SHIPPED_FILES.lock, lock);
}

function neededPaths(packages: Packages): string[] {
  const paths = new Set(NATIVE_PACKAGES.map((name) => `node_modules/${name}`));
  for (const path of paths) {
    const { dependencies, optionalDependencies } = locked(packages, path);
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies }))
      paths.add(resolve(packages, path, name));
  }
  return [...paths].sort();
}

/** Looks upwards from the dependent, as Node does. */
function resolve(packages: Packages, dependent: string, name: string): string {
  const nested = `${dependent}/node_modules/${name}`;
  if (nested in packages) return nested;
  const parentEnd = dependent.lastIndexOf('/node_modules/');
  return parentEnd < 0 ? `node_modules/${name}` : resolve(packages, dependent.slice(0, parentEnd), name);
}

function locked(packages: Packages, path: string): Packages[string] {
  const entry = packages[path];
  if (!entry?.integrity) throw new Error(`package-lock.json has no integrity for ${path}. Run npm install.`);
  return entry;
}

function portable(entry: object): object {
  return Object.fromEntries(Object.entries(entry).filter(([field]) => !DROPPED_FIELDS.includes(field)));
}
