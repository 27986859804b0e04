import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { knowledge } from 'virtual:knowledge';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import * as z from 'zod';
import { userChecksOf } from '../../src/app/rules';
import { diagnose } from '../../src/checks/diagnose';
import { botConfigSchema } from '../../src/config/bot';
import { loadConfig } from '../../src/config/load';
import { rulesFileSchema } from '../../src/knowledge/user-rules';
import { saying } from '../support/check-table';
import { refusal, run } from '../support/program';
import { scratchFolder } from '../support/scratch';
import { snapshot, solo, state } from '../support/snapshots';
import { blocked } from '../support/troubles';

const backlog = {
  id: 'payments-backlog',
  charms: ['payments*'],
  when: { status: ['active'], message: 'backlog: (?<size>\\d{4,})', forMinutes: 10 },
  cause: 'The consumers are {size} behind.',
  advice: [{ title: 'Drain the queue', commands: ['juju run -m {model} {application}/leader drain'] }],
};
const slow = { id: 'slow-query', when: { log: 'slow query on (?<table>\\w+)' }, cause: 'A query on {table} is slow.' };

const pay = (workload, charm = 'payments-k8s', parts = {}) => snapshot([solo('pay/0', { workload }, { charm })], parts);
const judged = (rule, model) => diagnose(model, undefined, userChecksOf([rulesFileSchema.parse({ rules: [rule] })]));

function saved(files) {
  const folder = scratchFolder();
  for (const [name, value] of Object.entries(files))
    writeFileSync(join(folder, name), typeof value === 'string' ? value : stringify(value));
  return folder;
}

describe("a user's rule", () => {
  it('reports and advises, with its placeholders filled in and quoted, and has no button', () => {
    const { findings } = judged(backlog, pay(state('active', 'Backlog: 12000', 30), undefined, { name: 'my prod' }));
    expect(findings).toMatchObject([
      { check: 'payments-backlog', severity: 'warning', cause: 'The consumers are 12000 behind.' },
    ]);
    expect(findings[0].advice).toEqual([
      {
        kind: 'run-action',
        actions: ['drain'],
        title: 'Drain the queue',
        commands: ["juju run -m 'my prod' pay/leader drain"],
      },
    ]);
  });

  it.each([
    ['another charm', pay(state('active', 'backlog: 12000', 30), 'billing')],
    ['another message', pay(state('active', 'backlog: 12', 30))],
    ['a status that is too young', pay(state('active', 'backlog: 12000', 3))],
  ])('says nothing of %s', (_, model) => {
    expect(judged(backlog, model).findings).toEqual([]);
  });

  it('is not checked without the times or the log that it needs, and asks for the log', () => {
    expect(judged(backlog, pay(state('active', 'backlog: 12000'))).notChecked).toContainEqual({
      check: backlog.id,
      reason: saying('how long'),
    });
    const { notChecked, lookups } = judged(slow, pay(state('active')));
    expect(notChecked).toContainEqual({ check: slow.id, reason: 'No log was read.' });
    expect(lookups).toEqual([{ kind: 'unit-log', unit: 'pay/0' }]);
  });

  it('quotes nothing of a log that may not be quoted', () => {
    const log = { quotable: false, records: [{ unit: 'pay/0', level: 'WARNING', message: 'slow query on salaries' }] };
    const { findings } = judged(slow, pay(state('active'), undefined, { log }));
    expect(findings).toMatchObject([{ check: slow.id }]);
    expect(JSON.stringify(findings)).not.toContain('salaries');
  });

  it('takes the place of the general alarm for its message, as an alarm or as a remark', () => {
    const checksOf = (severity) =>
      judged(
        { id: 'own', when: { message: 'frob' }, severity, cause: 'Frobs.' },
        pay(blocked('No frob').workload),
      ).findings.map(({ check }) => check);
    expect([checksOf('critical'), checksOf('info')]).toEqual([['own'], ['own']]);
  });

  it('answers for a pattern that would hang a backtracking engine', () => {
    expect(
      judged({ ...backlog, when: { message: '^(a+)+$' } }, pay(state('active', `${'a'.repeat(500)}!`))).findings,
    ).toEqual([]);
  });
});

