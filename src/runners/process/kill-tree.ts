import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Ends a child that leads its own process group, and all that it started. */
export function killTree(pid: number): void {
  if (process.platform === 'win32') {
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    return;
  }
  // A Gradle daemon leaves the group, and an orphan leaves the tree: both ways are needed.
  const parents = parentsByPid();
  const tree = new Set([pid]);
  for (const member of tree) {
    for (const [child, parent] of parents) if (parent === member) tree.add(child);
  }
  for (const member of tree) {
    killGroup(member);
    kill(member);
  }
}

/** Ends what is left of the group that `pid` led. Windows has no such groups. */
export function killGroup(pid: number): void {
  if (process.platform !== 'win32') kill(-pid);
}

function kill(target: number): void {
  try {
    process.kill(target, 'SIGKILL');
  } catch {
    // It has ended already, or led no group.
  }
}

function parentsByPid(): [pid: number, parent: number][] {
  // Slim containers have no ps.
  if (existsSync('/proc/self/stat')) return readdirSync('/proc').flatMap(parentFromProc);
  const { stdout, error } = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' });
  return error ? [] : [...stdout.matchAll(/(\d+) +(\d+)/g)].map((row) => [Number(row[1]), Number(row[2])]);
}

function parentFromProc(entry: string): [number, number][] {
  if (!/^\d+$/.test(entry)) return [];
  try {
    const stat = readFileSync(`/proc/${entry}/stat`, 'utf8');
    // The state and the parent follow the program's name, which may hold spaces and brackets.
    return [[Number(entry), Number(stat.slice(stat.lastIndexOf(')')).split(' ')[2])]];
  } catch {
    return [];
  }
}
