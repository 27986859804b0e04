import type { Finding } from './finding';

type Heading = Pick<Finding, 'check' | 'severity'>;

export type Details = Omit<Finding, keyof Heading>;

/**
 * A report shows a few findings of what may be thousands, and only counts the rest by check and severity. So the
 * details are worked out when one is first read. The finding still spreads, compares and prints as a plain object.
 */
export function withDetails(heading: Heading, workOut: () => Details): Finding {
  let finding: Finding | undefined;
  const whole = (): Finding => (finding ??= Object.assign(workOut(), heading));
  return new Proxy(heading, {
    get: (_, key: keyof Finding) => (key === 'check' || key === 'severity' ? heading[key] : whole()[key]),
    has: (_, key) => key in whole(),
    ownKeys: () => Reflect.ownKeys(whole()),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(whole(), key),
  }) as Finding;
}
