import { labelOf } from '../diagnosis/remedy-request';
import type { NoticeOf } from '../operations/notices';
import { LATELY_DAYS } from '../operations/plans/history';
import { canStop, hasWritten, isWaiting, type PlanRecord } from '../operations/plans/record';
import { fullName } from '../snapshot/model';
import { count, shorten } from '../text/wording';
import {
  buttons,
  checkButton,
  context,
  lines,
  listMessage,
  message,
  pagedMessage,
  section,
  type ButtonSpec,
  type Message,
} from './blocks';
import { bold, code, codeBlock, joined, labelled, messageLink, moment, people, person, type Parts } from './text';

const MAX_NOTE = 700;

const states: Record<PlanRecord['state'], readonly [light: string, words: string]> = {
  proposed: ['📋', 'Waiting for confirmation'],
  confirmed: ['✋', 'Waiting for approval'],
  running: ['⏳', 'Running'],
  verifying: ['⏳', 'Verifying'],
  'cleaning-up': ['⏳', 'Cleaning up'],
  'fault-remains': ['⚠️', 'Done, but a fault remains'],
  stopped: ['🛑', 'Stopped'],
  fixed: ['✅', 'Fixed'],
  'not-fixed': ['❌', 'Did not work'],
  failed: ['❌', 'Failed'],
  'outcome-unknown': ['❓', 'Outcome unknown'],
  cancelled: ['🚫', 'Cancelled'],
  expired: ['⌛', 'Expired'],
  outdated: ['⌛', 'Outdated'],
};

export const planStateWords = (state: PlanRecord['state']): string => states[state][1];

const stepWords: Record<PlanRecord['steps'][number], string> = {
  sending: 'perhaps sent',
  unknown: 'perhaps sent',
  done: 'done',
  'taken-back': 'taken back',
  skipped: 'already so',
  refused: 'refused',
  'partly-refused': 'refused part of the way',
};

function signatures({ proposed, confirmed, approved, cancelled, stopped }: PlanRecord): Parts {
  const signed = Object.entries({ Proposed: proposed, confirmed, approved, cancelled, stopped });
  return joined(
    signed.map(([verb, by]) => by && [`${verb} by `, person(by.user), ' ', moment(by.at)]),
    ', ',
  );
}

function lately({ timesLately }: PlanRecord): string | undefined {
  if (timesLately === 0) return undefined;
  const hint = timesLately > 1 ? ' The cause is probably still there.' : '';
  return `Needed here ${count(timesLately, 'time')} in the last ${LATELY_DAYS} days.${hint}`;
}

function commandRows(record: PlanRecord): Parts[] {
  const { steps } = record.plan;
  const commands = steps.map(({ command }) => command);
  if (record.steps.length === 0 && steps.every(({ label }) => label === undefined)) {
    return [[bold('Equals:'), '\n', codeBlock(commands)]];
  }
  const notBegun = record.state === 'running' || isWaiting(record) ? 'to do' : 'not sent';
  // The model has yet to show what the latest step has done.
  const awaited = record.endedAt === undefined ? record.steps.length - 1 : undefined;
  return steps.map(({ command, label }, index): Parts => {
    const step = record.steps[index];
    const state = step === undefined ? notBegun : step === 'done' && index === awaited ? 'sent' : stepWords[step];
    // A labelled step's command is too long to read, and of use only to someone who must now run it by hand.
    const byHand = label !== undefined && step === 'refused';
    return [`${index + 1}. `, label ?? code(command), ` (${state})`, byHand && ['\n', codeBlock([command])]];
  });
}

function details(record: PlanRecord): Parts {
  const { plan } = record;
  const all = [
    plan.first !== undefined && labelled('First', plan.first),
    labelled('Disturbs', plan.disturbs),
    labelled('Success', plan.success),
    labelled('Proof', plan.proof),
    labelled('Lately', lately(record)),
  ];
  return joined(all, '\n');
}

function outcome(record: PlanRecord): Parts {
  const { state, note, next, deadline, approvers } = record;
  const [light, words] = states[state];
  if (state === 'proposed') {
    return [
      approvers && 'A second person must approve. ',
      'Nothing runs before you confirm. Expires ',
      moment(deadline),
      '.',
    ];
  }
  if (state === 'confirmed') {
    return [`${light} `, bold(words), ' from ', approvers && people(approvers), '. Expires ', moment(deadline), '.'];
  }
  const seen = note && shorten(note, MAX_NOTE);
  if (state === 'fixed') return [seen && `${seen}\n`, `${light} `, bold(words)];
  const untouched = record.endedAt !== undefined && !hasWritten(record);
  return [
    `${light} `,
    joined([bold(`${words}.`), seen, untouched && 'Nothing was changed.'], ' '),
    next !== undefined && record.endedAt !== undefined && ['\n', labelled('Next', shorten(next, MAX_NOTE))],
  ];
}

