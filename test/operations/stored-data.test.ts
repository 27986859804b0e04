import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, startBot } from '../support/bot';
import { blocked, failing, fleet, site } from '../support/fleet';
import { formatOneItems, stateOfFormatOne } from '../support/format-1';
import { scratchFolder } from '../support/scratch';
import * as from01 from '../support/upgrade-from-0.1';
import * as from02 from '../support/upgrade-from-0.2';

it('carries on from everything that format 1 stored', async () => {
  const models = [site('db', failing), site('wiki', blocked), site('shop', failing), site('lab')];
  const { operator, live, pass } = await startBot({
    ...fleet([
      'east',
      ...models.map((model, index) => ({ ...model, uuid: `00000000-0000-4000-8000-00000000000${index}` })),
    ]),
    start: '2026-03-02T08:30:00Z',
    directory: stateOfFormatOne(formatOneItems),
  });
  const answer = async (command) => (await operator.type(command), operator.last());

  expect(await answer('history')).toMatch(/east:admin\/shop[^]*confirmed by <@U0OPERATOR>.*Fixed/);
  expect(await answer('snoozes')).toMatch(/workload-status.*east:admin\/wiki/);
  expect(await answer('watch list')).toContain('east:admin/db');
  expect(await answer('maintenance list')).toContain('new racks');
  expect(await answer('digest list')).toContain('daily at 09:00 Europe/London');
  await live(HOUR);
  expect(operator.texts().join()).toMatch(
    /need attention.*1 finding snoozed.*1 model in maintenance\n\*Still open\*\n🟠 \*db\*/,
  );
  await pass(DAY);
  await live(10 * MINUTE);
  expect(operator.texts().join()).toContain('Nothing is newly broken');
});

// The files of `serve`, and Slack's messages, as each release left them after `useRelease`. They never change.
it.each([
  ['0.1', from01],
  ['0.2', from02],
])('carries on from the files that version %s wrote', async (version, { expectToCarryOn }) => {
  const directory = scratchFolder();
  cpSync(new URL(`../fixtures/state-${version}`, import.meta.url), directory, { recursive: true });
  const lines = readFileSync(join(directory, 'slack-messages.jsonl'), 'utf8').trim().split('\n');
  await expectToCarryOn(
    lines.map((line) => JSON.parse(line)),
    { directory },
  );
});
