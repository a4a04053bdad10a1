import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { BuildError } from '../build-error.js';
import type { Exit, RunContext } from '../tool.js';

const COVERAGE = 'coverage>=7.2,<8';
const LIST_MODULES =
  "import importlib.util as u; print(*('has:' + m for m in ('coverage', 'pytest_cov', 'xdist') if u.find_spec(m)))";

export interface Python {
  has(module: 'pytest_cov' | 'xdist'): boolean;
  /** Runs a command of coverage.py, with its data in the run's scratch folder. */
  coverage(...args: string[]): Promise<Exit>;
}

/** The project's Python. If it lacks coverage.py, a copy is installed outside it for the re-run alone. */
export async function openPython(importRoots: readonly string[], context: RunContext): Promise<Python> {
  const program =
    virtualEnvironment(context.folder, context.workspace.root) ??
    (process.platform === 'win32' ? 'python' : 'python3');
  const { output } = await context.run({ program, args: ['-c', LIST_MODULES] });
  const has = (module: string) => output.includes(`has:${module}`);
  const borrowed = has('coverage') ? [] : [await installCoverage(program, context)];
  const env = {
    PYTHONPATH: [...importRoots, ...borrowed, context.env.PYTHONPATH ?? ''].filter(Boolean).join(delimiter),
    PYTHONDONTWRITEBYTECODE: '1',
    COVERAGE_FILE: join(context.scratch, 'data'),
  };
  return { has, coverage: (...args) => context.run({ program, args: ['-m', 'coverage', ...args], env }) };
}

function virtualEnvironment(folder: string, root: string): string | undefined {
  const program = process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python';
  const found = ['.venv', 'venv'].map((name) => join(folder, name, program)).find(existsSync);
  return found ?? (folder.length > root.length ? virtualEnvironment(dirname(folder), root) : undefined);
}

async function installCoverage(program: string, context: RunContext): Promise<string> {
  const target = join(context.shared, 'coverage');
  if (existsSync(target)) return target;
  const { code, output } = await context.run({
    program,
    args: ['-m', 'pip', 'install', '--quiet', '--target', target, COVERAGE],
  });
  if (code === 0) return target;
  throw new BuildError(
    "coverage.py is missing, and pip could not install it. Add coverage to the project's test dependencies.",
    output,
  );
}
