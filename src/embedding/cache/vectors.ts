import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import { cachedParts } from '../cache-folder.js';
import { sha256 } from '../digest.js';
import { remove, withScratch } from './scratch.js';
import { decodeVectors, encodeVectors, KEY_BYTES } from './vector-file.js';

const MAX_FILES = 8;
const MAX_VECTORS = 30_000;

/**
 * One model's vectors, by the hash of their text. Each run adds a file named after its own checksum and never
 * changes one, so runs that share the cache lose nothing and damage is always noticed.
 */
export class VectorCache {
  /** Least recently used first. */
  private readonly vectors = new Map<string, Float32Array>();
  private readonly added = new Map<string, Float32Array>();
  private readonly folder: string;
  private readonly files: string[];
  private readonly isDamaged: boolean;

  constructor(
    modelFingerprint: string,
    private readonly cacheDir: string | undefined,
    private readonly log: Log,
  ) {
    this.folder = join(cachedParts(cacheDir).vectors, modelFingerprint);
    this.files = oldestFirst(this.folder);
    this.isDamaged = this.files.map((path) => this.load(path)).includes(false);
    if (this.isDamaged)
      log.info(`Some cached vectors in ${this.folder} are damaged, so they are being rebuilt.`);
  }

  get(text: string): Float32Array | undefined {
    const key = keyOf(text);
    const vector = this.vectors.get(key);
    if (vector && this.vectors.delete(key)) this.vectors.set(key, vector);
    return vector;
  }

  set(text: string, vector: Float32Array): void {
    this.vectors.set(keyOf(text), vector);
    this.added.set(keyOf(text), vector);
  }

  async save(): Promise<void> {
    if (this.added.size === 0 && !this.isDamaged) return;
    const merging = this.files.length >= MAX_FILES || this.vectors.size > MAX_VECTORS || this.isDamaged;
    try {
      const written = await this.write(merging ? [...this.vectors].slice(-MAX_VECTORS) : [...this.added]);
      if (merging) this.files.filter((path) => path !== written).forEach(remove);
      this.added.clear();
    } catch (error) {
      this.log.warn(`New vectors were not saved, so the next run embeds them again: ${messageOf(error)}`);
    }
  }

  /** False for a damaged file. One that another run has just merged away is merely missed. */
  private load(path: string): boolean {
    try {
      const file = readFileSync(path);
      if (sha256(file) !== basename(path)) return false;
      for (const [key, vector] of decodeVectors(file)) this.vectors.set(key, vector);
      return true;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === 'ENOENT';
    }
  }

  private write(entries: [string, Float32Array][]): Promise<string> {
    const file = encodeVectors(entries);
    const path = join(this.folder, sha256(file));
    return withScratch(this.cacheDir, (scratch) => {
      writeFileSync(join(scratch, 'vectors'), file);
      mkdirSync(this.folder, { recursive: true });
      renameSync(join(scratch, 'vectors'), path);
      return path;
    });
  }
}

function keyOf(text: string): string {
  return sha256(text).slice(0, 2 * KEY_BYTES);
}

function oldestFirst(folder: string): string[] {
  try {
    return readdirSync(folder)
      .map((name) => join(folder, name))
      .map((path) => ({ path, modified: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => a.modified - b.modified)
      .map(({ path }) => path);
  } catch {
    return [];
  }
}
