import { availableParallelism, cpus } from 'node:os';
import { Command } from 'commander';
import { loadCase } from './cases.js';
import { runCommand } from './command.js';
import { baselineTable } from './speed/against-baseline.js';
import { scaleTable } from './speed/scale.js';

await runCommand(
  new Command('bench:speed')
    .description('Times the committed bundle. Run it on an otherwise idle machine.')
    .argument(
      '[case]',
      'a .json.gz case to time against Python Transformers; without one, only the scale runs',
    )
    .option('--encoder <model>', 'the checkpoint for both sides', 'microsoft/unixcoder-base')
    .option('--python <path>', 'a Python with torch and transformers', 'python3')
    .action(async (file: string | undefined, { encoder, python }: { encoder: string; python: string }) => {
      console.log(
        `${availableParallelism()} cores of ${cpus()[0]?.model ?? 'a CPU'}, Node ${process.version}\n`,
      );
      if (file !== undefined) console.log(`${await baselineTable(loadCase(file), encoder, python)}\n`);
      console.log(scaleTable());
    }),
);
