import pLimit from 'p-limit';
import { excessPermission, neededPermissions, type Permission } from '../../kubernetes/rbac';
import type { Probe } from '../../operations/doctor';
import type { Cluster } from '../../ports/cluster';
import { HopError } from '../../ports/hop-error';
import type { Call, Catalogue } from '../../ports/models';
import type { Diagnostics } from '../../proxy/contract';
import { fullName, type Model } from '../../snapshot/model';
import { count, listOf } from '../../text/wording';
import { failed, passed, untested, warning } from './probe';

export const MAX_MODELS_PROBED = 200;

const MODELS_AT_ONCE = 8;
const MODELS = 'Kubernetes models';

type Reviews = NonNullable<Diagnostics['clusters'][number]['permissions']>;

function refused(reviews: Reviews, access: Permission['neededTo']): string[] {
  const granted = reviews.filter(({ allowed }) => allowed).map(({ verb, resource }) => `${verb} ${resource}`);
  return neededPermissions
    .filter(({ neededTo }) => neededTo === access)
    .map(({ verb, resource }) => `${verb} ${resource}`)
    .filter((permission) => !granted.includes(permission));
}

const APPLY_ROLE = 'Run juju-check init, which offers to apply the role.';

/** An earlier version's role lacks these, and still works. */
function explainProbes(hop: string, reviews: Reviews): Probe[] {
  const missing = refused(reviews, 'explain');
  if (missing.length === 0 || refused(reviews, 'look').length > 0) return [];
  return [untested(hop, `what lies under the pods. Its account may not ${listOf(missing)}.`, APPLY_ROLE)];
}

function lookProbe(hop: string, reviews: Reviews): Probe {
  const missing = refused(reviews, 'look');
  if (missing.length === 0) return passed(hop, 'It may read pods, events and logs in every namespace.');
  if (reviews.some(({ allowed }) => allowed)) {
    return failed(hop, `Its account may not ${listOf(missing)}.`, APPLY_ROLE);
  }
  const next = `If it has no grants in single namespaces either, apply rbac-look.yaml. See "${MODELS}".`;
  return untested(hop, 'its RBAC. It accepts the token, but grants it nothing across all namespaces.', next);
}

function fixProbe(hop: string, reviews: Reviews): Probe {
  if (refused(reviews, 'fix').length === 0) return passed(hop, 'It may delete pods, for the fixes that do.');
  const next =
    'juju-check allow gives that in single namespaces. Try: kubectl -n MODEL auth can-i delete pods --as system:serviceaccount:juju-check:juju-check-fix';
  return untested(hop, 'the fixes that change pods. It may not delete pods across all namespaces.', next);
}

function excessProbes(hop: string, reviews: Reviews): Probe[] {
  const { verb, resource } = excessPermission;
  if (!reviews.some((each) => each.allowed && each.verb === verb && each.resource === resource)) return [];
  const text = "Its account may also read every Secret, which none of juju-check's roles allows.";
  const next = 'Turn RBAC on (MicroK8s starts without it: microk8s enable rbac), or use the token of rbac-look.yaml.';
  return [warning(hop, text, next)];
}

/** The reviews are of all namespaces at once, so a no leaves open that single namespaces say yes. */
export function rbacProbes(hop: string, reviews: Reviews, { restarts }: { restarts: boolean }): Probe[] {
  return [
    lookProbe(hop, reviews),
    ...explainProbes(hop, reviews),
    ...(restarts ? [fixProbe(hop, reviews)] : []),
    ...excessProbes(hop, reviews),
  ];
}

interface NamespaceProbe {
  readonly model: Model;
  readonly error?: HopError;
}

function namesOf(readings: readonly NamespaceProbe[]): string {
  return listOf(readings.map(({ model }) => fullName(model)));
}

function readingProbes(readings: readonly NamespaceProbe[]): Probe[] {
  const read = readings.filter(({ error }) => !error);
  const homeless = readings.filter(({ error }) => error?.failure.fault === 'not-found');
  const unread = readings.filter(({ error }) => error && error.failure.fault !== 'not-found');
  const probes = read.length > 0 ? [passed(MODELS, `Read the pods of ${count(read.length, 'model')}.`)] : [];
  if (homeless.length > 0) {
    const text = `No cluster holds ${namesOf(homeless)}, so only Juju's side can be checked.`;
    probes.push(warning(MODELS, text, "Add the cluster to `clusters` in the proxy's configuration, or in the bot's."));
  }
  const first = unread[0]?.error?.failure;
  if (first) probes.push(failed(MODELS, `Cannot read the pods of ${namesOf(unread)}. ${first.problem}`, first.next));
  return probes;
}

/** Looks for the namespace of each Kubernetes model, as a check of it would. */
export async function probeKubernetesModels(
  catalogue: Catalogue,
  cluster: Cluster,
  call: Call,
  mayLook: (model: Model) => boolean,
): Promise<Probe[]> {
  const all = catalogue.models.filter(({ type }) => type === 'caas');
  const visible = all.filter(mayLook);
  const read = async (model: Model): Promise<NamespaceProbe[]> => {
    const result = await HopError.caught(cluster.namespace(model, call));
    if (!(result instanceof HopError)) return [{ model }];
    return call.signal?.aborted ? [] : [{ model, error: result }];
  };
  const readings = (await pLimit(MODELS_AT_ONCE).map(visible.slice(0, MAX_MODELS_PROBED), read)).flat();
  const gaps = [
    catalogue.failures.length > 0 && 'those that could not be listed',
    visible.length < all.length && 'those that you may not look at from here',
    readings.length < visible.length && `${visible.length - readings.length} for which there was no time`,
  ].filter((gap) => gap !== false);
  return [...readingProbes(readings), ...(gaps.length > 0 ? [untested(MODELS, `${listOf(gaps)}.`)] : [])];
}
