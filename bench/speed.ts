import { availableParallelism, cpus } from 'node:os';
import { Command } from 'commander';
import { loadCase } from './cases.js';
import { runCommand } from './command.js';
import { baselineTable } from './speed/against-baseline.js';
import { growthTable } from './speed/growth.js';
import { scaleTable } from './speed/scale.js';

interface Flags {
  encoder: string;
  python: string;
  growth?: true;
}

await runCommand(
  new Command('bench:speed')
    .description('Times the committed bundle. Run it on an otherwise idle machine.')
    .argument(
      '[case]',
      'a .json.gz case to time against Python Transformers; without one, only scale and growth run',
    )
    .option('--encoder <model>', 'the checkpoint for both sides', 'microsoft/unixcoder-base')
    .option('--python <path>', 'a Python with torch and transformers', 'python3')
    .option('--growth', 'only how CPU time grows with the input')
    .action(async (file: string | undefined, { encoder, python, growth }: Flags) => {
      console.log(
        `${availableParallelism()} cores of ${cpus()[0]?.model ?? 'a CPU'}, Node ${process.version}\n`,
      );
      if (file !== undefined) console.log(`${await baselineTable(loadCase(file), encoder, python)}\n`);
      if (!growth) console.log(`${scaleTable()}\n`);
      console.log(growthTable());
    }),
);
