// A unit whose own log does not say why its workload is unwell, to what the workload's containers printed.
import type { Lookup } from '../../diagnosis/finding';
import { podBehind } from '../../snapshot/pod-places';
import { bestOf, isTelling } from '../candidates';
import { explanationOf, quoteOf, type Lead } from '../lead';
import { tellingLineOfContainer } from '../other-logs';

const MOST_CONTAINERS = 2;
const QUOTED = 220;

export const container: Lead = ({ snapshot, application, unit, telling }) => {
  const pod = podBehind(snapshot, unit);
  const saysWhy = telling && isTelling(telling) && telling.signature.known?.rule.there === undefined;
  if (!pod || saysWhy || telling?.line.by === 'container') return undefined;
  const lookups = pod.containers
    .filter(({ name, state }) => name !== 'charm' && state?.kind === 'running')
    .sort((a, b) => Number(a.ready) - Number(b.ready))
    .slice(0, MOST_CONTAINERS)
    .map(({ name }): Lookup => ({ kind: 'container-log', pod: pod.name, container: name, previous: false }));
  const logs = snapshot.containerLogs?.filter((log) => log.pod === pod.name && log.container !== 'charm') ?? [];
  const best = bestOf(logs.map((log) => tellingLineOfContainer(log, application, false)));
  if (!best) return { lookups };
  const { cause, advice } = explanationOf(snapshot, application.name, [unit], best);
  const fact = `The ${best.author} printed ${best.quotable ? quoteOf(best, QUOTED) : 'an error'}`;
  return {
    says: [`${fact}.`, cause].filter(Boolean).join(' '),
    trail: [{ subject: pod.name, fact: `The ${best.author} logs an error`, source: 'container-log' }],
    advice,
    lookups,
  };
};
