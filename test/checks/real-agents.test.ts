import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { readFiles } from '../../src/cli/files';
import { isAlarm } from '../../src/diagnosis/finding';
import { defaultThresholds } from '../../src/diagnosis/thresholds';
import { refusedAdvice } from '../support/command-lines';

// What the juju client printed 35 minutes after four faults were caused on real machine agents: see docs/compatibility.md.

const recorded = (file) => fileURLToPath(new URL(`../fixtures/real-juju/3.6.28/agents/${file}`, import.meta.url));

const examine = async (file) =>
  (await readFiles([recorded(file), recorded('debug-log.txt')], { now: '2026-12-27T12:21:00.000Z' })).snapshots[0];

const alarmsIn = async (file) => diagnose(await examine(file)).findings.filter(isAlarm);

describe.each(['status.json', 'status.txt'])('real agents of Juju 3.6, in %s and the log', (file) => {
  it('names the failed hook, and the exception that failed it', async () => {
    const failed = (await alarmsIn(file)).find(({ check }) => check === 'hook-failed');

    expect(failed).toMatchObject({ units: ['invoices/0'], summary: expect.stringContaining('config-changed') });
    expect(failed.cause).toContain('RuntimeError: cannot reach the database');
  });

  it('puts the lost agent under its machine', async () => {
    expect((await alarmsIn(file)).find(({ check }) => check === 'machine-down')).toMatchObject({
      machines: ['2'],
      effects: expect.arrayContaining([expect.objectContaining({ check: 'agent-lost', units: ['archive/0'] })]),
    });
  });

  it('advises only commands that the clients take', async () => {
    expect(refusedAdvice(await examine(file))).toEqual([]);
  });
});

describe('real agents of Juju 3.6, where the status has times', () => {
  it('names the hung hook, and the unit that waits for the lock of its machine', async () => {
    const hung = (await alarmsIn('status.json')).filter(({ check }) => check === 'hook-hung');

    expect(hung).toMatchObject([{ units: ['reports/0'], impact: expect.stringContaining('It holds up mailer/0') }]);
  });

  it('names the lasting wait', async () => {
    expect((await alarmsIn('status.json')).filter(({ check }) => check === 'long-wait')).toMatchObject([
      { units: ['billing/0'], summary: expect.stringContaining('Waiting for db relation data') },
    ]);
  });
});

describe('real agents of Juju 4.0, whose charm sets its status again every minute', async () => {
  const folder = fileURLToPath(new URL('../fixtures/real-juju/4.0.15/agents', import.meta.url));
  const [snapshot] = (await readFiles([folder], { now: '2027-01-02T11:52:30.000Z' })).snapshots;

  it('dates the wait and the retried hook by their episodes', () => {
    const alarms = diagnose(snapshot, { ...defaultThresholds, waitMinutes: 10 }).findings.filter(isAlarm);

    expect(alarms.map(({ summary }) => summary)).toEqual([
      'fails: fails/0 has failed its config-changed hook for 10 minutes',
      'waits: waits/0 has been waiting for 11 minutes: “Waiting for the backend to start”',
    ]);
  });

  it("takes no date from the model's status, which Juju gives as the present", () => {
    expect(snapshot.status.model.status).toEqual({ value: 'available', message: '' });
  });
});
