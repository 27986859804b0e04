import { knowledge } from 'virtual:knowledge';
import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import { runsOf } from '../evidence/candidates';
import { linesOfRecord } from '../evidence/runs';
import { isOver } from '../evidence/unwell-unit';
import { fillExplanation } from '../knowledge/advice';
import { hasFix } from '../knowledge/bugs';
import { matchLog } from '../knowledge/matcher';
import type { LogRule } from '../knowledge/schema';
import { applicationNamed } from '../snapshot/applications';
import { groupBy, memoized, sortedNames, type Group } from '../snapshot/collections';
import type { LogRecord } from '../snapshot/log';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { unitNamed, unitsOnMachine } from '../snapshot/statuses';
import { applicationOf, isAgentUp, isLeaving, unitOfTag } from '../snapshot/units';
import { count, listOf, oneLine, quoted } from '../text/wording';
import { unitLog } from './shared/unit-advice';

const MOST_READ = 1000;

/** A worker that fails for good logs its error again at each restart. */
const REPEATS_OF_A_LASTING_FAULT = 3;

interface Hit {
  readonly rule: LogRule;
  readonly record: LogRecord;
  readonly captures: Readonly<Record<string, string | undefined>>;
}

function mayShowHarm(unit: Unit): boolean {
  return isLeaving(unit) || !isAgentUp(unit) || !['active', 'unknown'].includes(unit.workload.value);
}

/** The units that a record is about: its own, its machine's, or those that a controller's line names. */
function unitsConcerned(snapshot: Snapshot, { unit, entity, message }: LogRecord): readonly Unit[] {
  const own = unitNamed(snapshot, unit);
  if (own) return [own];
  const words = new Set(message.slice(0, MOST_READ).match(/[a-z][a-z\d-]*(?:\/\d+)?/g));
  const named = [...words].flatMap(
    (word) => unitNamed(snapshot, unitOfTag(word) ?? word) ?? applicationNamed(snapshot, word)?.units ?? [],
  );
  if (named.length > 0 || !entity?.startsWith('machine-')) return named;
  return unitsOnMachine(snapshot, entity.slice('machine-'.length).replaceAll('-', '/'));
}

/** Whether its unit has run hooks since, in a way that the bug would not have let it. */
function isPast(snapshot: Snapshot, { record }: Hit): boolean {
  const unit = unitNamed(snapshot, record.unit);
  if (!unit || !isAgentUp(unit) || isLeaving(unit)) return false;
  const runs = runsOf(snapshot, unit);
  const at = runs.findLastIndex(({ records }) => records.includes(record));
  const [run, [line]] = [runs[at], linesOfRecord(record)];
  if (!run || !line) return false;
  return line.by === 'juju' ? run.hook !== undefined && !run.failed : isOver(line, run, runs.slice(at + 1));
}

function mending({ status: { model } }: Snapshot, { bug }: LogRule): { text: string; isMended: boolean } {
  const releases = bug?.mendedIn ?? [];
  const isMended = model.version !== undefined && hasFix(model.version, releases);
  const text =
    releases.length === 0
      ? 'No release is known to mend it.'
      : `Juju ${listOf(releases)} ${releases.length === 1 ? 'mends' : 'mend'} it.`;
  return {
    text: isMended ? `${text} This model is newer, so it may be left over from before, or have another cause.` : text,
    isMended,
  };
}

function draftOf(snapshot: Snapshot, hits: Group<Hit>): Draft {
  const { rule, record, captures } = hits.at(-1) ?? hits[0];
  const lines = [
    ...groupBy(
      hits,
      (hit) => `${hit.record.unit ?? hit.record.entity ?? ''} ${hit.record.unit ? '' : hit.record.message}`,
    ).values(),
  ];
  const standing = lines.slice(-100).filter((own) => !isPast(snapshot, own.at(-1) ?? own[0]));
  const unwell = [...new Set(standing.flatMap(([hit]) => unitsConcerned(snapshot, hit.record)))].filter(mayShowHarm);
  const quotable = snapshot.log?.quotable ?? false;
  const applications = sortedNames(unwell.map(({ name }) => applicationOf(name)));
  const occasion = { snapshot, application: applications[0] ?? '', units: unwell, captures: quotable ? captures : {} };
  const { cause = '', impact, avoid, advice } = fillExplanation(occasion, rule);
  const { text, isMended } = mending(snapshot, rule);
  // With no unwell unit to show for it, a machine's or a controller's line counts while it is repeated or is the last word.
  const isLast =
    snapshot.log?.records
      .filter(({ entity }) => entity === record.entity)
      .slice(-REPEATS_OF_A_LASTING_FAULT)
      .includes(record) ?? false;
  const isLasting = record.unit === undefined && !isMended && (isLast || hits.length >= REPEATS_OF_A_LASTING_FAULT);
  const look = unwell.slice(0, 1).map((unit) => unitLog(snapshot, unit));
  return {
    severity: unwell.length > 0 || isLasting ? 'warning' : 'info',
    variety: rule.id,
    applications,
    units: unwell.map(({ name }) => name),
    summary: `${listOf(applications, 4) || (snapshot.model.name ?? 'The model')}: a known ${rule.repository === undefined ? 'Juju' : 'charm'} bug, ${rule.bug?.id ?? rule.id}`,
    impact:
      impact ??
      (unwell.length > 0
        ? 'Juju does not manage the unit properly while it lasts.'
        : 'No unit shows any harm from it now.'),
    cause: [cause, rule.repository === undefined && text, quotable && `The log says ${quoted(record.message, 250)}.`]
      .filter(Boolean)
      .join(' '),
    certainty: isMended ? 'likely' : 'shown',
    avoid,
    evidence: [
      `${record.unit ?? record.entity ?? 'The log'}, ${count(hits.length, 'time')}${quotable ? `: ${oneLine(record.message)}` : ''}`,
    ],
    advice:
      advice.length > 0
        ? advice
        : [...look, { title: 'Upgrade the controller and the model to a release that mends it', commands: [] }],
  };
}

export const knownBug: Check = {
  id: 'known-bug',
  explanation: {
    finds: "A line in the log that marks one of Juju's own known bugs.",
    matters: 'It looks like a fault of the charm or the cloud, and no change to those mends it.',
    fix: 'Apply the workaround that the finding names, then upgrade to the release that mends it.',
  },
  needs: ['asked-log'],
  find(snapshot) {
    const match = memoized((text: string) => matchLog(knowledge.bugs, text));
    const hits = (snapshot.log?.records ?? []).flatMap((record): Hit[] => {
      const found = match(`${record.module ?? ''} ${record.message.slice(0, MOST_READ)}`);
      return found ? [{ ...found, record }] : [];
    });
    return [...groupBy(hits, ({ rule }) => rule).values()].map((group) => draftOf(snapshot, group));
  },
};
