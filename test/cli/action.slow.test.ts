import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { clientFleet, oneUnit } from '../support/client-fleet';
import { folderOf } from '../support/scratch';
import { fixture } from '../support/statuses';

const action = parse(readFileSync('action.yml', 'utf8'));

/** Runs the action's last step as a runner does. */
function runAction(inputs, { env = {}, files = {} } = {}) {
  const cwd = folderOf({ summary: '', output: '', ...files });
  const step = action.runs.steps.at(-1);
  const given = Object.entries(step.env).map(([variable, expression]) => {
    const [, name] = /inputs\.([\w-]+)/.exec(expression);
    return [variable, inputs[name] ?? action.inputs[name].default ?? ''];
  });
  const { status, stdout } = spawnSync('/bin/bash', ['-eo', 'pipefail', '-c', step.run], {
    cwd,
    encoding: 'utf8',
    env: {
      ...env,
      ...Object.fromEntries(given),
      PATH: [env.PATH, dirname(process.execPath), '/usr/bin:/bin'].join(':'),
      GITHUB_ACTION_PATH: process.cwd(),
      GITHUB_STEP_SUMMARY: 'summary',
      GITHUB_OUTPUT: 'output',
    },
  });
  const [summary, output] = ['summary', 'output'].map((name) => readFileSync(join(cwd, name), 'utf8'));
  return { status, stdout, summary, output };
}

it('waits for the states that it is given', () => {
  const fleet = clientFleet({ '^status': oneUnit('blocked', 'no licence') });
  expect(runAction({ model: 'shop', wait: '1m', applications: 'db\n', expect: 'db=blocked' }, fleet)).toMatchObject({
    status: 0,
    summary: expect.stringContaining('no licence'),
    output: 'exit-code=0\n',
  });
});

it('stops at a hook that fails again, and writes why in the summary', () => {
  const failed = () => oneUnit('error', 'hook failed: "install"');
  const retry = oneUnit('maintenance', '', { current: 'executing', message: 'running install hook' });
  const { status, summary, stdout } = runAction(
    { wait: '1h' },
    clientFleet({ '^status': [failed(), retry, failed()] }),
  );
  expect([status, summary]).toEqual([1, expect.stringMatching(/\*\*Not settled[^]*failed its install hook again/)]);
  expect(stdout).toMatch(/^::stop-commands::(\S+)\n[^]*hook again[^]*\n::\1::\n$/);
});

it('checks saved files, whatever their names', () => {
  const files = { '$(a) b.txt': fixture('status/machines.txt') };
  const { status, summary } = runAction({ files: '$(a) b.txt\n', 'fail-on': 'never' }, { files });
  expect([status, summary]).toEqual([0, expect.stringContaining('juju resolved -m east:shop db/1')]);
});

it('says in the summary why a model could not be read', () => {
  expect(runAction({ model: 'maill' }, clientFleet())).toMatchObject({
    status: 2,
    summary: expect.stringContaining('There is no model "maill"'),
  });
});
