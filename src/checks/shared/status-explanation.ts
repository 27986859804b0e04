// Why a charm shows a status, as far as its rule, its own words and its relations tell. `src/evidence` then adds its log.
import type { Wording } from '../../diagnosis/draft';
import type { Advice, Certainty, Lookup } from '../../diagnosis/finding';
import { joinAdvice } from '../../diagnosis/join-advice';
import { fillAdvice, fillExplanation, fillText, withUsualCauses, type Occasion } from '../../knowledge/advice';
import { optionsNamed } from '../../knowledge/declared-names';
import { familyOf } from '../../knowledge/families';
import { variantFor } from '../../knowledge/risks';
import type { Meaning } from '../../knowledge/schema';
import { applicationNamed, isKubernetes } from '../../snapshot/applications';
import { groupBy, type Group } from '../../snapshot/collections';
import { jujuStatus, kubectl } from '../../snapshot/commands';
import { podNameOf } from '../../snapshot/pod-places';
import type { Snapshot } from '../../snapshot/snapshot';
import { leadingUnit } from '../../snapshot/units';
import { quoted } from '../../text/wording';
import { askedFor } from './asked-for';
import { explainByFarEnd } from './far-end';
import type { GradedStatus } from './grades';
import { mostTelling, occasionOf } from './status-wording';
import { unitLog, workloadLog } from './unit-advice';

/** Of one fault on many applications, this many get their own commands. */
const MOST_APPLICATIONS_ADVISED = 3;

/** A rule with this many commands needs no step added. */
const ENOUGH_COMMANDS = 4;

/** A charm that says one of these has stopped on purpose, and has said why. */
const DELIBERATE: readonly (Meaning | undefined)[] = ['needs-person', 'locked', 'refresh-paused'];

export interface StatusExplanation extends Pick<
  Wording,
  'cause' | 'certainty' | 'trail' | 'impact' | 'avoid' | 'advice'
> {
  /** The words after "db/0 is". */
  readonly is?: string;
  readonly lookups: readonly Lookup[];
}

export function ownWords({ state }: Pick<GradedStatus, 'state'>): string {
  const speaker = state.value === 'error' ? 'Juju' : 'The charm';
  return state.message ? `${speaker} says ${quoted(state.message, 300)}.` : 'The charm gives no reason.';
}

function whereToLook(occasion: Occasion, { means, state }: GradedStatus): Advice[] {
  const { snapshot, application, units } = occasion;
  const own = applicationNamed(snapshot, application);
  const unit = units[0] ?? leadingUnit(own);
  if (!unit)
    return [{ title: 'Look at the application', commands: [jujuStatus(snapshot, ['--relations'], [application])] }];
  if (state.value === 'error' && isKubernetes(snapshot)) {
    const pod = podNameOf(snapshot, unit);
    const command = kubectl(snapshot, 'describe', ...(pod === undefined ? ['pods'] : ['pod', pod]));
    return [{ title: 'See what its pod lacks', commands: [command] }];
  }
  const inspect = fillAdvice(occasion, familyOf(own)?.inspect).slice(0, 1);
  const ofWorkload =
    inspect.length === 0 && (means === 'fault' || means === 'degraded') ? workloadLog(snapshot, unit) : [];
  return [...inspect, unitLog(snapshot, unit), ...ofWorkload];
}

/** What the status's rule says, or its own words where it has none. */
function byRule(occasion: Occasion, status: GradedStatus): StatusExplanation {
  const { said, means } = status;
  const told = variantFor(occasion) ?? said.rule;
  const { cause, usually, impact, avoid, advice } = fillExplanation(occasion, told ?? {});
  const isStated = DELIBERATE.includes(means) && !advice.some(({ kind }) => kind === 'read-log');
  const ofRule: Certainty = said.from === 'vocabulary' ? 'unknown' : isStated ? 'shown' : 'likely';
  return {
    is: told?.is && fillText(occasion, told.is),
    cause: withUsualCauses(cause ?? ownWords(status), usually),
    certainty: cause === undefined || usually !== undefined ? 'unknown' : ofRule,
    impact,
    avoid,
    advice,
    lookups: [],
  };
}

