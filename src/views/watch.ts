import type { NoticeOf } from '../operations/notices';
import type { Watch } from '../operations/watches/record';
import { count } from '../text/wording';
import { context, listMessage, message, section, type Message } from './blocks';
import { bold, code, joined, mentions, person, channelLink, type Parts } from './text';

function whomAndWhen({ mention }: Watch): Parts | undefined {
  return (
    mention && [
      joined(mentions(mention), ' '),
      mention.severity === 'critical' ? ' if it is critical' : ' for warnings too',
    ]
  );
}

export function watchingView({ watch, models }: NoticeOf<'watching'>): Message {
  const { by, pattern } = watch;
  const fitting = models === 0 ? 'no model fits yet' : `${count(models, 'model')} now, and any that fits later`;
  const whom = whomAndWhen(watch);
  const text = [
    by !== undefined && [person(by), ' '],
    ['has me watching ', code(pattern), (models !== 1 || pattern.includes('*')) && ` (${fitting})`, '.'],
  ];
  const promise = 'I will post here any problem that I find twice in a row, and say when it worsens or clears.';
  return message(text, [section(text), context(promise, whom && [' I will mention ', whom, '.'])]);
}

export function watchesView({ watches, hidden }: NoticeOf<'watches'>, budget: number): Message {
  const rows = watches.map((watch) => {
    const whom = whomAndWhen(watch);
    const origin = watch.by === undefined ? [' from the configuration'] : [' for ', person(watch.by)];
    return [code(watch.pattern), origin, whom && [', mentioning ', whom]];
  });
  return listMessage(
    [bold(rows.length + hidden > 0 ? 'Watched in this channel' : 'I watch no model in this channel.')],
    rows,
    budget,
    [hidden > 0 && context(`${count(hidden, 'watch', 'watches')} on models that you may not look at.`)],
  );
}

export function orderChangedView({ by, channel, deed, mentioned }: NoticeOf<'order-changed'>): Message {
  const text = [person(by), ` ${deed}.`, mentioned && [' It mentioned ', joined(mentions(mentioned), ' '), '.']];
  return message(text, [section(text), context('In ', channelLink(channel))]);
}
