// Adds up vitest's JSON reports for .ci/run, and fails unless every test that could run has passed.
import { existsSync, readFileSync } from 'node:fs';

let passed = 0;
let failed = 0;
const problems = [];

for (const path of process.argv.slice(2)) {
  if (!existsSync(path)) {
    problems.push(`A run of the tests left no report: ${path}`);
    continue;
  }
  for (const file of JSON.parse(readFileSync(path, 'utf8')).testResults) {
    const having = (status) => file.assertionResults.filter((test) => test.status === status);
    passed += having('passed').length;
    // A file that cannot load, or whose set-up throws, fails without failing any test.
    failed += having('failed').length || Number(file.status === 'failed');
    const skipped = file.assertionResults.filter(({ status }) => status !== 'passed' && status !== 'failed');
    // Only the tests that read ../shared may skip, and only where it is absent.
    if (existsSync('../shared')) problems.push(...skipped.map(({ fullName }) => `Skipped: ${fullName}`));
  }
}

for (const problem of problems) console.log(problem);
console.log(`${passed} passed, ${failed} failed`);
if (failed > 0 || passed === 0 || problems.length > 0) process.exitCode = 1;
