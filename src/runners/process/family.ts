import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Waits for its standard input to close, which happens however farloc dies, and then ends the family. */
const WATCHDOG = `read _; kill -9 "-$1"
for file in $(grep -ls "$2" /proc/[0-9]*/environ); do pid=\${file#/proc/}; kill -9 "\${pid%/*}"; done`;
/** A process may start another between the look and the kill. */
const MAX_SWEEPS = 5;

interface Relative {
  pid: number;
  parent: number;
  isMarked: boolean;
}

/**
 * A command and all that it starts. An orphan leaves the tree, and `setsid` leaves the process group, but both keep
 * their environment. So the family is known in all three ways.
 */
export class Family {
  /** A name of its own, so that a farloc that runs under another leaves the outer mark in place. */
  private readonly mark = `FARLOC_PROCESS_${randomBytes(8).toString('hex').toUpperCase()}`;
  /** To add to the command's environment. */
  readonly env = { [this.mark]: '1' };
  private head: ChildProcess | undefined;
  private watchdog: ChildProcess | undefined;

  adopt(head: ChildProcess): void {
    this.head = head;
    if (process.platform === 'win32' || head.pid === undefined) return;
    const args = ['-c', WATCHDOG, 'farloc-watchdog', String(head.pid), this.mark];
    this.watchdog = spawn('/bin/sh', args, { stdio: ['pipe', 'ignore', 'ignore'], detached: true, cwd: '/' });
    // An image with no shell does without.
    this.watchdog.on('error', () => undefined).unref();
  }

  /** Sends every member a signal, as a terminal would. On Windows any signal ends them. */
  signal(name: NodeJS.Signals): void {
    if (process.platform === 'win32') this.end();
    else for (const pid of this.members()) kill(pid, name);
  }

  /** Ends what is left of the process group that the command led. */
  endGroup(): void {
    if (process.platform !== 'win32' && this.head?.pid !== undefined) kill(-this.head.pid, 'SIGKILL');
  }

  end(): void {
    const pid = this.livingHead();
    if (process.platform === 'win32') {
      const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
      if (pid !== undefined) spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
      return;
    }
    const ended = new Set<number>();
    for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      const members = this.members().filter((member) => !ended.has(member));
      if (members.length === 0) break;
      for (const member of members) {
        kill(-member, 'SIGKILL');
        kill(member, 'SIGKILL');
        ended.add(member);
      }
    }
    this.release();
  }

  /** Lets whatever still runs outlive farloc. */
  release(): void {
    this.watchdog?.kill('SIGKILL');
  }

  /** The id of a process that has ended may be another's by now. */
  private livingHead(): number | undefined {
    return this.head?.exitCode === null && this.head.signalCode === null ? this.head.pid : undefined;
  }

  private members(): number[] {
    // Slim containers have no ps.
    const relatives = existsSync('/proc/self/stat') ? fromProc(this.mark) : fromPs(this.mark);
    const head = this.livingHead();
    const members = new Set(head === undefined ? [] : [head]);
    for (const { pid, isMarked } of relatives) if (isMarked) members.add(pid);
    for (const member of members) {
      for (const { pid, parent } of relatives) if (parent === member) members.add(pid);
    }
    return [...members];
  }
}

function kill(target: number, signal: NodeJS.Signals): void {
  try {
    process.kill(target, signal);
  } catch {
    // It has ended already, or led no group.
  }
}

function fromProc(mark: string): Relative[] {
  const { started: ownStart } = statOf('self');
  return readdirSync('/proc')
    .filter((entry) => /^\d+$/.test(entry))
    .flatMap((entry) => {
      const { parent, started } = statOf(entry);
      // A process older than farloc is none of its own.
      if (!(started >= ownStart)) return [];
      return { pid: Number(entry), parent, isMarked: procFile(entry, 'environ').includes(mark) };
    });
}

function statOf(entry: string): { parent: number; started: number } {
  const stat = procFile(entry, 'stat');
  // The fields follow the program's name, which may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')')).split(' ');
  return { parent: Number(fields[2]), started: Number(fields[20]) };
}

/** Empty for a process that has ended, or is another user's. */
function procFile(entry: string, name: string): string {
  try {
    return readFileSync(`/proc/${entry}/${name}`, 'latin1');
  } catch {
    return '';
  }
}

function fromPs(mark: string): Relative[] {
  const withEnvironment = process.platform === 'darwin' ? ['-E'] : [];
  const args = ['-A', '-ww', ...withEnvironment, '-o', 'pid=', '-o', 'ppid=', '-o', 'command='];
  const { stdout, error } = spawnSync('ps', args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return [...(error ? '' : stdout).matchAll(/^ *(\d+) +(\d+)(.*)/gm)].map(([, pid, parent, rest = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    isMarked: rest.includes(`${mark}=`),
  }));
}
