// A hook that reads the address of a LoadBalancer Service, to the Service that has none.
import { applicationBehind, isKubernetes } from '../../snapshot/applications';
import { kubectl } from '../../snapshot/commands';
import { textAround, type Lead } from '../lead';

const NAMED = /load.?balancer/i;

export const loadBalancer: Lead = ({ snapshot, telling }) => {
  if (!telling || !isKubernetes(snapshot)) return undefined;
  const functions = telling.line.chain.flatMap(({ frames }) => frames.slice(-3).map((frame) => frame.function ?? ''));
  if (![textAround(telling), ...functions].some((text) => NAMED.test(text))) return undefined;
  const services = snapshot.namespace?.services;
  const pending = services?.find(({ type, addresses }) => type === 'LoadBalancer' && addresses.length === 0);
  if (pending) return { suspect: applicationBehind(snapshot, pending.name, pending.application)?.name };
  if (services) return undefined;
  const title = 'See whether the Service has an external address. It needs a load balancer provider, such as MetalLB';
  return {
    says: 'It was reading the address of a LoadBalancer Service.',
    advice: [{ title, commands: [kubectl(snapshot, 'get', 'services')] }],
    lookups: [{ kind: 'services' }],
  };
};
