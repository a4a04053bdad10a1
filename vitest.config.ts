import { defineConfig } from 'vitest/config';

const setupFiles = ['test/support/setup.ts'];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/e2e/**', '**/fixtures/**'],
          setupFiles,
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.ts'],
          exclude: ['**/fixtures/**'],
          setupFiles,
          testTimeout: 600_000,
          hookTimeout: 600_000,
          // Builds share Maven's local repository, which is not safe for concurrent downloads.
          fileParallelism: false,
        },
      },
    ],
  },
});
