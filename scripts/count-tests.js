// Adds up vitest's JSON reports for .ci/run, and fails unless every test that could run has passed.
import { existsSync, readFileSync } from 'node:fs';
import { basename, relative } from 'node:path';

const MOST_SHOWN = 1000;

let passed = 0;
const failures = [];
const problems = [];

for (const path of process.argv.slice(2)) {
  if (!existsSync(path)) {
    problems.push(`A run of the tests left no report: ${path}`);
    continue;
  }
  for (const file of JSON.parse(readFileSync(path, 'utf8')).testResults) {
    const having = (status) => file.assertionResults.filter((test) => test.status === status);
    passed += having('passed').length;
    const reasons = having('failed').map(({ fullName, failureMessages }) => `${fullName}\n${failureMessages[0]}`);
    // A file that cannot load, or whose set-up throws, fails without failing any test.
    if (reasons.length === 0 && file.status === 'failed') reasons.push(file.message);
    const where = `${basename(path, '.json')}, ${relative('.', file.name)}`;
    failures.push(...reasons.map((reason) => `Failed in ${where}: ${reason.slice(0, MOST_SHOWN)}`));
    const skipped = file.assertionResults.filter(({ status }) => status !== 'passed' && status !== 'failed');
    // Only the tests that read ../shared may skip, and only where it is absent.
    if (existsSync('../shared')) problems.push(...skipped.map(({ fullName }) => `Skipped: ${fullName}`));
  }
}

// A long log is often cut to its end, where an early step's failures would not show.
for (const line of [...failures, ...problems]) console.log(line);
console.log(`${passed} passed, ${failures.length} failed`);
if (failures.length > 0 || passed === 0 || problems.length > 0) process.exitCode = 1;
