import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { defaultThresholds } from '../../src/diagnosis/thresholds';
import { alertViewOf } from '../../src/operations/alerts/view';
import type { Notice } from '../../src/operations/notices';
import { detailsOf } from '../../src/operations/questions/details';
import { partNamed } from '../../src/operations/questions/part';
import { describeState } from '../../src/operations/questions/unit-history';
import { toReport } from '../../src/operations/reports/report';
import { toLook } from '../../src/operations/surveys/alarms';
import { newIncident } from '../../src/operations/incidents/record';
import { remedies } from '../../src/remedies';
import { checkBlocks } from '../../src/sandbox/slack/block-kit';
import { render } from '../../src/views';
import { field, fields, MESSAGE_BUDGET } from '../../src/views/blocks';
import { slackBlocksOf } from '../../src/views/draw/block-kit';
import { textOf } from '../../src/views/draw/mrkdwn';
import { bold, code, person } from '../../src/views/text';
import { arbitrarySnapshot } from '../support/arbitrary-snapshot';

const model = { uuid: 'a1', controller: 'ctl', owner: 'admin', name: 'prod', type: 'caas' } as const;

function* textObjects(node) {
  if (node?.type === 'mrkdwn' || node?.type === 'plain_text') yield node;
  else if (typeof node === 'object' && node !== null)
    for (const child of Object.values(node)) yield* textObjects(child);
}

