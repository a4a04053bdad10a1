import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import { download, DownloadError } from './download.js';
import type { Pin } from './manifest.js';

const MEGABYTE = 1_000_000;
/** The hub answers 401 for a repository that does not exist, and mirrors answer 403 for what they lack. */
const NOT_SERVED = [400, 401, 403, 404];

export interface Repository {
  id: string;
  pin: Pin | undefined;
}

/**
 * Downloads one file into `folder` and returns its path, or undefined when the model has no such file. Every
 * model has a config.json, and a pinned one has exactly the files in its pin.
 */
export async function fetchFile(
  repository: Repository,
  name: string,
  folder: string,
  log: Log,
): Promise<string | undefined> {
  const { pin } = repository;
  if (pin && !(name in pin.files)) return undefined;
  const destination = join(folder, name);
  mkdirSync(dirname(destination), { recursive: true });
  try {
    verify(name, await downloadAnyRevision(repository, name, destination, log), pin);
    return destination;
  } catch (error) {
    if (!(error instanceof DownloadError)) throw error;
    if (isNotServed(error) && !pin && name !== 'config.json') return undefined;
    throw new UserError(
      `${name} could not be downloaded from ${endpoint().host} (${error.message}). ${remedyFor(error)}`,
    );
  }
}

async function downloadAnyRevision(
  { id, pin }: Repository,
  name: string,
  destination: string,
  log: Log,
): Promise<string> {
  const from = (revision: string) =>
    download({
      url: `${endpoint().href.replace(/\/+$/, '')}/${id}/resolve/${revision}/${name}`,
      token: process.env.HF_TOKEN?.trim(),
      destination,
      onProgress: inMegabytes(`Downloading ${id} (MB)`, log),
      onWait: (seconds) =>
        log.info(`Waiting ${seconds} s, as ${endpoint().host} asks. HF_TOKEN raises its rate limit.`),
    });
  if (!pin) return from('main');
  // The checksum is the pin, so a mirror that holds only main will do.
  return from(pin.revision).catch((error: unknown) => {
    if (isNotServed(error)) return from('main');
    throw error;
  });
}

function endpoint(): URL {
  const address = process.env.HF_ENDPOINT?.trim() || 'https://huggingface.co';
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) return new URL(address);
  throw new UserError('HF_ENDPOINT is not an http or https URL. Correct it or unset it.');
}

function inMegabytes(label: string, log: Log): (done: number, total: number) => void {
  let shown = -1;
  return (done, total) => {
    const whole = Math.floor(total / MEGABYTE);
    const now = done === total ? whole : Math.min(whole - 1, Math.floor(done / MEGABYTE));
    if (whole > 1 && now !== shown) log.progress(label, now, whole);
    shown = now;
  };
}

function verify(name: string, actual: string, pin: Pin | undefined): void {
  const expected = pin?.files[name];
  if (!expected || expected === actual) return;
  throw new UserError(
    `${name} from ${endpoint().host} has the checksum ${actual}, not the pinned ${expected}, so it was discarded. ` +
      'Check the mirror in HF_ENDPOINT and any proxy.',
  );
}

function isNotServed(error: unknown): boolean {
  return error instanceof DownloadError && NOT_SERVED.includes(error.status ?? 0);
}

function remedyFor(error: DownloadError): string {
  if (isNotServed(error))
    return 'Check the model id, HF_TOKEN, and that the hub or the mirror in HF_ENDPOINT serves it.';
  if (error.status === 429) return 'Set HF_TOKEN for a higher rate limit, or try again later.';
  if (error.status !== undefined) return 'Try again later, or set HF_ENDPOINT to a mirror.';
  return 'Check the network and HTTPS_PROXY, set HF_ENDPOINT to a mirror, or set encoder to a folder.';
}
