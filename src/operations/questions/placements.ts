import pLimit from 'p-limit';
import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import { eitherSignal } from '../../ports/runtime';
import { groupBy } from '../../snapshot/collections';
import { fullName, type Model } from '../../snapshot/model';
import { fits } from '../../snapshot/model-pattern';
import type { Application } from '../../snapshot/status';
import { count, listOf, shorten } from '../../text/wording';
import { byName, nearestTo } from '../access/resolve-name';
import { examine, type Sources } from '../../collect/examine';
import { applicationPart, findingsOn, healthOf, type Health } from './part';
import { charmWords } from './state-words';

const WORST_FIRST: readonly Health[] = ['critical', 'warning', 'unsettled', 'partial', 'healthy'];

/** One application, in one model. */
export interface Placement extends Pick<Application, 'charm' | 'channel' | 'revision'> {
  readonly model: Model;
  readonly application: string;
  readonly units: number;
  readonly health: Health;
  /** The summary of its worst finding. */
  readonly finding?: string;
}

/** The answer to `find`. */
export interface Search {
  readonly pattern: string;
  readonly searched: number;
  /** Worst first. */
  readonly placements: readonly Placement[];
  /** Where nothing fits, the names of charms and applications that are near the pattern. */
  readonly nearest: readonly string[];
  readonly unread: readonly { readonly model: Model; readonly reason: string }[];
}

export interface SearchLimits {
  readonly atOnce: number;
  /** Models that are not read by then are reported as unread. */
  readonly deadline?: AbortSignal;
}

/** A plain word also finds the names that it begins or ends, so that `postgresql` finds `postgresql-k8s`. */
function isWanted(pattern: string, { name, charm = name }: Application): boolean {
  const patterns = pattern.includes('*') ? [pattern] : [pattern, `${pattern}-*`, `*-${pattern}`];
  return patterns.some((each) => fits(each, name) || fits(each, charm));
}

/** Only a model that has what is wanted costs more than its status. */
async function searchModel(
  sources: Sources,
  model: Model,
  pattern: string,
  call: Call,
  names: Set<string>,
): Promise<Placement[]> {
  const { applications } = await sources.models.status(model, call);
  for (const { name, charm = name } of applications) names.add(name).add(charm);
  if (!applications.some((application) => isWanted(pattern, application))) return [];
  const examination = await examine(sources, model, call, { deep: false });
  return examination.snapshot.status.applications
    .filter((application) => isWanted(pattern, application))
    .map((application) => {
      const { name, charm, channel, revision, units } = application;
      const findings = findingsOn(examination, applicationPart(application));
      const health = healthOf(examination, findings);
      return {
        model,
        application: name,
        charm,
        channel,
        revision,
        units: units.length,
        health,
        finding: findings[0]?.summary,
      };
    });
}

export async function search(
  sources: Sources,
  models: readonly Model[],
  pattern: string,
  call: Call,
  { atOnce, deadline }: SearchLimits,
): Promise<Search> {
  const names = new Set<string>();
  const unread: Search['unread'][number][] = [];
  const found = await pLimit(atOnce).map(models, async (model) => {
    const signal = deadline ? eitherSignal(call.signal, deadline) : call.signal;
    const result = signal?.aborted
      ? undefined
      : await HopError.caught(searchModel(sources, model, pattern, { ...call, signal }, names));
    if (Array.isArray(result)) return result;
    unread.push({
      model,
      reason: result && !signal?.aborted ? result.message : 'The time ran out. Name fewer models after the pattern.',
    });
    return [];
  });
  const placements = found
    .flat()
    .sort((a, b) => WORST_FIRST.indexOf(a.health) - WORST_FIRST.indexOf(b.health) || byName(a.model, b.model));
  const nearest =
    placements.length > 0 ? [] : nearestTo(pattern.replaceAll('*', ''), [...names].sort(), (name) => name);
  return { pattern, searched: models.length - unread.length, placements, nearest, unread };
}

/** One sentence for each controller with unread models. */
export function unreadSentences({ unread }: Search): string[] {
  return [...groupBy(unread, ({ model }) => model.controller).values()].map(
    (alike) =>
      `Not searched: ${listOf(
        alike.map(({ model }) => fullName(model)),
        4,
      )}. ${alike[0].reason}`,
  );
}

export function searchWords({ pattern, searched, placements, nearest }: Search): string {
  const typed = `"${shorten(pattern, 100)}"`;
  const models = new Set(placements.map(({ model }) => model)).size;
  if (models > 0) return `${typed} runs in ${models} of ${count(searched, 'model')}`;
  return `Nothing in ${count(searched, 'model')} fits ${typed}.${nearest[0] ? ` Did you mean ${nearest[0]}?` : ''}`;
}

/** `db · postgresql, 14/stable, revision 553 · 3 units · healthy`. */
export function placementWords(placement: Placement): string {
  const { application, units, health, finding } = placement;
  const state =
    finding?.replace(`${application}: `, '') ??
    (health === 'healthy' ? health : 'no problems found, in a partial check');
  return [application, charmWords(placement), count(units, 'unit'), shorten(state, 160)].filter(Boolean).join(' · ');
}
