import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { isAlarm, type Finding } from '../../src/diagnosis/finding';
import type { Snapshot } from '../../src/snapshot/snapshot';
import { refusedAdvice } from './command-lines';

/** Every alarm, and every effect that is folded under one. */
export const problemsIn = (findings: readonly Finding[]) =>
  findings.filter(isAlarm).flatMap((finding) => [finding, ...finding.effects]);

interface Table {
  /** Each gives one whole finding of the check, with these fields. `commands` is those of all its advice, in order. */
  fires: [string, Snapshot, object][];
  /** None gives an alarm of the check, or an effect of one. */
  silent: [string, Snapshot][];
}

export function describeCheck(id: string, { fires, silent }: Table) {
  describe(id, () => {
    it.each(fires)('reports %s', (_, snapshot, expected) => {
      const found = diagnose(snapshot)
        .findings.filter(({ check }) => check === id)
        .map((finding) => ({ ...finding, commands: finding.advice.flatMap(({ commands }) => commands) }));
      // The search for a cause adds look-ups of its own.
      const { lookups = [], ...rest } = expected;
      expect(found).toMatchObject([
        { ...rest, lookups: including(...lookups.map((each) => expect.objectContaining(each))) },
      ]);
      const text = expect.stringMatching(/\w/);
      expect(found[0]).toMatchObject({ cause: text, evidence: expect.arrayContaining([text]) });
      if (isAlarm(found[0])) expect(found[0].advice).not.toEqual([]);
      expect(refusedAdvice(snapshot)).toEqual([]);
    });

    it.each(silent)('raises no alarm for %s', (_, snapshot) => {
      expect(problemsIn(diagnose(snapshot).findings).filter(({ check }) => check === id)).toEqual([]);
    });
  });
}

export const whyNotChecked = ({ id }, snapshot: Snapshot) =>
  diagnose(snapshot).notChecked.find(({ check }) => check === id)?.reason;

export const saying = (text: string | RegExp) =>
  typeof text === 'string' ? expect.stringContaining(text) : expect.stringMatching(text);

export const including = (...items) => expect.arrayContaining(items);
