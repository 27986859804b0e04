import { setMaxListeners } from 'node:events';
import type { BotConfig } from '../../config/bot';
import { workerSecretsOf } from '../../config/site';
import { KubernetesCluster } from '../../kubernetes/cluster';
import type { Doctor, Probe } from '../../operations/doctor';
import { HopError } from '../../ports/hop-error';
import type { Call, Catalogue } from '../../ports/models';
import { eitherSignal, type Clock, type Log, type Secrets } from '../../ports/runtime';
import type { Store } from '../../ports/store';
import { SlackApi } from '../../slack/api';
import { HOUR } from '../../text/time';
import { count } from '../../text/wording';
import { settingsOf } from '../settings';
import { connectSources, proxyAddressesOf } from '../sources';
import { idleRuleProbes } from './access';
import { probeAlertmanagers } from './alertmanager';
import { probeKubernetesModels, rbacProbes } from './clusters';
import { unknownIgnoreProbes } from './ignores';
import { attempt, failed, passed } from './probe';
import { probeProxy } from './proxy';
import { probeSlack } from './slack';
import { probeWebhooks } from './webhooks';

/** Leaves a job the time to answer. */
const MAX_WAIT_MS = 35_000;

export interface DoctorOptions {
  readonly config: BotConfig;
  readonly secrets: Secrets;
  readonly clock: Clock;
  readonly log: Log;
  /** Outside the bot the store may be out of reach, or another process's. */
  readonly probeStore: (call: Call) => Promise<Probe[]>;
  /** Further tests of the models that the proxies list. */
  readonly probeCatalogue?: (catalogue: Catalogue) => Promise<Probe[]>;
  /** References to secrets that the worker does not read, and on AWS may not. */
  readonly otherSecrets?: readonly string[];
}

/** Writes one item that soon expires, and reads it back. */
export function roundTrip(store: Store, clock: Clock, { requestId }: Call): Promise<Probe[]> {
  const key = { partition: `doctor#${requestId}`, sort: 'probe' };
  const test = async (): Promise<Probe[]> => {
    await store.put(key, requestId, { expiresAt: clock.now() + HOUR });
    if ((await store.get(key))?.value === requestId) return [passed('Store', 'Wrote an item and read it back.')];
    return [failed('Store', 'An item that was just written is not there.', "Read the bot's log.")];
  };
  return attempt('Store', test());
}

function configurationProbe(config: BotConfig): Probe {
  const { access } = settingsOf(config);
  const admits = access.some(
    ({ look }) => look && (look.everyone || [...look.channels, ...look.users, ...look.groups].length > 0),
  );
  if (admits || !config.slack) return passed('Configuration', `Valid, with ${count(access.length, 'access rule')}.`);
  return failed('Configuration', 'Nobody may look at any model.', 'Add a rule with `look` under `access`.');
}

async function probeSecrets({ config, secrets, otherSecrets = [] }: DoctorOptions): Promise<Probe[]> {
  const references = [...workerSecretsOf(config), ...otherSecrets];
  const results = await Promise.all(references.map((reference) => HopError.caught(secrets.get(reference))));
  const failures = results.filter((result) => result instanceof HopError);
  if (failures.length === 0) return [passed('Secrets', `All ${references.length} can be read.`)];
  return failures.map(({ failure }) => failed('Secrets', failure.problem, failure.next));
}

function probeCluster(
  { token, ...address }: BotConfig['clusters'][number],
  secrets: Secrets,
  timeoutMs: number,
): Promise<Probe[]> {
  const hop = `Cluster ${address.name}`;
  const cluster = new KubernetesCluster({ ...address, token: () => secrets.get(token), timeoutMs });
  const test = cluster.permissions().then((reviews) => rbacProbes(hop, reviews, { restarts: false }));
  return attempt(hop, test).finally(() => {
    cluster.close();
  });
}

/** The hops are tested side by side and on new connections, so that neither a dead hop nor a cache hides another. */
export function createDoctor(options: DoctorOptions): Doctor {
  const { config, secrets, clock, log } = options;
  const { slack } = config;
  const timeoutMs = Math.min(config.timing.requestSeconds * 1000, MAX_WAIT_MS);
  const hasFixers = config.access.some(({ fix }) => fix && fix.users.length + fix.groups.length > 0);

  return async (asked, mayLook) => {
    const configuration = configurationProbe(config);
    const deadline = new AbortController();
    const timer = setTimeout(() => {
      deadline.abort();
    }, timeoutMs);
    const signal = eitherSignal(asked.signal, deadline.signal);
    setMaxListeners(Infinity, signal);
    const call = { ...asked, signal };
    const sources = connectSources(config, secrets);
    const catalogue = sources.models.list({ ...call, fresh: true });
    try {
      const probes = await Promise.all([
        probeSecrets(options),
        slack
          ? probeSlack(
              new SlackApi({ apiUrl: slack.apiUrl, token: () => secrets.get(slack.botToken), log }),
              slack.workspace,
            )
          : [],
        options.probeStore(call),
        ...proxyAddressesOf(config, secrets).map((proxy) => probeProxy(proxy, { call, now: clock.now(), hasFixers })),
        ...config.clusters.map((cluster) => probeCluster(cluster, secrets, timeoutMs)),
        ...probeAlertmanagers(options, call),
        ...probeWebhooks(config, secrets),
        catalogue.then((listed) => options.probeCatalogue?.(listed) ?? []),
        catalogue.then((listed) => idleRuleProbes(config.access, listed)),
        catalogue.then((listed) => probeKubernetesModels(listed, sources.cluster, call, mayLook)),
      ]);
      return [configuration, ...unknownIgnoreProbes(config), ...probes.flat()];
    } finally {
      clearTimeout(timer);
      sources.close();
    }
  };
}
