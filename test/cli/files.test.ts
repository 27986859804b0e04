import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readFiles } from '../../src/cli/files';
import { refusal, run } from '../support/program';
import { folderOf } from '../support/scratch';
import { fixture, fixturePath } from '../support/statuses';

const [table, yaml] = ['txt', 'yaml'].map((form) => fixture(`status/machines.${form}`));
const [wiki, pods, events] = ['status', 'pods', 'events'].map((name) => fixture(`kubectl/${name}.json`));
const logOf = (unit, text) => `unit-${unit}: 10:00:00 ERROR unit.${unit.replace(/-(\d+)$/, '/$1')}.juju-log ${text}\n`;

const read = async (files) => (await readFiles([folderOf(files)], {})).snapshots;
const messagesOf = ({ log }) => log?.records.map(({ message }) => message);

describe('a folder', () => {
  it('gives what the same files give under their options, whatever their names', async () => {
    const [status, ...rest] = ['status', 'pods', 'events'].map((name) => fixturePath(`kubectl/${name}.json`));
    const flagged = await readFiles([status], { pods: [rest[0]], events: [rest[1]] });
    expect(await read({ a: events, 'deep/er/b.log': pods, 'c.txt': wiki })).toEqual(flagged.snapshots);
  });

  it('passes over what is of no use, and follows no link', async () => {
    const folder = folderOf({
      'status.yaml': yaml,
      'bundle.yaml': 'applications:\n  db:\n    charm: db\n',
      'failed.txt': 'ERROR model not found\n',
      'nova.log': 'Traceback (most recent call last):\nKeyError: 1\n',
      'picture.png': Uint8Array.from({ length: 30_000 }, (_, n) => n),
      empty: '',
    });
    symlinkSync(fixturePath('kubectl'), join(folder, 'link'));
    symlinkSync(fixturePath('kubectl/status.json'), join(folder, 'other.json'));
    expect(await readFiles([folder], {})).toMatchObject({ snapshots: await read({ yaml }), unread: [] });
  });

  it('does not take an empty list of events for one of pods', async () => {
    const empty = '{"apiVersion":"v1","items": [],"kind":"List"}';
    const [snapshot] = await read({ wiki, 'events.json': empty, other: 'No resources found in notes namespace.\n' });
    expect(snapshot.namespace).toMatchObject({ pods: undefined, events: [] });
  });

  it('is never healthy where a status in it is damaged', async () => {
    const [snapshot] = await read({ 'a.json': wiki.slice(0, -200), yaml });
    expect(snapshot.status.gaps).toEqual([expect.stringMatching(/a\.json: The JSON stops/)]);
  });
});

describe('statuses of one model', () => {
  const suspended = table.replace(/^(db:\S+ +\S+ +\S+ +regular).*/m, '$1  suspended');

  it.each([[[suspended, yaml]], [[yaml, suspended]]])(
    "add a table's relation states to a document's dates",
    async (texts) => {
      const [{ status }] = await read({ both: texts.join('\n') });
      expect(status.takenAt).toBeDefined();
      expect(status.relations.map((relation) => relation.status.value)).toContain('suspended');
    },
  );

  it('leave the last to be judged where they differ', async () => {
    const mended = table.replace(/^(db\/1\*? +)error(.*)hook failed.*/m, '$1active$2');
    const stateOf = async (...texts) =>
      (await read({ log: texts.join('\n') }))[0].status.applications
        .flatMap(({ units }) => units)
        .find(({ name }) => name === 'db/1').workload.value;
    expect([await stateOf(yaml, table, mended), await stateOf(mended, table)]).toEqual(['active', 'error']);
  });
});

describe('several models', () => {
  const mail = yaml.replace('name: shop', 'name: mail');

  it('each get the logs that lie beside them, or that name their units', async () => {
    const models = await read({
      'mail/log': logOf('db-1', 'of mail'),
      'mail/status': mail,
      'shop/log': logOf('db-1', 'of shop'),
      'shop/status': yaml,
      'logs/wiki': logOf('wiki-0', 'of wiki'),
      'wiki/status': wiki,
      pods,
    });
    expect(models.map((each) => [each.model.name, messagesOf(each), each.namespace !== undefined])).toEqual([
      ['mail', ['of mail'], false],
      ['shop', ['of shop'], false],
      ['notes', ['of wiki'], true],
    ]);
  });

  it('are printed as all prints them, or one alone with --model', async () => {
    const words = ['file', folderOf({ mail, yaml }), '--format', 'json'];
    const { models } = JSON.parse((await run(words)).stdout);
    expect(models.map(({ name }) => name)).toEqual(['east:mail', 'east:shop']);
    expect(JSON.parse((await run([...words, '--model', 'east:admin/shop'])).stdout).model.name).toBe('shop');
    expect(await run([...words, '--model', 'shpo'])).toEqual(refusal(/no model "shpo".*east:shop and east:mail/));
  });
});

it('reports a named file that it cannot read, and checks the rest', async () => {
  const { code, stdout, stderr } = await run(['file', 'nowhere.txt', fixturePath('status/machines.txt')]);
  expect([code, stderr]).toEqual([2, 'juju-check: nowhere.txt: There is no such file.\n']);
  expect(stdout).toMatch(/hook-failed[^]*Not read: nowhere\.txt/);
});

it("takes juju's other outputs from files of their own, or from under their prompts", async () => {
  const history =
    'Time                  Type      Status  Message\n2024-05-02 08:00:00Z  workload  active  1/2 ready\n';
  const config =
    'application: db\ncharm: postgresql\nsettings:\n  profile:\n    source: user\n    type: string\n    value: x\n';
  const apart = await read({ 'config.yaml': config, 'status-log/unit-db-1.txt': history, yaml });
  expect([[...apart[0].histories.keys()], [...apart[0].options.keys()]]).toEqual([['db/1'], ['db']]);
  const together = `$ juju show-status-log db/1\n${history}$ juju status\n${yaml}$ juju config db\n${config}`;
  expect(await read({ together })).toEqual(apart);
});
