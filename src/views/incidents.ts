import { causeLabel } from '../diagnosis/doubt';
import type { IncidentAccount, LastTime } from '../operations/incidents/accounts';
import { hasEnded, timeDown, type Incident } from '../operations/incidents/record';
import type { NoticeOf } from '../operations/notices';
import { fullName } from '../snapshot/model';
import { count, duration, shorten } from '../text/wording';
import { asManyAsFit, buttons, context, lights, message, section, type Blocks, type Message } from './blocks';
import { planStateWords } from './plan';
import { bold, joined, labelled, moment, person, type Parts } from './text';

const NOTES_LISTED = 2;
const MAX_NOTE = 200;

export const incidentStateWords: Record<Incident['state'], string> = {
  open: 'Open',
  quiet: 'Quiet: snoozed, in maintenance or part of another problem',
  cleared: 'Cleared',
  vanished: 'No longer listed',
  unwatched: 'No longer watched',
};

export function titleOf({ model, pattern = '', outage, alarm }: Incident, models = 1): string {
  const where = models > 1 ? count(models, 'model') : model ? fullName(model) : pattern;
  return outage === undefined ? `${where} · ${alarm.summary}` : `${where} could not be fully watched`;
}

export function causeOf({ outage, alarm }: Incident): string | undefined {
  return outage === undefined ? alarm.cause : alarm.summary;
}

export function holdersOf({ notes }: IncidentAccount): string[] {
  return [...new Set(notes.filter(({ text }) => text === undefined).map(({ by }) => by))];
}

const UNAIDED = 'It cleared with no fix from a button.';

export function unaidedNote({ incident: { state, outage }, fixes }: IncidentAccount): string | false {
  return state === 'cleared' && outage === undefined && fixes.length === 0 && UNAIDED;
}

function lightOf({ state, alarm }: Incident): string {
  return { open: lights[alarm.severity], quiet: '💤', cleared: '✅', vanished: '⚪', unwatched: '⚪' }[state];
}

function entry(account: NoticeOf<'incidents'>['listed'][number], now: number): Blocks[number] {
  const { incident, notes, fixes, models } = account;
  const { id, model, state, alarm, endedAt } = incident;
  const holders = holdersOf(account);
  const written = notes.filter(({ text }) => text !== undefined);
  const rows: Parts = [
    [`${lightOf(incident)} `, bold(titleOf(incident, models))],
    labelled(causeLabel(alarm.doubt), causeOf(incident)),
    [
      ['From ', moment(alarm.since), endedAt !== undefined && [' to ', moment(endedAt)]],
      `, down for ${duration(timeDown(incident, now))}. ${incidentStateWords[state]}.`,
      holders.length > 0 && [' Acknowledged by ', joined(holders.map(person), ', '), '.'],
    ],
    ...fixes.map(({ plan, state: ending, confirmed }) => [
      `🔧 ${plan.title}`,
      confirmed && [', by ', person(confirmed.user)],
      `: ${planStateWords(ending)}`,
    ]),
    unaidedNote(account),
    written.length > NOTES_LISTED && `📝 ${count(written.length - NOTES_LISTED, 'earlier note')}, in the Markdown`,
    ...written.slice(-NOTES_LISTED).map(({ by, text = '' }) => ['📝 ', person(by), `: ${shorten(text, MAX_NOTE)}`]),
  ];
  return {
    ...section(joined(rows, '\n')),
    button: { label: 'Markdown', click: { do: 'incident', id, model: model?.uuid } },
  };
}

export function incidentsView(notice: NoticeOf<'incidents'>, budget: number): Message {
  const { listed, open, ended, patterns, span, from, now } = notice;
  const title = [bold(`${count(open, 'open incident')}, and ${ended} that ended in the last ${duration(span)}`)];
  return message(
    title,
    asManyAsFit(listed, budget, (shown) => {
      const next = from + shown.length;
      const firstEnded = shown.find(({ incident }) => hasEnded(incident));
      return [
        section(title),
        ...shown.flatMap((each) => [each === firstEnded && open > 0 && section(bold('Ended')), entry(each, now)]),
        open + ended === 0 && context('I record incidents only for models that are watched.'),
        next < open + ended && buttons({ label: 'Show more', click: { do: 'incidents', patterns, span, from: next } }),
      ];
    }),
  );
}

export function lastTimeNote({ endedAt, downMs, fixedBy, note }: LastTime): Blocks[number] {
  return context(
    ['🕘 This last happened until ', moment(endedAt), `, for ${duration(downMs)}. `],
    fixedBy === undefined ? UNAIDED : `It was fixed by: ${fixedBy}.`,
    note !== undefined && ` Note: ${shorten(note, MAX_NOTE)}`,
  );
}