function expectSafe(notice: Notice) {
  const { text, blocks } = JSON.parse(JSON.stringify(render(notice)));
  expect(checkBlocks(blocks)).toMatchObject({ blocks });
  expect(blocks.filter(({ type, expand }) => type === 'section' && !expand)).toEqual([]);
  expect(text.length).toBeLessThan(4000);
  const markup = [...textObjects(blocks)].filter(({ type }) => type === 'mrkdwn');
  expect(markup.every(({ verbatim }) => verbatim)).toBe(true);
  const tokens = [text, ...markup.map((each) => each.text)].flatMap((each) => each.match(/<[^>]*>?/g) ?? []);
  expect(tokens.filter((token) => token !== '<@U0ASKER>' && !token.startsWith('<!date^'))).toEqual([]);
  expect(text).not.toMatch(/@here|:\/\//);
  return blocks;
}

function alertsFor(examination, visible): Notice[] {
  const members = toLook(examination, { shown: visible.findings, snoozed: [] }, 0).alarms.map((alarm) =>
    newIncident({ model }, alarm, 'survey'),
  );
  if (members.length === 0) return [];
  const [finding] = toReport(examination, visible, model).findings;
  const [one, storm] = ['finding', 'storm'].map((kind) => alertViewOf(kind, members, [], 0));
  const news = { items: [{ change: 'worse', faults: storm.faults }], view: storm, mention: storm.mention };
  return [
    ...[one, { ...one, finding }, { ...one, state: 'cleared' }, storm].map((view) => ({
      kind: 'alert',
      id: 'a',
      view,
    })),
    { kind: 'alert-news', news },
    { kind: 'alert-raised', view: one, waited: 0 },
  ];
}

function answersFor(examination): Notice[] {
  const { applications, machines = [] } = examination.snapshot.status;
  const states = applications.flatMap(({ units }) => units).map(({ workload }) => workload);
  const names = [applications[0]?.name, applications[0]?.units[0]?.name, machines[0]?.id];
  const parts = names.flatMap((name) => (name && partNamed(examination.snapshot, name)) || []);
  const at = '2026-03-02T08:00:00.000Z';
  const errors = states.map(({ message }) => ({ time: at, level: 'ERROR', module: message, message, count: 2 }));
  const changes = states.map((state) => ({ at, lastAt: at, subject: 'db/0', what: describeState(state), count: 2 }));
  const asked = { model, askedBy: 'U0ASKER' };
  return [
    ...parts.map((part) => ({ kind: 'details', details: detailsOf(examination, part), logs: true, ...asked })),
    { kind: 'errors', model, unit: 'db/0', errors: errors.slice(0, 8) },
    { kind: 'changes', span: 1, timeline: { changes, notes: [] }, ...asked },
  ];
}

function noticesFor(snapshot): Notice[] {
  const diagnosis = diagnose(snapshot);
  const visible = { findings: diagnosis.findings, snoozed: 1, ignored: 1 };
  const proposals = diagnosis.findings
    .flatMap(({ advice }) => advice.flatMap(({ button }) => button?.request ?? []))
    .map((request) =>
      remedies[request.remedy].propose(request, { snapshot, thresholds: defaultThresholds, retried: [] }),
    );
  const proposed = { user: 'U0ASKER', at: 0 };
  const record = { id: 'a1.x', model, proposed, state: 'proposed', steps: [], timesLately: 0, deadline: 0 };
  return [
    { kind: 'report', report: toReport({ snapshot, diagnosis }, visible, model), askedBy: 'U0ASKER' },
    { kind: 'report', report: toReport({ snapshot, diagnosis }, visible) },
    ...answersFor({ snapshot, diagnosis }),
    ...diagnosis.findings.slice(0, 2).flatMap((finding) => [
      {
        kind: 'evidence',
        model,
        ...finding,
        excerpts: [1, 2, 3].map(() => ({ title: 'Log', lines: finding.evidence })),
      },
    ]),
    ...alertsFor({ snapshot, diagnosis }, visible),
    ...proposals.flatMap(({ plan, runbook }) => [
      ...(plan ? [{ kind: 'plan', record: { ...record, plan } }] : []),
      ...(runbook ? [{ kind: 'runbook', model, runbook, askedBy: 'U0ASKER' }] : []),
    ]),
  ];
}

it("draws any snapshot within Slack's limits, and none of its text as a mention or a link", () => {
  fc.assert(
    fc.property(arbitrarySnapshot, (snapshot) => void noticesFor(snapshot).forEach(expectSafe)),
    { seed: 20, numRuns: 200 },
  );
});

it('cuts a list of thousands to one message and counts the rest', () => {
  const models = Array.from({ length: 3000 }, (_, index) => ({ ...model, name: `model-${index}` }));
  const json = JSON.stringify(expectSafe({ kind: 'models', models, patterns: ['*'], from: 0, failures: [] }));
  expect(json.length).toBeLessThanOrEqual(MESSAGE_BUDGET);
  const shown = new Set(json.match(/model-\d+/g)).size;
  expect(json).toContain(`and ${3000 - shown} more`);
});

it('keeps the end of a traceback that is too long for any message', () => {
  const message = [
    ...Array.from({ length: 300 }, (_, n) => `  File "<charm>", line ${n}, in step`),
    'KeyError: x',
  ].join('\n');
  const json = JSON.stringify(
    expectSafe({ kind: 'errors', model, unit: 'db/0', errors: [{ level: 'ERROR', message, count: 1 }] }),
  );
  expect(json).toMatch(/… \d+ lines, which juju-check logs prints.*line 299.*KeyError: x/);
});

describe('foreign text', () => {
  it('is escaped and verbatim', () => {
    expect(textOf([bold('Cause:'), ' <!channel> & @here pki_ca_name'])).toEqual({
      type: 'mrkdwn',
      text: '*Cause:* &lt;!channel&gt; &amp; @here pki_ca_name',
      verbatim: true,
    });
  });

  it.each([
    ['a *b* c', 'a `*b*` c'],
    ['so :fire: ~x~', 'so `:fire:` `~x~`'],
    ['it says “no attribute _port in <x>”.', 'it says “`no attribute _port in &lt;x&gt;`”.'],
  ])('is set as code where it holds a mark, as in %j', (text, shown) => {
    expect(textOf([bold('Cause:'), ` ${text}`]).text).toBe(`*Cause:* ${shown}`);
  });

  it('is plain text where it holds a backtick, and the heading and labels stay bold', () => {
    const heading = { type: 'heading', text: 'db: `x` failed', severity: 'warning', check: 'a' };
    const blocks = slackBlocksOf([heading, fields(field('Cause', 'see `y`'), field('Fix', 'Wait'))]);
    expect(blocks.map(({ text }) => [text.type, text.text])).toEqual([
      ['mrkdwn', "🟠 *db: 'x' failed*\n*Cause:*"],
      ['plain_text', 'see `y`'],
      ['mrkdwn', '*Fix:* Wait'],
    ]);
  });

  it('cannot close a code span or start a style beside a mention', () => {
    expect(textOf([person('U1'), code('a`b'), ' *c*']).text).toBe('<@U1>`aˋb` `*c*`');
  });

  it('loses control characters and marks that reverse it', () => {
    expect(textOf(['\u001b[31mred\u202e']).text).toBe('[31mred');
  });
});
