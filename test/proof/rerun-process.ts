// Re-runs one failure in a process of its own, for tests that send it a signal.
import { oneBatch, rerunIn } from './harness.js';

const [root, options, name] = process.argv.slice(2);
await rerunIn(root, JSON.parse(options), (failures) =>
  oneBatch(failures.filter((failure) => failure.name === name)),
);
