import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { cacheFolder } from '../src/embedding/cache-folder.js';
import { sha256 } from '../src/embedding/digest.js';
import { UserError } from '../src/system/errors.js';

const caseSchema = z.object({
  id: z.string(),
  language: z.string(),
  files: z.record(z.string(), z.string()),
  faulty: z.array(z.object({ path: z.string(), endLine: z.number() })),
  description: z.string().nullish(),
  diff: z.string().nullish(),
});

/** A real bug: a workspace with failing tests, and the methods that the fix changed. */
export type Case = Omit<z.infer<typeof caseSchema>, 'files'> & {
  project: string;
  checksum: string;
  workspace: string;
};

/** Where the benchmarks keep workspaces, held-out weights and finished results. */
export function benchFolder(...segments: string[]): string {
  const folder = join(cacheFolder(undefined), 'bench-v1', ...segments);
  mkdirSync(folder, { recursive: true });
  return folder;
}

export function caseFilesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json.gz')) : [];
  if (names.length === 0) throw new UserError(`${folder} holds no case. Give a folder of .json.gz cases.`);
  return names.sort().map((name) => join(folder, name));
}

export function loadCase(file: string): Case {
  const bytes = readFileSync(file);
  const { files, ...rest } = caseSchema.parse(JSON.parse(gunzipSync(bytes).toString()));
  const checksum = sha256(bytes).slice(0, 16);
  const workspace = join(benchFolder('workspaces'), checksum);
  if (!existsSync(workspace)) unpack(files, workspace);
  return { ...rest, project: rest.id.replace(/-[^-]*$/, ''), checksum, workspace };
}

/** Start lines vary with annotations, so the end line identifies a method. */
export function isFaulty(
  method: { path: string; endLine: number },
  { faulty }: Pick<Case, 'faulty'>,
): boolean {
  return faulty.some(({ path, endLine }) => path === method.path && endLine === method.endLine);
}

/** A number from 0 to 1 that depends on the text alone, so that folds and samples repeat. */
export function seededFraction(text: string): number {
  return parseInt(sha256(text).slice(0, 8), 16) / 2 ** 32;
}

function unpack(files: Record<string, string>, workspace: string): void {
  const scratch = mkdtempSync(`${workspace}-`);
  for (const [path, text] of Object.entries(files)) {
    const target = resolve(scratch, path);
    if (relative(scratch, target).startsWith('..'))
      throw new UserError(`A case's file lies outside it: ${path}.`);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, text);
  }
  renameSync(scratch, workspace);
}
