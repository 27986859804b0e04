// Whether units can be taken away now. `safe` and every fix that restarts something ask this.
import { fillAdvice } from '../knowledge/advice';
import { familyOf } from '../knowledge/families';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { busyWith, mayHideError, runningHook } from '../snapshot/units';
import { quoted, shorten, unitRanges } from '../text/wording';
import { membershipOf, type Membership } from './membership';
import { isRefreshing } from './refresh';
import { worstFirst, type SafetyReason } from './safety-verdict';

interface Loss extends Membership {
  readonly snapshot: Snapshot;
  readonly application: Application;
  readonly going: readonly Unit[];
  /** How many members would be left working. */
  readonly left: number;
}

type Answer = Omit<SafetyReason, 'application'> | undefined;

const named = (units: readonly Unit[]): string => shorten(unitRanges(units.map(({ name }) => name)), 200);

const sentences = (...all: (string | false | undefined)[]): string => all.filter(Boolean).join(' ');

function alreadyDown({ application, serving, going, complaint, size }: Loss): string | undefined {
  const down = application.units.filter(
    (unit) => !serving.has(unit) && unit.workload.value !== 'terminated' && !going.includes(unit),
  );
  if (down.length > 0) return `${named(down)} ${down.length === 1 ? 'is' : 'are'} already down or unwell.`;
  if (complaint) return `It says ${quoted(complaint.message || complaint.value)}.`;
  return application.units.length < size
    ? `Only ${application.units.length} of them are units in the model.`
    : undefined;
}

function whyUnsafe(loss: Loss): Answer {
  const { application, going, left, size, needsMajority, rule, serving } = loss;
  if (size < 2) return undefined;
  const impact = familyOf(application)?.cluster?.impact;
  const without = `Without ${named(going)}`;
  if (needsMajority && 2 * left <= size) {
    const lost = `${without}, ${left} of its ${size} members would work, so it would lose its majority.`;
    return { verdict: 'unsafe', pauses: true, why: sentences(lost, alreadyDown(loss), impact) };
  }
  // Some charms never set a status. Of one that we do not know, that says nothing.
  const isSilent = !rule && serving.size === 0 && going.length < size;
  if (left > 0 || isSilent) return undefined;
  const why = sentences(`${without}, no unit that works would be left.`, alreadyDown(loss), impact);
  return { verdict: 'unsafe', pauses: true, why };
}

function whyDisrupts({ going, size, rule, primaries = [] }: Loss): Answer {
  const primary = primaries.filter((unit) => going.includes(unit));
  const failover = rule?.failover ?? 'Writes pause until another member takes over.';
  const pause =
    size < 2
      ? `${named(going)} is its only unit, so the service stops until that is back.`
      : sentences(
          primary.length > 0 && `${named(primary)} is the primary. ${failover}`,
          rule?.bears === 'pauses' && rule.why,
        );
  const busy = going.find(mayHideError);
  const cutShort = busy && `${busyWith(busy)}, which would be cut short.`;
  const why = sentences(pause, rule?.afterwards, cutShort);
  return why === '' ? undefined : { verdict: 'disrupts', pauses: pause !== '', why };
}

function whyUnknown(loss: Loss): Answer {
  const { snapshot, application, charm, rule, primaries, complaint, serving, going } = loss;
  const unknown = (why: string): Answer => ({ verdict: 'unknown', why });
  if (!rule) return unknown(`How the charm ${charm} bears the loss of a unit is not known.`);
  if (rule.bears === 'unseen') return unknown(rule.why ?? '');
  if (primaries?.some((unit) => serving.has(unit)) === false) {
    return unknown(`No working unit says that it is the primary, so it may be ${named(going)}.`);
  }
  if (primaries && primaries.length > 1 && rule.primary === undefined) {
    return unknown(`${named(primaries)} each say that they are the primary.`);
  }
  if (isRefreshing(snapshot, application)) return unknown('It is part way through a refresh.');
  // A hook may restart its workload, or be the retry of one that has failed.
  const busy = [...serving].filter(
    (unit) => unit.agent.value === 'executing' && runningHook(unit) !== 'update-status' && !going.includes(unit),
  );
  if (busy.length > 0 && whyUnsafe({ ...loss, left: loss.left - busy.length })) {
    return unknown(`It would rest on ${named(busy)}, which is not idle. Ask again when it is.`);
  }
  if (!complaint || !going.some((unit) => serving.has(unit))) return undefined;
  return unknown(
    `It says ${quoted(complaint.message || complaint.value)}, so it may have less to spare than Juju shows.`,
  );
}

function whySafe({ going, left, size, needsMajority, primaries, rule }: Loss): NonNullable<Answer> {
  const stays = `Without ${named(going)}, ${left} of ${size} ${left === 1 ? 'stays' : 'stay'} up`;
  const why = sentences(
    `${stays}${needsMajority ? ', which is a majority' : ''}.`,
    primaries && `The primary, ${named(primaries)}, stays.`,
    rule?.why,
  );
  return { verdict: 'safe', why };
}

/** What it would do to an application if these of its units stopped together, and came back later. */
export function judgeLoss(snapshot: Snapshot, application: Application, going: readonly Unit[]): SafetyReason {
  const { name } = application;
  const membership = membershipOf(snapshot, application);
  const { rule, serving, size, complaint } = membership;
  if (rule?.bears === 'local')
    return { application: name, verdict: 'safe', why: 'A unit serves only its own machine.' };

  // A complaint that no unit's state accounts for is taken to be about one more member.
  const hidden = complaint && serving.size >= size ? 1 : 0;
  const left = Math.max(0, serving.size - going.filter((unit) => serving.has(unit)).length - hidden);
  const loss = { ...membership, snapshot, application, going, left };
  const unsafe = whyUnsafe(loss);
  if (unsafe) return { application: name, ...unsafe };
  const [disrupts, unknown] = [whyDisrupts(loss), size < 2 && rule?.bears !== 'unseen' ? undefined : whyUnknown(loss)];
  if (!disrupts && !unknown) return { application: name, ...whySafe(loss) };
  const ask = unknown && fillAdvice({ snapshot, application: name, units: going }, rule?.ask);
  return {
    application: name,
    verdict: disrupts?.verdict ?? 'unknown',
    pauses: disrupts?.pauses,
    why: sentences(disrupts?.why, unknown?.why),
    commands: ask?.flatMap(({ commands }) => commands),
  };
}

/** The worst that it would do to an application if its units restarted one after another. */
export function judgeRollingRestart(snapshot: Snapshot, application: Application): SafetyReason | undefined {
  const { rule, serving, primaries = [] } = membershipOf(snapshot, application);
  if (rule?.restart !== undefined && application.units.length > 0) {
    return { application: application.name, verdict: 'disrupts', pauses: true, why: rule.restart };
  }
  // The other units would fare as the first does.
  const [first = application.units[0]] = serving;
  const distinct = new Set([...primaries.slice(0, 1), ...application.units.filter(mayHideError).slice(0, 1)]);
  if (first) distinct.add(first);
  return worstFirst([...distinct].map((unit) => judgeLoss(snapshot, application, [unit])))[0];
}
