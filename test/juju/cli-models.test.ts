import { describe, expect, it } from 'vitest';
import { CliModels } from '../../src/juju/cli-models';
import { HopError } from '../../src/ports/hop-error';
import { fixture } from '../support/statuses';

const call = { requestId: 'test', lane: 'interactive' } as const;
const model = { uuid: 'u', controller: 'real', owner: 'admin', name: 'stale', type: 'caas' } as const;

const failure = (complaint) =>
  new HopError({ hop: 'controller', fault: 'refused', problem: `"juju" failed: ${complaint}.`, next: 'Run it.' });
const failingWith = (complaint) => new CliModels(() => Promise.reject(failure(complaint)));

// The complaints are those of Juju 3.6.28.
describe('the juju client', () => {
  it('has an empty history where it complains that there is none', async () => {
    expect(await failingWith('no status history available').statusHistory(model, 'blog/0', call)).toEqual({
      states: [],
    });
  });

  it('still fails to give a history for any other reason', async () => {
    await expect(failingWith('permission denied').statusHistory(model, 'blog/0', call)).rejects.toThrow('denied');
  });

  it.each([
    ['4.0.15', 3, /may be partial.*cannot reach node 2/],
    ['4.0.15', 1, undefined],
    ['3.6.28', 3, undefined],
  ])('says on %s, with %i nodes, whether its log may be partial', async (version, total, gap) => {
    const outputs = {
      controllers: JSON.stringify({ controllers: { real: { 'controller-machines': { total } } } }),
      status: JSON.stringify({ model: { name: 'stale', version }, applications: {} }),
    };
    const client = new CliModels(async ([verb], _signal, _input, warn) => {
      if (verb === 'debug-log') warn('WARNING cannot reach node 2');
      return outputs[verb] ?? '';
    });
    await client.controllers();
    await client.status(model, call);
    const evidence = await client.evidence(model, 'log', [{ unit: 'blog/0' }], call);
    expect(evidence.gap).toEqual(gap && expect.stringMatching(gap));
    expect((await client.logRecords(model, ['blog/0'], call)).gap).toEqual(evidence.gap);
  });

  it.each(['WARNING cannot reach node 2', undefined])(
    "says of a whole model's log on Juju 4, which is read before the status, only what it warned: %s",
    async (warning) => {
      const client = new CliModels(async ([verb], _signal, _input, warn) => {
        if (verb === 'debug-log' && warning) warn(warning);
        return verb === 'models' ? fixture('real-juju/4.0.15/models.json') : '';
      });
      const { models } = await client.listOn(['real']);
      const { gap } = await client.evidence(models[0], 'log', [{}], call);
      expect(gap).toEqual(warning && expect.stringContaining(warning));
    },
  );

  it.each([
    ['admin', []],
    ['read', undefined],
  ])('tells a user with %s access that a model shown with no offers has %j', async (access, offers) => {
    const outputs = {
      models: JSON.stringify({ models: [{ name: 'admin/stale', 'model-uuid': 'u', access }] }),
      status: JSON.stringify({ model: { name: 'stale', version: '3.6.28' }, applications: {} }),
    };
    const client = new CliModels(async ([verb]) => outputs[verb]);
    await client.listOn(['real']);
    expect((await client.status(model, call)).offers).toEqual(offers);
  });

  it('is asked for a log with --limit once it has refused --lines', async () => {
    const client = new CliModels(async (words) => {
      if (words.includes('--lines=200')) throw failure('setting --no-tail and --lines not valid');
      return words.includes('--limit=200') ? 'the last line\n' : '';
    });

    expect(await client.unitLog(model, 'blog/0', call)).toEqual(['the last line']);
  });

  it("gives a unit's records without its sibling's, and none where a log is empty", async () => {
    const log = fixture('real-juju/3.6.28/operator-log.txt');
    const client = new CliModels(async (words) => (words.includes('--include=*application-wordpress') ? log : ''));

    const { records } = await client.logRecords(model, ['wordpress/3', 'wordpress/4', 'db/0'], call);

    expect(records).toMatchObject([
      { unit: 'wordpress/3', level: 'ERROR', message: expect.stringMatching(/^hook "stop"/) },
    ]);
  });
});
