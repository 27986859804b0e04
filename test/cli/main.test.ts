import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import manifest from '../../package.json';
import { checks } from '../../src/checks/index';
import { programPath, refusal, run } from '../support/program';

it('can be run by a shell', () => {
  expect(readFileSync(programPath, 'utf8')).toMatch(/^#!\/usr\/bin\/env node\n/);
});

it.each([
  ['--version', `${manifest.version}\n`],
  ['--description', expect.stringMatching(/^Say what is wrong.*\n$/)],
  ['--help', expect.stringMatching(/model.*all.*file.*explain.*proxy.*Examples.*Exit codes/s)],
  ['help file', expect.stringContaining('--pods <file>')],
  ['explain', expect.stringMatching(new RegExp(checks.map(({ id }) => `^${id}$`).join('.*'), 'ms'))],
  ['explain Stuck-Init', expect.stringMatching(/^stuck-init\n {2}Finds .+\n {2}Why it matters .+\n {2}Fix .+\n$/)],
])('answers %s', async (line, stdout) => {
  expect(await run(line.split(' '))).toEqual({ code: 0, stdout, stderr: '' });
});

it.each([
  ['fiel x', /unknown command 'fiel'.*Did you mean file/],
  ['help fiel', /no such command/],
  ['file', /missing required argument/],
  ['file x --format xml', /text, json/],
  ['model x --wait 10', /such as 90s/],
  ['model x -m y', /Give one model/],
  ['explain stuck-int', /Did you mean stuck-init/],
  ['proxy', /--config/],
  ['--config nowhere.yaml all', /Cannot read nowhere.yaml/],
  ['--application proxy', /Add --wait/],
  ['--config logs', /Cannot read logs/],
])('refuses %s in one line', async (line, message) => {
  expect(await run(line.split(' '))).toEqual(refusal(message));
});
