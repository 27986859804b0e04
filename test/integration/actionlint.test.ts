import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { folderOf } from '../support/scratch';

// actionlint reads an action through the workflows that use it, and those of the manual serve.
const workflows = [...readFileSync('docs/pipelines.md', 'utf8').matchAll(/```yaml\n([^`]+)```/g)].map(([, text]) =>
  text.replace('OWNER/juju-check@main', './'),
);

function lint(workflow) {
  const cwd = folderOf({
    '.git/HEAD': '',
    '.github/workflows/test.yaml': workflow,
    'action.yml': readFileSync('action.yml'),
  });
  const { status, stdout, error } = spawnSync('actionlint', { cwd, encoding: 'utf8' });
  return { status, said: error?.message ?? stdout };
}

it("passes the action and the manual's workflows, and would not pass a wrong input", () => {
  expect(workflows.map(lint)).toEqual([0, 0].map((status) => ({ status, said: '' })));
  expect(lint(workflows[0].replace('fail-on:', 'fail-at:')).said).toContain('"fail-at" is not defined');
});

it("passes the action's script to shellcheck", () => {
  expect(spawnSync('shellcheck', ['scripts/action.sh'], { encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});
