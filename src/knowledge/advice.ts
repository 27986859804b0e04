import { applicationNamed, isKubernetes } from '../snapshot/applications';
import { actionNamesOf } from '../snapshot/charms';
import { isJuju2, juju, jujuStatus, lacksStatusFilters, logName, namespaceOf } from '../snapshot/commands';
import { fullName } from '../snapshot/model';
import { podNameOf } from '../snapshot/pod-places';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { applicationOf, leadingUnit, newestUnit } from '../snapshot/units';
import { isJuju4 } from '../snapshot/version';
import { shellLine } from '../text/shell';
import { listOf, oneLine, quoted } from '../text/wording';
import { kindOfTemplate, type AdviceKind } from './advice-kind';
import { primariesOf, trackOf } from './families';
import type { Captures } from './matcher';
import type { AdviceTemplate, Explanation } from './rule-schema';
import { peerAgainst, ratingOf, worstOf, type Affected } from './risks';
import { applicationCalled } from './stand-ins';

const MOST_UNITS_ADVISED = 5;
const PLACEHOLDER = /(?<!\$)\{([a-z]{1,30})\}/g;

/** What a message gave is anyone's text. In a command it must be one plain word, and never an option. */
const PLAIN_WORD = /^\w[\w@%+=:,./-]{0,200}$/;

/** A name in capitals, which the reader fills in unless the model shows what it stands for. */
const STAND_IN = /(?<= )([A-Z][A-Z\d-]{1,30}?)(-UNIT)?(?=$|[ /:])/g;

/** What a rule's placeholders stand for. With no units, the application's leader stands in. */
export interface Occasion extends Affected {
  readonly captures?: Captures;
  /** A user's commands are left as they wrote them, whatever the model's Juju. */
  readonly verbatim?: boolean;
}

export interface Steps extends AdviceKind {
  readonly title: string;
  readonly commands: readonly string[];
}

function valueOf(
  { snapshot, application, captures }: Occasion,
  unit: Unit | undefined,
  name: string,
): string | undefined {
  const own = applicationNamed(snapshot, application);
  const leader = (): Unit | undefined => own?.units.find((each) => each.leader);
  const concerned = unit ?? leadingUnit(own);
  const values = new Map<string, () => string | undefined>([
    ['model', () => fullName(snapshot.model)],
    ['application', () => application],
    // Only a charm from a store has a channel, and can be looked up by name.
    ['charm', () => (own?.channel === undefined ? undefined : own.charm)],
    ['unit', () => concerned?.name ?? `${application}/leader`],
    ['leader', () => leader()?.name ?? `${application}/leader`],
    ['primary', () => own && primariesOf(own)[0]?.name],
    ['newest', () => own && newestUnit(own.units)?.name],
    ['machine', () => (isKubernetes(snapshot) ? undefined : concerned?.machine)],
    [
      'address',
      () => (concerned?.address?.includes(':') ? `[${concerned.address}]` : (concerned?.address ?? 'ADDRESS')),
    ],
    ['namespace', () => (isKubernetes(snapshot) ? (namespaceOf(snapshot) ?? 'NAMESPACE') : undefined)],
    ['pod', () => (concerned && isKubernetes(snapshot) ? podNameOf(snapshot, concerned) : undefined)],
  ]);
  return values.has(name)
    ? values.get(name)?.()
    : captures && Object.hasOwn(captures, name)
      ? captures[name]
      : undefined;
}

export function fillText(occasion: Occasion, text: string): string {
  return text.replace(PLACEHOLDER, (whole, name: string) =>
    oneLine(valueOf(occasion, occasion.units[0], name) ?? (occasion.verbatim ? whole : name.toUpperCase()), 120),
  );
}

/** For a text that is about no model in particular: `{unit}` becomes "the unit", and a pattern's group its name in capitals. */
export function fillInGeneral(text: string, application = 'the application'): string {
  return text.replace(PLACEHOLDER, (_, name: string) => {
    if (name === 'application') return application;
    if (name === 'newest') return 'the newest unit';
    return /^(model|unit|leader|primary|machine|address|namespace|pod)$/.test(name)
      ? `the ${name}`
      : name.toUpperCase();
  });
}

export function withUsualCauses(cause: string, usually: string | undefined): string {
  return usually === undefined ? cause : `${cause} Usual causes: ${usually.replace(/\.$/, '')}.`;
}

/** Our rules are written for Juju 3. */
function inModelsJuju({ snapshot }: Occasion, unit: Unit | undefined, template: string): string {
  const command = template.replace(/^juju integrate /, 'juju relate ');
  const tagged = unit
    ? command.replace('--include {unit}', `--include ${shellLine(logName(snapshot, unit))}`)
    : command;
  if (lacksStatusFilters(snapshot)) return tagged.replace(/^(juju status .{0,100}?) \{(?:application|unit)\}$/, '$1');
  if (!isJuju2(snapshot)) return tagged;
  return tagged
    .replace(/^juju run -m \{model\}/, 'juju run-action -m {model} --wait')
    .replace(/^juju exec /, 'juju run ');
}

/** Juju 2 has no secrets, and Juju 4 upgrades no machine. */
function lacksVerb(snapshot: Snapshot, template: string): boolean {
  if (isJuju2(snapshot)) return /^juju (\w{3,6}-)?secret/.test(template);
  return isJuju4(snapshot.status.model) && template.startsWith('juju upgrade-machine ');
}

