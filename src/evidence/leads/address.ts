// An address or a host name, to whatever has it.
import { applicationBehind, isKubernetes } from '../../snapshot/applications';
import { groupBy } from '../../snapshot/collections';
import { juju, namespaceOf } from '../../snapshot/commands';
import { linksOf } from '../../snapshot/links';
import { unitBehind } from '../../snapshot/pod-places';
import { perSnapshot, type Snapshot } from '../../snapshot/snapshot';
import type { Unit } from '../../snapshot/status';
import { unitNamed, unitsOf, unitsOnMachine } from '../../snapshot/statuses';
import { applicationOf } from '../../snapshot/units';
import type { Candidate } from '../candidates';
import { explanationOf, textAround, type Clue, type Inquiry, type Lead } from '../lead';

const CONTROLLER_PORT = '17070';
const IPV4 = String.raw`\d{1,3}(?:\.\d{1,3}){3}`;
const HOST = String.raw`([\w.-]{1,253}|\[[\da-f:]{2,45}\])`;

/** Each gives a host and perhaps a port. The first that fits is taken, so a DNS server or a source address is not. */
const WAYS_TO_NAME = [
  String.raw`\blookup ${HOST}`,
  String.raw`\bconnect to ${HOST}:(\d{1,5})`,
  String.raw`\bhost=['"]?${HOST}['"]?,? port=(\d{1,5})`,
  String.raw`\b[a-z]{2,12}://(?:[^\s/@]{1,200}@)?${HOST}(?::(\d{1,5}))?`,
  String.raw`\b(?:server (?:at|on)|host name|resolve host:?|resolving) ['"]?${HOST}(?:[^\n]{0,40}\bport (\d{1,5})|:(\d{1,5}))?`,
  String.raw`(?:->|\bdial \w{3,4} )${HOST}:(\d{1,5})`,
  String.raw`(?<![\w./-])([a-z][\w-]{0,62}(?:\.[\w-]{1,63}){1,6})(?<!\.py|\.go):(\d{2,5})\b`,
  String.raw`(?<![\w.])(${IPV4}|localhost|[a-z][\w-]{0,62}\.[\w-]{1,63}-endpoints)(?:[\w.-]{0,200}(?::|['"]?,? (?:port )?)(\d{2,5})\b)?`,
].map((source) => new RegExp(source, 'i'));

const LOOPBACK = /^(?:localhost|127\.|0\.0\.0\.0|::1?$)/;
const PRIVATE = /^(?:10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|f[cd][\da-f]{2}:)/;
const KUBERNETES_API =
  /\/(?:lightkube|kubernetes)\/|kubernetes\.default|\/apis?\/[\w./]{0,60}v1\w{0,8}\/(?:namespaces|nodes)/;

interface Place {
  readonly host: string;
  readonly port?: string;
  /** A socket can be any program's on that host. */
  readonly isSocket?: boolean;
}

function placeIn(text: string): Place | undefined {
  if (/\.sock(?:et)?\b/.test(text) && !text.includes('://')) return { host: 'localhost', isSocket: true };
  const [, host, port, otherPort] = WAYS_TO_NAME.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  return host === undefined ? undefined : { host: host.replace(/^\[|[\].]$/g, ''), port: port ?? otherPort };
}

const ownersIn = perSnapshot((snapshot) => {
  const {
    status: { machines = [] },
    namespace,
  } = snapshot;
  return {
    pods: groupBy(namespace?.pods ?? [], ({ address }) => address),
    units: groupBy(
      unitsOf(snapshot).map(({ unit }) => unit),
      ({ address }) => address,
    ),
    machines: groupBy(machines, ({ address }) => address),
    instances: groupBy(machines, ({ instanceId }) => instanceId),
  };
});

/** The Service that a name in the cluster means, as in `db` or `db.prod.svc`, unless it is of another namespace. */
function serviceIn(snapshot: Snapshot, name: string): string | undefined {
  const [service, namespace, zone] = name.split('.');
  const own = namespaceOf(snapshot);
  const isOwn = zone === 'svc' ? namespace === (own ?? namespace) : zone === undefined && (namespace ?? own) === own;
  return isOwn ? service : undefined;
}

/** A pod goes by `db-0`, or by that name under a Service of its application. */
function unitOfPodName(snapshot: Snapshot, host: string): Unit | undefined {
  const [, application = '', number = '', domain] = /^([^.]{1,63})-(\d{1,9})(?:\.(.+))?$/.exec(host) ?? [];
  const isOwn = domain === undefined || serviceIn(snapshot, domain)?.startsWith(application);
  return isOwn ? unitNamed(snapshot, `${application}/${number}`) : undefined;
}

/** All the units that have an address or a name, which on one machine can be several. */
function unitsAt(snapshot: Snapshot, host: string): readonly Unit[] {
  const [label = ''] = host.split('.');
  const { pods, units, machines, instances } = ownersIn(snapshot);
  const [pod] = pods.get(host) ?? [];
  const [machine] = machines.get(host) ?? instances.get(label) ?? [];
  const named = (pod && unitBehind(snapshot, pod)) ?? unitOfPodName(snapshot, host);
  if (named) return [named];
  return units.get(host) ?? (machine ? unitsOnMachine(snapshot, machine.id) : []);
}