describe("a user's rule that says what a status means", () => {
  const standby = { id: 'standby', when: { status: ['blocked'], message: 'standby' }, means: 'fine' };

  it.each(['Standby until needed', 'Standby: missing TLS relation'])(
    'calls "%s" normal, and the model settled',
    (message) => {
      const { findings, verdict, unsettled } = judged(standby, pay(state('blocked', message, 600)));
      expect([findings, verdict, unsettled]).toEqual([[], diagnose(pay(state('active', '', 600))).verdict, []]);
    },
  );

  it.each([
    ['another message', standby, state('blocked', 'No frob')],
    ['another application', { ...standby, applications: ['web'] }, state('blocked', 'Standby')],
    ['a failed hook', { ...standby, when: { message: '.' } }, state('error', 'hook failed: "start"')],
    ['a remark on any status', { id: 'all', when: {}, severity: 'info', cause: 'Seen.' }, state('blocked', 'No frob')],
  ])('leaves the alarm for %s', (_, rule, workload) => {
    expect(judged(rule, pay(workload)).verdict).toBe('problems');
  });

  it("comes before the charm's own", () => {
    const rule = { ...standby, when: { message: 'degraded' } };
    expect(judged(rule, pay(state('active', 'Primary (degraded)', 600), 'postgresql')).findings).toEqual([]);
  });

  it('is reported by the check of that meaning, in its own words and with its commands as written', () => {
    const rule = { ...backlog, means: 'degraded', is: '{size} behind' };
    expect(judged(rule, pay(state('active', 'backlog: 12000', 30))).findings).toMatchObject([
      {
        check: 'cluster-degraded',
        summary: saying('12000 behind'),
        advice: expect.arrayContaining([expect.objectContaining({ commands: ['juju run -m prod pay/leader drain'] })]),
      },
    ]);
  });

  it('may be any built-in rule that has no button and whose pattern RE2 takes', () => {
    const rules = knowledge.families.flatMap((family) => family.rules);
    const portable = rules.filter(({ action, when }) => !action && !/\(\?<?[=!]/.test(when.message));
    expect(rulesFileSchema.parse({ rules: portable }).rules.length).toBeGreaterThan(300);
  });
});

it("explains a user's rule with no placeholder left", () => {
  const rule = { ...backlog, applications: ['pay'], impact: '{application} is slow on {unit}.' };
  const [{ explanation }] = userChecksOf([rulesFileSchema.parse({ rules: [rule] })]);
  expect(explanation.matters).toBe('The consumers are SIZE behind. pay is slow on the unit.');
});

describe('a file of rules', () => {
  const status =
    'Unit    Workload  Agent  Machine  Public address  Ports  Message\npay/0*  active    idle   0        10.0.0.1               ready\n';
  const log = 'unit-pay-0: 10:00:00 DEBUG unit.pay/0.juju-log slow query on orders\n';

  it('is read by file and explain, and finds a log line of any level', async () => {
    const cwd = saved({ 'rules.yaml': { rules: [slow] }, status, log });
    expect(await run(['file', 'status', '--log', 'log', '--rules', 'rules.yaml'], { cwd })).toMatchObject({
      code: 1,
      stdout: saying('A query on orders is slow.'),
    });
    expect((await run(['explain', slow.id, '--rules', 'rules.yaml'], { cwd })).stdout).toContain(
      'By a rule of your own',
    );
  });

  it.each([
    [{ ...slow, when: { log: '(?=x)' } }, /rules\.yaml: rules\[0\]\.when\.log: .*RE2/],
    [{ ...slow, button: 'retry-hook' }, /rules\.yaml: rules\[0\]\.button: unknown key/],
    [{ ...slow, means: 'fine' }, /rules\[0\]\.when\.log: cannot go with `means`/],
    [{ ...backlog, cause: undefined }, /rules\[0\]\.cause: is required/],
    [{ ...backlog, examples: [{ status: 'active', message: 'backlog: 1' }] }, /examples\[0\]: does not fit the rule/],
    [{ ...slow, id: 'hook-failed' }, /rules\.yaml: rules\[0\]\.id: hook-failed is already a check/],
  ])('stops the program with its file and key (%#)', async (rule, message) => {
    const cwd = saved({ 'rules.yaml': { rules: [rule] }, status });
    expect(await run(['file', 'status', '--rules', 'rules.yaml'], { cwd })).toEqual(refusal(message));
  });

  it('goes into the configuration whole, so that a deployed function needs no other file', () => {
    const only = z.object({ rules: botConfigSchema.shape.rules });
    const config = loadConfig(
      join(saved({ 'own.yaml': { rules: [backlog] }, 'bot.yaml': { rules: ['own.yaml'] } }), 'bot.yaml'),
      only,
    );
    expect(config.rules).toMatchObject([{ file: 'own.yaml', rules: [{ id: backlog.id }] }]);
    expect(loadConfig(join(saved({ 'bot.yaml': config }), 'bot.yaml'), only)).toEqual(config);
  });
});