function nameFor({ snapshot, application, units }: Occasion, standIn: string, ofUnit: boolean): string | undefined {
  const own = applicationNamed(snapshot, application)?.units ?? [];
  if (standIn === 'ONLINE' && ofUnit) return own.find(({ workload }) => workload.value === 'active')?.name;
  const principal = (units[0] ?? own[0])?.principal;
  if (standIn === 'PRINCIPAL') return principal && applicationOf(principal);
  const meant = applicationCalled(snapshot, application, standIn);
  if (!ofUnit) return meant?.name;
  return ((meant?.name === application ? units[0] : undefined) ?? leadingUnit(meant))?.name;
}

function withStandIns(occasion: Occasion, command: string): string {
  return command.replace(STAND_IN, (whole, standIn: string, suffix: string | undefined) => {
    const name = nameFor(occasion, standIn, suffix !== undefined);
    return name === undefined ? whole : shellLine(name);
  });
}

function fillCommand(occasion: Occasion, unit: Unit | undefined, template: string): string[] {
  const { snapshot, captures = {}, verbatim } = occasion;
  if (!verbatim && lacksVerb(snapshot, template)) return [];
  let command = verbatim ? template : withStandIns(occasion, inModelsJuju(occasion, unit, template));
  // No member is online to run it.
  if (!verbatim && !snapshot.status.unitsOmitted && command.includes(' ONLINE-UNIT ')) return [];
  // A paste may not name its model, and the client then takes the current one.
  if (snapshot.model.name === undefined) {
    command = command.replace(/ (?:-m|--model)[ =]\{model\}/, '');
    if (isKubernetes(snapshot)) command = command.replace(' -n {namespace}', '');
  }
  const unknown: string[] = [];
  const filled = command.replace(PLACEHOLDER, (whole, name: string) => {
    const value = valueOf(occasion, unit, name);
    if (value === undefined && verbatim) return whole;
    if (value === undefined || (value === captures[name] && !PLAIN_WORD.test(value))) unknown.push(name);
    return shellLine(value ?? '');
  });
  return unknown.length > 0 ? [] : [filled];
}

function applies({ snapshot, application }: Occasion, { only, onTracks, unlessShown }: AdviceTemplate): boolean {
  const own = applicationNamed(snapshot, application);
  if (unlessShown === 'primary' && own && primariesOf(own).length === 1) return false;
  if (only !== undefined && (only === 'kubernetes') !== isKubernetes(snapshot)) return false;
  const track = onTracks && trackOf(applicationCalled(snapshot, application, onTracks.of) ?? {});
  return track === undefined || onTracks?.tracks.includes(track) === true;
}

/** What is said in place of a step that is not known to be safe now. */
function insteadOf(
  occasion: Occasion,
  { risk, despite }: AdviceTemplate,
  actions: readonly string[],
): Steps | undefined {
  const { snapshot, application, verbatim } = occasion;
  const own = applicationNamed(snapshot, application);
  // A step with a `risk` runs no action of this charm's.
  const ownActions = risk !== undefined || verbatim ? [] : actions;
  const rating = risk ?? worstOf(ownActions.map((action) => ratingOf(own, action) ?? 'secret'));
  const commands = ownActions.map((action) => juju(snapshot, 'show-action', application, action));
  const declared = actionNamesOf(snapshot, application);
  const absent = ownActions.find((action) => declared?.includes(action) === false);
  if (absent !== undefined) {
    const title = `See which actions it has, since this revision lacks ${absent}`;
    return { title, commands: [juju(snapshot, 'actions', application)] };
  }
  if (rating === 'secret') return { title: `Read about ${listOf(actions)} before you run it`, commands };
  if (rating === 'dangerous' && snapshot.status.unitsOmitted) {
    const title = `See all its units first: the usual step is safe only if every one says the same`;
    return { title, commands: [jujuStatus(snapshot, [], [application])] };
  }
  const peer = peerAgainst(occasion, rating, despite);
  if (!peer) return undefined;
  const state = peer.agent.value === 'lost' ? 'its agent is lost' : `it reads ${oneLine(peer.workload.value, 20)}`;
  const message = peer.agent.value === 'lost' || !peer.workload.message ? '' : `, ${quoted(peer.workload.message, 60)}`;
  const step = actions.length > 0 ? listOf(actions) : 'the usual step';
  return { title: `Look at ${peer.name} first: ${step} is not known to be safe while ${state}${message}`, commands };
}

/** Advice whose every command lacks a value is left out, and a step that may do harm now is withheld. */
export function fillAdvice(occasion: Occasion, templates: readonly AdviceTemplate[] = []): Steps[] {
  return templates.flatMap((template) => {
    if (!applies(occasion, template)) return [];
    const { title, commands, each } = template;
    const units = each && occasion.units.length > 0 ? occasion.units.slice(0, MOST_UNITS_ADVISED) : [occasion.units[0]];
    const filled = units.flatMap((unit) => commands.flatMap((command) => fillCommand(occasion, unit, command)));
    // A step about the charm's revisions holds for a local charm too, which no store can be asked about.
    if (filled.length === 0 && commands.some((command) => !command.includes('{charm}'))) return [];
    const kind = kindOfTemplate(template);
    return (
      insteadOf(occasion, template, kind.actions ?? []) ?? {
        ...kind,
        title: fillText(occasion, title),
        commands: [...new Set(filled)],
      }
    );
  });
}

export interface FilledExplanation {
  readonly cause?: string;
  readonly usually?: string;
  readonly impact?: string;
  readonly avoid?: string;
  readonly advice: Steps[];
}

export function fillExplanation(
  occasion: Occasion,
  { cause, usually, impact, avoid, advice }: Partial<Explanation>,
): FilledExplanation {
  const fill = (text: string | undefined): string | undefined => text && fillText(occasion, text);
  return {
    cause: fill(cause),
    usually: fill(usually),
    impact: fill(impact),
    avoid: fill(avoid),
    advice: fillAdvice(occasion, advice),
  };
}