function choices(record: PlanRecord): (ButtonSpec | false | undefined)[] {
  const { id, state, model, offer, plan, endedAt, stopped } = record;
  const cancel: ButtonSpec = { label: 'Cancel', click: { do: 'cancel', plan: id } };
  if (state === 'proposed') return [{ label: 'Confirm', style: 'danger', click: { do: 'confirm', plan: id } }, cancel];
  if (state === 'confirmed') return [{ label: 'Approve', style: 'danger', click: { do: 'approve', plan: id } }, cancel];
  if (canStop(record) && !stopped) {
    // The second half of a double click lands where Confirm was, so Stop must not be there.
    const harmless: ButtonSpec = { label: 'Show progress', click: { do: 'progress', plan: id } };
    return [harmless, { label: 'Stop', style: 'danger', click: { do: 'stop', plan: id } }];
  }
  if (endedAt === undefined || state === 'fixed') return [];
  const again = offer ?? (state === 'expired' ? plan.request : undefined);
  const label = again && again.remedy !== plan.request.remedy ? labelOf(again) : 'New plan';
  return [again && { label, click: { do: 'propose', model: model.uuid, ...again } }, checkButton(model)];
}

export function planView({ record }: NoticeOf<'plan'>): Message {
  const { plan, model, state, output = [] } = record;
  const [light, words] = states[state];
  return message(
    [`${plan.title} in ${fullName(model)}: ${words}`],
    [
      section(`${light} `, bold(plan.title), ` · ${fullName(model)}\n`, labelled('Target', plan.target)),
      ...lines(commandRows(record)),
      (isWaiting(record) || record.endedAt === undefined) && section(details(record)),
      output.length > 0 && section(bold('Output:'), '\n', codeBlock(output)),
      context(signatures(record)),
      section(outcome(record)),
      buttons(...choices(record)),
    ],
  );
}

export function runningRow({ plan, model, channel, ts, thread, confirmed }: PlanRecord): Parts {
  return [
    ['⏳ ', bold(plan.title), ` is running in ${fullName(model)}`],
    confirmed && [', confirmed by ', person(confirmed.user)],
    ts === undefined ? '.' : ['. ', messageLink('Open the plan', { channel, ts, thread }), ' to follow it or stop it.'],
  ];
}

export function runningPlansView({ records }: NoticeOf<'running-plans'>, budget: number): Message {
  const none = [
    bold('No plan is running.'),
    ' To stop alerts, use "unwatch" or "maintenance", and for a digest "digest off".',
  ];
  return listMessage(records.length > 0 ? [bold('Running now')] : none, records.map(runningRow), budget);
}

export function approvalView({ record }: NoticeOf<'approval-wanted'>): Message {
  const { approvers, plan, model } = record;
  const text = [approvers && people(approvers), `: please approve or cancel "${plan.title}" in ${fullName(model)}.`];
  return message(text, [section(text)]);
}

export function runbookView({ model, runbook, askedBy }: NoticeOf<'runbook'>, budget: number): Message {
  const steps = runbook.steps.map(({ text, commands }, index) => [
    `${index + 1}. ${text}`,
    commands.length > 0 && ['\n', codeBlock(commands)],
  ]);
  const cautions = runbook.cautions.map((caution) => [`⚠️ ${caution}`]);
  const footer = [context('A runbook: I change nothing. Asked by ', person(askedBy), '.'), buttons(checkButton(model))];
  const heading = ['📖 ', bold(runbook.title), ` · ${fullName(model)}`];
  return listMessage(heading, [[runbook.reason], ...cautions, ...steps], budget, footer);
}

export function historyView({ records, model: only, from, hasMore }: NoticeOf<'history'>, budget: number): Message {
  const rows = records.map((record) => {
    const { state, plan, model, endedAt, note } = record;
    const [light, words] = states[state];
    const ending = endedAt !== undefined && [' ', moment(endedAt), note !== undefined && `: ${shorten(note, 160)}`];
    return [`${light} `, bold(plan.title), ` · ${fullName(model)}\n`, signatures(record), `. ${words}`, ending];
  });
  return pagedMessage(
    [bold(rows.length > 0 ? 'Latest fixes, newest first' : 'No fix has been proposed yet.')],
    rows,
    budget,
    { from, hasMore, next: (place) => ({ do: 'history', model: only?.uuid, from: place }) },
  );
}
