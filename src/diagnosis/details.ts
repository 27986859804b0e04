// A report shows a few findings of what may be thousands, and only counts the rest by check and severity. So the
// rest of a finding is worked out when it is first read. It still spreads, compares and prints as a plain object.
import type { Finding } from './finding';

type Heading = Pick<Finding, 'check' | 'severity'>;

export type Details = Omit<Finding, keyof Heading>;

const details = new WeakMap<Heading, Details | (() => Details)>();

function detail(key: keyof Details): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: Heading) {
      let known = details.get(this);
      if (typeof known === 'function') details.set(this, (known = known()));
      return known?.[key];
    },
  };
}

const getters: Record<keyof Details, PropertyDescriptor> = {
  id: detail('id'),
  subjects: detail('subjects'),
  applications: detail('applications'),
  units: detail('units'),
  machines: detail('machines'),
  summary: detail('summary'),
  impact: detail('impact'),
  cause: detail('cause'),
  avoid: detail('avoid'),
  evidence: detail('evidence'),
  effects: detail('effects'),
  advice: detail('advice'),
  lookups: detail('lookups'),
};

export function withDetails(heading: Heading, workOut: () => Details): Finding {
  details.set(heading, workOut);
  return Object.defineProperties(heading, getters) as Finding;
}
