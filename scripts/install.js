// Lets `npm start`, `npm test` and `npm pack` work on a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/.package-lock.json'))
  execSync('npm ci --include=dev --ignore-scripts', { stdio: 'inherit' });
