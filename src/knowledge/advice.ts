import { applicationNamed, isKubernetes } from '../snapshot/applications';
import { isJuju2, lacksStatusFilters, logName, namespaceOf } from '../snapshot/commands';
import { fullName } from '../snapshot/model';
import { podNameOf } from '../snapshot/pod-places';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { newestUnit } from '../snapshot/units';
import { isAtLeast } from '../snapshot/version';
import { shellLine } from '../text/shell';
import { oneLine } from '../text/wording';
import { kindOfTemplate, type AdviceKind } from './advice-kind';
import { primariesOf } from './families';
import type { Captures } from './matcher';
import type { AdviceTemplate, Explanation } from './rule-schema';

const MOST_UNITS_ADVISED = 5;
const PLACEHOLDER = /(?<!\$)\{([a-z]{1,30})\}/g;

/** What a message gave is anyone's text. In a command it must be one plain word, and never an option. */
const PLAIN_WORD = /^\w[\w@%+=:,./-]{0,200}$/;

/** What a rule's placeholders stand for. */
export interface Occasion {
  readonly snapshot: Snapshot;
  readonly application: string;
  /** The units concerned. With none, the application's leader stands in. */
  readonly units: readonly Unit[];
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
  const concerned = unit ?? leader() ?? own?.units[0];
  const values = new Map<string, () => string | undefined>([
    ['model', () => fullName(snapshot.model)],
    ['application', () => application],
    ['unit', () => concerned?.name ?? `${application}/leader`],
    ['leader', () => leader()?.name ?? `${application}/leader`],
    ['primary', () => own && primariesOf(own)[0]?.name],
    ['newest', () => own && newestUnit(own.units)?.name],
    ['machine', () => (isKubernetes(snapshot) ? undefined : concerned?.machine)],
    [
      'address',
      () => (concerned?.address?.includes(':') ? `[${concerned.address}]` : (concerned?.address ?? 'ADDRESS')),
    ],
    ['namespace', () => (isKubernetes(snapshot) ? namespaceOf(snapshot) : undefined)],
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
  if (isJuju2(snapshot)) return /^juju (grant-)?secret/.test(template);
  return isAtLeast(snapshot.status.model.version ?? '0', '4.0.0') && template.startsWith('juju upgrade-machine ');
}

function fillCommand(occasion: Occasion, unit: Unit | undefined, template: string): string[] {
  const { snapshot, captures = {}, verbatim } = occasion;
  if (!verbatim && lacksVerb(snapshot, template)) return [];
  let command = verbatim ? template : inModelsJuju(occasion, unit, template);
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

/** Advice whose every command lacks a value is left out. */
export function fillAdvice(occasion: Occasion, templates: readonly AdviceTemplate[] = []): Steps[] {
  const substrate = isKubernetes(occasion.snapshot) ? 'kubernetes' : 'machines';
  return templates.flatMap((template) => {
    const { title, commands, each, only = substrate } = template;
    const units = each && occasion.units.length > 0 ? occasion.units.slice(0, MOST_UNITS_ADVISED) : [occasion.units[0]];
    const filled = units.flatMap((unit) => commands.flatMap((command) => fillCommand(occasion, unit, command)));
    if (only !== substrate || (commands.length > 0 && filled.length === 0)) return [];
    return [{ ...kindOfTemplate(template), title: fillText(occasion, title), commands: [...new Set(filled)] }];
  });
}

export interface FilledExplanation {
  readonly cause?: string;
  readonly impact?: string;
  readonly avoid?: string;
  readonly advice: Steps[];
}

export function fillExplanation(
  occasion: Occasion,
  { cause, impact, avoid, advice }: Partial<Explanation>,
): FilledExplanation {
  const fill = (text: string | undefined): string | undefined => text && fillText(occasion, text);
  return { cause: fill(cause), impact: fill(impact), avoid: fill(avoid), advice: fillAdvice(occasion, advice) };
}
