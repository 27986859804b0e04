import { causeLabel } from '../diagnosis/doubt';
import type { NewsKind } from '../operations/alerts/news';
import type { AlertView } from '../operations/alerts/view';
import type { NoticeOf } from '../operations/notices';
import type { People } from '../operations/settings';
import { fullName } from '../snapshot/model';
import { MINUTE } from '../text/time';
import { count, duration, listOf, shorten } from '../text/wording';
import {
  andMore,
  asManyAsFit,
  buttons,
  checkButton,
  context,
  lights,
  lines,
  listMessage,
  message,
  section,
  sizeOf,
  whatChanged,
} from './blocks';
import type { Blocks, Message } from './blocks';
import { findingBlocks } from './report';
import { faultRow, faultText, namerFor } from './tally';
import { bold, joined, labelled, mentions, moment, person, channelLink, type Parts } from './text';

const MAX_NEWS_ROWS = 5;

function calling(people: People): Parts | false {
  const all = mentions(people);
  return all.length > 0 && [' · ', joined(all, ' ')];
}

function modelsOf({ models, modelCount }: AlertView): string {
  if (modelCount === 0) return 'everything';
  return modelCount > 2 ? count(modelCount, 'model') : listOf(models.map((model) => fullName(model)));
}

/** What the alert is about, in one line. */
function titleOf(view: AlertView): string {
  const { kind, summary, problems } = view;
  if (kind === 'storm') return `${count(problems, 'problem')} in ${modelsOf(view)}`;
  return kind === 'outage' ? `I cannot fully watch ${modelsOf(view)}` : `${modelsOf(view)} · ${summary}`;
}

function pastTitleOf(view: AlertView): string {
  return view.kind === 'outage' ? `I could not fully watch ${modelsOf(view)}` : titleOf(view);
}

function lasted({ downMs, since, at }: AlertView): Parts {
  const hadBreaks = at - since - downMs >= MINUTE;
  return [`Lasted ${duration(downMs)}`, hadBreaks && [' in all, on and off from ', moment(since)]];
}

function closedView(view: AlertView, state: Exclude<AlertView['state'], 'open'>, footer: Parts): Message {
  const ended = [lasted(view), ', until ', moment(view.at), '.'];
  const [light, label, note] = (
    {
      cleared: ['✅', 'Cleared', ended],
      vanished: ['⚪', 'No longer listed', ['Its controller no longer lists the model. ', ended]],
      quiet: [
        '💤',
        'Quiet',
        ['It is not gone, but snoozed, in maintenance, part of another problem or too slight to alarm.'],
      ],
      unwatched: ['⚪', 'No longer watched', ['I will not say here how this ends.']],
    } as const
  )[state];
  const text = [`${light} `, bold(label), ` · ${pastTitleOf(view)}`];
  const cause = { finding: view.cause, outage: view.summary, storm: undefined }[view.kind];
  // Where it is no longer watched, that may be because its details may no longer be shown.
  const why = state !== 'unwatched' && labelled(causeLabel(view.doubt), cause);
  return message(text, [section(joined([text, why], '\n')), context(joined([note, ...footer], ' '))]);
}

function bodyOf(view: AlertView, budget: number): Blocks {
  const { kind, finding, models, faults, faultCount, severity, summary, cause, lingering } = view;
  const elsewhere = view.holdsUp !== undefined && section(labelled('Holds up', view.holdsUp));
  if (finding) return [...findingBlocks(finding, models[0], budget - sizeOf([elsewhere]), view), elsewhere];
  if (kind === 'outage') return [section(shorten(summary, 1000))];
  if (kind === 'finding') {
    const told =
      lingering === undefined ? [bold(summary)] : [bold(`Not over: ${lingering}`), labelled('Before', summary)];
    return [section(`${lights[severity]} `, joined([...told, labelled(causeLabel(view.doubt), cause)], '\n'))];
  }
  const nameOf = namerFor(faults.flatMap((fault) => fault.models));
  return asManyAsFit(faults, budget, (shown) => [
    ...lines(shown.map((fault) => faultRow(fault, nameOf))),
    andMore(faultCount - shown.length),
  ]);
}

export function alertView({ id, view, acknowledgedBy, meantFor }: NoticeOf<'alert'>, budget: number): Message {
  const { kind, state, severity, models, flapping, mention, finding } = view;
  const holder = acknowledgedBy !== undefined && ['Acknowledged by ', person(acknowledgedBy), '.'];
  const diverted = meantFor !== undefined && ['I cannot post in ', channelLink(meantFor), ', so this comes to you.'];
  if (state !== 'open') return closedView(view, state, [holder, diverted]);
  const heading = kind === 'finding' ? ['👀 ', bold(modelsOf(view))] : [`${lights[severity]} `, bold(titleOf(view))];
  const nameOf = namerFor(models);
  const checks = models.map((model) => checkButton(model, `Check ${nameOf(model)}`));
  return message(
    [`${lights[severity]} ${titleOf(view)}`, calling(mention)],
    [
      section(heading, flapping && [' · 🔁 ', bold('flapping')], calling(mention)),
      ...bodyOf(view, budget * 0.75),
      flapping && context('It comes and goes, so I clear it only once it has stayed away.'),
      holder && context('🙋 ', holder),
      diverted && context('⚠️ ', diverted),
      buttons(
        !holder && !diverted && { label: 'Acknowledge', click: { do: 'acknowledge', alert: id } },
        kind === 'finding' && models[0] && whatChanged(models[0].uuid, view.since),
        ...(finding || kind === 'outage' ? [] : checks),
      ),
    ],
  );
}

const newsLabels: Record<NewsKind, readonly [light: string, label: string]> = {
  joined: ['➕', 'Also'],
  worse: ['📈', 'Worse'],
  back: ['🔁', 'Back again'],
  resumed: ['⏰', 'Still there'],
  changed: ['🔀', 'Changed'],
  cleared: ['✅', 'Cleared'],
  vanished: ['⚪', 'No longer listed'],
};

export function alertNewsView({ news: { items, view, mention } }: NoticeOf<'alert-news'>, budget: number): Message {
  const nameOf = namerFor(items.flatMap(({ faults }) => faults.flatMap(({ models }) => models)));
  const [heading = [], ...rows] = items.flatMap(({ change, faults }): Parts[] => {
    const [light, label] = newsLabels[change];
    const lead = [`${light} `, bold(label), ' · '];
    const isOver = change === 'cleared' || change === 'vanished';
    if (faults.length === 0) return [[lead, isOver ? pastTitleOf(view) : `${titleOf(view)}. ${view.summary}`]];
    const shown = faults.slice(0, MAX_NEWS_ROWS).map((fault) => [lead, (isOver ? faultText : faultRow)(fault, nameOf)]);
    return faults.length > shown.length ? [...shown, [`…and ${faults.length - shown.length} more`]] : shown;
  });
  const standing =
    view.state === 'cleared'
      ? [lasted(view), '.']
      : view.kind === 'storm' && view.state === 'open' && `Still open: ${titleOf(view)}.`;
  return listMessage([heading, calling(mention)], rows, budget, [standing !== false && context(standing)]);
}

export function alertRaisedView({ view, waited }: NoticeOf<'alert-raised'>): Message {
  const text = [
    '⏰ ',
    bold(`Nobody has acknowledged this in ${duration(waited)}`),
    ` · ${titleOf(view)}`,
    calling(view.mention),
  ];
  return message(text, [section(text)]);
}
