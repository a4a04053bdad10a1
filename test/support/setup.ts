import fc from 'fast-check';

fc.configureGlobal({ seed: 20_250_924, numRuns: 100 });
