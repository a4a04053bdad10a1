import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    reporters: ['default', 'junit'],
    outputFile: 'junit.xml',
    coverage: { reporter: ['lcov'], reportOnFailure: true },
  },
});
