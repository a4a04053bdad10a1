import { existsSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../system/errors.js';
import { oncePer } from '../../system/once.js';
import { foldersWith } from '../folders.js';
import type { FileTree } from '../tool.js';

const texts = z.record(z.string(), z.string().catch('')).catch({});
const manifestSchema = z.object({
  name: z.string().optional().catch(undefined),
  scripts: texts,
  dependencies: texts,
  devDependencies: texts,
  peerDependencies: texts,
});

export interface Package {
  /** Relative to the workspace; `.` is its root. */
  folder: string;
  name: string | undefined;
  scripts: Record<string, string>;
  /** Of every kind, each with its range. */
  dependencies: Record<string, string>;
}

const packagesOf = oncePer<FileTree['workspace'], Map<string, Package | undefined>>(() => new Map());

/** A package.json with no name and nothing to run or install only sets its folder's module type, and is no package. */
export function packageIn(folder: string, { workspace }: FileTree): Package | undefined {
  const known = packagesOf(workspace);
  if (!known.has(folder)) known.set(folder, readPackage(folder, workspace));
  return known.get(folder);
}

function readPackage(folder: string, workspace: FileTree['workspace']): Package | undefined {
  try {
    const manifest = manifestSchema.parse(JSON.parse(workspace.readText(posix.join(folder, 'package.json'))));
    const { name, scripts } = manifest;
    const dependencies = {
      ...manifest.peerDependencies,
      ...manifest.devDependencies,
      ...manifest.dependencies,
    };
    const isBare = name === undefined && Object.keys({ ...scripts, ...dependencies }).length === 0;
    return isBare ? undefined : { folder, name, scripts, dependencies };
  } catch {
    // Tests of tools keep broken manifests as data.
    return undefined;
  }
}

/** Innermost first. */
export function packagesAbove(path: string, tree: FileTree): Package[] {
  return foldersWith(['package.json'], path, tree.files).flatMap((folder) => packageIn(folder, tree) ?? []);
}

export function allPackages(tree: FileTree): Package[] {
  return [...tree.files]
    .filter((path) => posix.basename(path) === 'package.json')
    .flatMap((path) => packageIn(posix.dirname(path), tree) ?? []);
}

/** A file of the package that Node would find from this folder. Unlike npx, this never downloads one. */
export function installedFile(name: string, file: string, folder: string): string {
  const path = join(folder, 'node_modules', name, file);
  if (existsSync(path)) return path;
  if (dirname(folder) !== folder) return installedFile(name, file, dirname(folder));
  throw new UserError(
    `${name} is not in node_modules. Install the project's dependencies before this step, or start the tests with farloc run.`,
  );
}
