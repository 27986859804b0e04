// The moment at which a fault began, to the change that came just before it.
import { isKubernetes } from '../../snapshot/applications';
import { hookRunningIn } from '../../snapshot/juju-messages';
import { MINUTE } from '../../text/time';
import { runsOf, templatesOf } from '../candidates';
import type { Inquiry, Lead } from '../lead';

/** One change sets off no more hooks than this, and an update-status shows that it is over. */
const MOST_HOOKS = 12;

const UPDATE_STATUS_INTERVAL = 5 * MINUTE;

/** What each hook shows to have happened. A larger change comes first, since it also sets off the later hooks. */
const changes: readonly (readonly [RegExp, (endpoint: string, isPod: boolean) => string])[] = [
  [/^post-series-upgrade$/, () => 'a series upgrade of its machine'],
  [/^upgrade-charm$/, (_, isPod) => `a refresh of the charm${isPod ? ', or a new pod' : ''}`],
  [/^start$/, (_, isPod) => `a restart of its ${isPod ? 'pod' : 'machine'}`],
  [/^([\w-]{1,100})-relation-created$/, (endpoint) => `a new relation on ${endpoint}`],
  [/^([\w-]{1,100})-relation-broken$/, (endpoint) => `the removal of a relation on ${endpoint}`],
  [/^secret-changed$/, () => 'a change to a secret'],
  [/^leader-elected$/, () => 'a change of leader'],
  [/^config-changed$/, () => 'a change of its configuration or address'],
];

/** The first few are told in the cause. The rest are everyday changes, and only in the trail. */
const LARGE_CHANGES = 3;

/** The hooks up to the first that went wrong, oldest first. */
function hooksInLog({ snapshot, unit, telling }: Inquiry): string[] | undefined {
  const runs = runsOf(snapshot, unit);
  const first = telling ? runs.findIndex((run) => templatesOf(run).has(telling.line.template)) : -1;
  if (first <= 0) return undefined;
  const hooks = runs.slice(0, first + 1).map(({ hook = '' }) => hook);
  // The log may begin part way through the unit's set-up, whose start is no restart.
  const opening = hooks.find((hook) => /^(?:start|update-status|upgrade-charm|stop)$|series-upgrade$/.test(hook));
  return opening === 'start' ? ['install', ...hooks] : hooks;
}

function hooksInHistory({ snapshot, unit }: Inquiry): string[] {
  const states = snapshot.histories?.get(unit.name)?.states ?? [];
  const lastWell = states.findLastIndex(({ value }) => value === 'active');
  const onset = states.findIndex(({ value }, at) => at > lastWell && ['error', 'blocked', 'waiting'].includes(value));
  if (lastWell < 0 || onset < 0) return [];
  const began = Date.parse(states[onset]?.since ?? '');
  return states.slice(0, onset).flatMap((state) => {
    const hook = hookRunningIn(state);
    if (hook === undefined) return [];
    // Juju leaves update-status out of a history, so the time that has passed stands in for it.
    return began - Date.parse(state.since ?? '') < UPDATE_STATUS_INTERVAL ? [hook] : [hook, 'update-status'];
  });
}

/** A new unit runs every hook up to its first start, and none of those is a change. */
function afterSetUp(hooks: readonly string[]): readonly string[] {
  const install = hooks.lastIndexOf('install');
  const start = hooks.indexOf('start', install);
  return install < 0 ? hooks : start < 0 ? [] : hooks.slice(start + 1);
}

export const justBefore: Lead = (inquiry) => {
  const { snapshot, unit } = inquiry;
  const logged = hooksInLog(inquiry);
  const all = afterSetUp(logged ?? hooksInHistory(inquiry));
  // What a change breaks may show only at the next update-status or the one after.
  const quiet = all
    .flatMap((hook, at) => (hook === 'update-status' ? at : []))
    .at(logged?.at(-1) === 'update-status' ? -3 : -1);
  const hooks = all.slice((quiet ?? -1) + 1).slice(-MOST_HOOKS);
  for (const [rank, [pattern, change]] of changes.entries()) {
    const found = hooks.map((hook) => pattern.exec(hook)).findLast(Boolean);
    if (!found) continue;
    const fact = `The fault of ${unit.name} began with ${change(found[1] ?? '', isKubernetes(snapshot))}`;
    const trail = [{ subject: unit.name, fact, source: logged ? 'log' : 'history' }] as const;
    return { trail, says: rank < LARGE_CHANGES ? `${fact}.` : undefined };
  }
  return undefined;
};
