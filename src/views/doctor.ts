import { probeLights, verdictOn } from '../operations/doctor';
import type { NoticeOf } from '../operations/notices';
import { listMessage, type Message } from './blocks';
import { bold } from './text';

/** What is left out of a long message should be what passed. */
const worstFirst = ['failed', 'warning', 'untested', 'passed'] as const;

export function doctorView({ probes }: NoticeOf<'doctor'>, budget: number): Message {
  const rows = worstFirst
    .flatMap((wanted) => probes.filter(({ outcome }) => outcome === wanted))
    .map(({ hop, outcome, text, next }) => [`${probeLights[outcome]} `, bold(hop), `: ${text}`, next && `\n→ ${next}`]);
  return listMessage([bold(verdictOn(probes))], rows, budget);
}
