import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { viteKnowledge } from './scripts/knowledge.js';

// The timeouts only catch hangs: speed is measured by `npm run bench`.
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

// The lockfile holds the AWS SDK at a version that runs on Node 20.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

const SLOW = 'test/**/*.slow.test.ts';

const plugins = [viteKnowledge];

export default defineConfig({
  test: {
    // Much of a test's time is spent waiting on sockets, so two cores have room for two.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      // Loading the modules anew for each file would take longer than these tests do.
      {
        plugins,
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: [SLOW, 'test/{integration,live}/**'],
          isolate: false,
          ...timeouts,
        },
      },
      { plugins, test: { name: 'slow', include: [SLOW], ...timeouts } },
      { plugins, test: { name: 'integration', include: ['test/integration/**/*.test.ts'], ...timeouts } },
      { plugins, test: { name: 'live', include: ['test/live/**/*.test.ts'], ...timeouts } },
    ],
  },
});