function withLog(told: StatusExplanation, { snapshot, units }: Occasion, { means }: GradedStatus): StatusExplanation {
  const isEnough =
    DELIBERATE.includes(means) ||
    told.advice.some(({ kind }) => kind === 'read-log') ||
    told.advice.flatMap(({ commands }) => commands).length >= ENOUGH_COMMANDS;
  const log = isEnough ? [] : units.slice(0, 1).map((unit) => unitLog(snapshot, unit));
  return { ...told, advice: [...told.advice, ...log] };
}

/** No rule that was read from source says what to do, so the message itself has to. */
function withRequest(told: StatusExplanation, occasion: Occasion, status: GradedStatus): StatusExplanation {
  const { snapshot, application } = occasion;
  const { said, means, state } = status;
  const mayAsk = means === 'needs-person' || (means === undefined && state.value === 'blocked');
  const asked =
    state.value === 'error'
      ? undefined
      : askedFor(snapshot, status, mayAsk || (state.value === 'blocked' && optionsNamed(snapshot, status).length > 0));
  const isBetter =
    said.rule?.cause === undefined || (means === 'needs-person' && !said.isKnown && told.advice.length === 0);
  const names: Lookup[] =
    state.value === 'blocked' || mayAsk || asked ? [{ kind: 'charms' }, { kind: 'options', application }] : [];
  const underlying: Lookup[] = isKubernetes(snapshot) && !mayAsk ? [{ kind: 'services' }, { kind: 'claims' }] : [];
  return {
    ...told,
    ...(means === 'needs-person' && { certainty: 'likely' }),
    ...(asked && isBetter && { cause: asked.cause, certainty: asked.certainty }),
    avoid: told.avoid ?? asked?.avoid,
    advice: [...(asked?.advice ?? []), ...told.advice, ...whereToLook(occasion, status).slice(asked ? -1 : 0)],
    lookups: [...names, ...underlying],
  };
}

function mayAwaitRelation({ said, means, state }: GradedStatus): boolean {
  if (means === 'awaits' || means === 'needs-relation') return true;
  if (said.isKnown || state.value === 'error') return false;
  return (
    (means === undefined || means === 'progress') &&
    (state.value !== 'blocked' || said.speaksOf('dependency', 'wants-relation'))
  );
}

function withFarEnd(told: StatusExplanation, snapshot: Snapshot, status: GradedStatus): StatusExplanation {
  const far = mayAwaitRelation(status) ? explainByFarEnd(snapshot, status) : undefined;
  if (!far) return told;
  const { means, said } = status;
  // A rule for a missing relation says nothing true of one that is there.
  const isOfUse = means === 'awaits' && (said.isKnown || said.rule?.endpoint !== undefined);
  return {
    ...told,
    ...far,
    cause: isOfUse ? `${far.cause} ${told.cause}` : far.cause,
    advice: isOfUse && said.rule?.advice ? told.advice : [...far.advice, ...told.advice],
    lookups: [...far.lookups, ...told.lookups],
  };
}

function explainOne(snapshot: Snapshot, group: Group<GradedStatus>): StatusExplanation {
  const status = mostTelling(group);
  const occasion = occasionOf(snapshot, group, status);
  const told = byRule(occasion, status);
  const isAdvised = told.advice.length > 0 && status.said.from !== 'vocabulary';
  return withFarEnd((isAdvised ? withLog : withRequest)(told, occasion, status), snapshot, status);
}

export function explainStatuses(snapshot: Snapshot, group: Group<GradedStatus>): StatusExplanation {
  const [first = group, ...rest] = [...groupBy(group, ({ application }) => application).values()];
  const main = explainOne(snapshot, first);
  const others = rest.slice(0, MOST_APPLICATIONS_ADVISED - 1).flatMap((own) => explainOne(snapshot, own).advice);
  return { ...main, advice: joinAdvice([...main.advice, ...others]) };
}