function stateOf({ workload, agent }: Unit): string {
  return agent.value === 'lost' ? 'whose agent is lost' : `which reads ${workload.value}`;
}

function ofUnit(
  { snapshot, application, unit }: Inquiry,
  telling: Candidate,
  owner: Unit,
  { host, port, isSocket }: Place,
): Clue {
  const { there } = telling.signature.known?.rule ?? {};
  const name = applicationOf(owner.name);
  const advice = there === undefined ? [] : explanationOf(snapshot, name, [owner], telling).advice.slice(0, 1);
  const onPort = telling.quotable && port !== undefined ? ` on port ${port}` : '';
  const address = telling.quotable ? host : 'The address in its log';
  if (owner === unit) {
    const trail = [{ subject: unit.name, fact: `${address} is ${unit.name} itself`, source: 'status' }] as const;
    if (there === undefined) return { trail };
    const isShared = isSocket === true || unitsOnMachine(snapshot, unit.machine ?? '').length > 1;
    const who = isShared
      ? `A service ${isKubernetes(snapshot) ? 'in the pod' : 'on the machine'} of ${unit.name}`
      : `The workload of ${unit.name} itself`;
    return { trail, says: `${who} ${there}${onPort}.`, certainty: 'shown', advice };
  }
  const endpoint = linksOf(snapshot, application.name).find(({ other }) => other.application === name)?.own.name;
  const fact = `${address} is ${owner.name}${endpoint === undefined ? '' : `, related through ${endpoint}`}`;
  const found = { trail: [{ subject: owner.name, fact, source: 'status' }], suspect: owner.name } as const;
  if (there === undefined) return { ...found, says: `${address} is ${owner.name}, ${stateOf(owner)}.` };
  const who = `${owner.name}${owner.address === undefined ? '' : ` (${owner.address})`}`;
  const lookups = [{ kind: 'unit-log', unit: owner.name }] as const;
  return { ...found, says: `${who}, ${stateOf(owner)}, ${there}${onPort}.`, certainty: 'shown', advice, lookups };
}

function ofStranger({ snapshot }: Inquiry, telling: Candidate, { host, port }: Place): Clue | undefined {
  const address = telling.quotable ? host : 'The address in its log';
  const stating = (fact: string, subject: string): Clue => {
    return { says: `${fact}.`, trail: [{ subject, fact, source: 'status' }] };
  };
  if (port === CONTROLLER_PORT) return stating(`${address} is the Juju controller`, 'controller');
  const service = isKubernetes(snapshot) && serviceIn(snapshot, host);
  const application = service ? applicationBehind(snapshot, service) : undefined;
  if (application)
    return {
      ...stating(`${address} is a Service of ${application.name}`, application.name),
      suspect: application.name,
    };
  const { there } = telling.signature.known?.rule ?? {};
  if (there === undefined) return undefined;
  const isOutside = !PRIVATE.test(host) && /\.(?:com|io|org|net|dev|\d{1,3})$/.test(host);
  const is = isOutside ? 'outside the model' : 'no unit or machine in its status';
  const title = isOutside
    ? 'See whether the model sets a proxy, and whether the firewall lets it out'
    : "Mend that host, or see whether the model's proxies or the charm's options have an old address";
  const commands = [juju(snapshot, 'model-config', ...(isOutside ? ['juju-https-proxy'] : []))];
  return {
    ...stating(`${address} is ${is}`, 'model'),
    says: `${address}, which is ${is}, ${there}.`,
    certainty: 'likely',
    advice: [{ title, commands }],
  };
}

export const address: Lead = (inquiry) => {
  const { snapshot, application, unit, telling } = inquiry;
  if (telling?.signature.known?.rule.follow !== 'address') return undefined;
  const text = textAround(telling);
  const named = placeIn(textAround({ ...telling, beside: [] }));
  const place = named ?? placeIn(text);
  const owners = place && (LOOPBACK.test(place.host) ? [unit] : unitsAt(snapshot, place.host));
  const related = new Set(linksOf(snapshot, application.name).map(({ other }) => other.application));
  const principals = owners?.filter(({ principal }) => principal === undefined) ?? [];
  const owner =
    owners?.find((each) => each === unit && unit.principal === undefined) ??
    principals.find(({ name }) => related.has(applicationOf(name))) ??
    principals[0] ??
    owners?.[0];
  if (place && owner && place.port !== CONTROLLER_PORT) {
    const clue = ofUnit(inquiry, telling, owner, place);
    // Another line of the same run may be about another host.
    return named ? clue : { ...clue, certainty: clue.certainty && 'likely' };
  }

  const paths = telling.line.chain.flatMap(({ frames }) => frames.map(({ path }) => path));
  // An admission webhook's failure comes back through the API, and names the webhook's own Service.
  const clue = place && ofStranger(inquiry, telling, place);
  if (clue?.suspect !== undefined || ![text, ...paths].some((each) => KUBERNETES_API.test(each))) return clue;
  const fact = 'The server that it called is the Kubernetes API';
  return { says: `${fact}.`, trail: [{ subject: 'Kubernetes', fact, source: 'log' }] };
};
