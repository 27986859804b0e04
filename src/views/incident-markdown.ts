// One incident as a document, for a hand-over or a post-mortem.
import { causeLabel } from '../diagnosis/doubt';
import { timeDown, type IncidentEvent } from '../operations/incidents/record';
import type { NoticeOf } from '../operations/notices';
import { duration } from '../text/wording';
import { asManyAsFit, codeSections, context, field, fields, message, type Message } from './blocks';
import { toMarkdown } from './draw/markdown';
import { causeOf, holdersOf, incidentStateWords, titleOf, unaidedNote } from './incidents';
import { present } from './message';
import { planStateWords } from './plan';
import { moment, type Parts } from './text';

const eventWords: Record<IncidentEvent['what'], string> = {
  ...incidentStateWords,
  open: 'Still there',
  began: 'Began',
  back: 'Came back',
  worse: 'Got worse',
  changed: 'Changed',
  moved: 'Migrated',
};

function timelineOf({ account: { incident, notes, fixes }, names }: NoticeOf<'incident'>): Parts[] {
  const who = (user: string): string => names.get(user) ?? user;
  const entries = [
    ...incident.timeline.map(({ at, what, summary, cause, doubt }) => ({
      at,
      text: `${eventWords[what]}${summary === undefined ? '' : `: ${summary}`}${cause === undefined ? '' : `. ${causeLabel(doubt)}: ${cause}`}`,
    })),
    ...notes.map(({ at, by, text }) => ({
      at,
      text: text === undefined ? `${who(by)} acknowledged it` : `${who(by)} noted: ${text}`,
    })),
    ...fixes.flatMap(({ plan: { title }, confirmed, approved, endedAt, state }) => [
      ...(confirmed ? [{ at: confirmed.at, text: `${who(confirmed.user)} confirmed: ${title}` }] : []),
      ...(approved ? [{ at: approved.at, text: `${who(approved.user)} approved: ${title}` }] : []),
      ...(endedAt === undefined ? [] : [{ at: endedAt, text: `${title}: ${planStateWords(state)}` }]),
    ]),
  ];
  return entries.sort((a, b) => a.at - b.at).map(({ at, text }) => [moment(at), ` · ${text}`]);
}

function documentOf({ account, names, now }: NoticeOf<'incident'>, timeline: readonly Parts[]): string {
  const { incident, fixes } = account;
  const { alarm, state, endedAt } = incident;
  const blocks = present([
    { type: 'heading', text: titleOf(incident), severity: alarm.severity, check: alarm.check },
    fields(
      field('State', incidentStateWords[state]),
      field(causeLabel(alarm.doubt), causeOf(incident)),
      field('Began', [moment(alarm.since)]),
      field('Ended', endedAt !== undefined && [moment(endedAt)]),
      field('Down for', duration(timeDown(incident, now))),
      field(
        'Acknowledged by',
        holdersOf(account)
          .map((user) => names.get(user) ?? user)
          .join(', '),
      ),
      field(
        'Fixes',
        ...fixes.map(({ plan, state: ending }) => `${plan.title}: ${planStateWords(ending)}`),
        unaidedNote(account),
      ),
      field('Timeline', ...timeline),
    ),
  ]);
  return toMarkdown({ blocks });
}

/** Slack shows Markdown as it was written only in blocks of code. */
export function incidentMarkdownView(notice: NoticeOf<'incident'>, budget: number): Message {
  const latestFirst = timelineOf(notice).reverse();
  return message(
    [titleOf(notice.account.incident)],
    asManyAsFit(latestFirst, budget, (shown, omitted) => [
      ...codeSections(documentOf(notice, shown.toReversed()).split('\n')),
      omitted > 0 && context(`The first ${omitted} entries of the timeline do not fit in a message.`),
    ]),
  );
}
