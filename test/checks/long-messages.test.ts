import { expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { snapshot, solo, state } from '../support/snapshots';

const openings = ['', 'hook failed: ', 'Missing relations: ', 'Waiting for ', 'running ', 'crash loop backoff: '];

// Nothing is timed: a pattern that backtracks would take hours over a million characters.
it.each([' ', 'a', "'a', ", 'missing ', 'waiting for ', 'a-', '"', '\n', '(', 'password='])(
  'judges a message of a million characters that repeats %j',
  (piece) => {
    const applications = openings.flatMap((opening, index) =>
      ['blocked', 'waiting', 'error'].map((value) => {
        const message = `${opening}${piece.repeat(1_000_000 / piece.length)}!`;
        return solo(`${value}${index}/0`, {
          workload: state(value, message, 60),
          agent: state('executing', message, 1),
        });
      }),
    );

    const { findings } = diagnose(snapshot(applications));

    const named = findings.flatMap((finding) => [finding, ...finding.effects]).flatMap(({ units }) => units);
    expect(named).toEqual(expect.arrayContaining(openings.map((_, index) => `error${index}/0`)));
    for (const { summary } of findings) expect(summary.length).toBeLessThan(1000);
  },
);
