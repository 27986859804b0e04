// What Kubernetes says of a pod, in a container's state, a condition or an event. Juju copies it into a unit's status.
import { memoized } from './collections';
import { perSnapshot, type Snapshot } from './snapshot';

/** Patterns read no more of a message than this, which bounds their cost on hostile text. */
const MOST_READ = 1000;

/** Of each table, the first pattern that fits is taken. */
const pullFailures = {
  'rate-limit': /toomanyrequests|too many requests|rate limit/,
  refused: /unauthorized|forbidden|denied|authoriz/,
  'not-found': /not found|notfound|manifest unknown/,
  'invalid-name': /invalidimagename|invalid reference/,
  untrusted: /x509/,
  unreachable: /no such host|timeout|connection refused|unreachable/,
};

const schedulingObstacles = {
  'pod-limit': /too many pods/,
  resources: /insufficient /,
  'volume-affinity': /volume node affinity/,
  placement: /affinity|selector/,
  taint: /taint|unschedulable/,
};

const shortages = {
  'own-limit': /^(?!.*low on resource).*exceeds/s,
  disk: /ephemeral|disk/,
  memory: /memory/,
};

/** One refusal by the scheduler can give several of these, each for other nodes. */
const nodeTroubles = {
  down: /not-ready|unreachable/,
  disk: /disk-pressure/,
  memory: /memory-pressure|pid-pressure/,
  cordoned: /were unschedulable|node\.kubernetes\.io\/unschedulable/,
};

const CRASH =
  /^(crash loop backoff|container error)\b|\bcrashloopbackoff\b|\bback-off (\w+ )?restarting failed container/;
const PULL_FAILED =
  /oci image pull error|imagepullbackoff|errimagepull|errimageneverpull|invalidimagename|back-off pulling image/;
const NO_NODE = /\b0\/\d+ nodes are available|no nodes available to schedule/;
const CLAIM_PENDING = /unbound (immediate )?persistentvolumeclaims|persistentvolumeclaim "[^"]{1,253}" not found/;
const EVICTED =
  /the node was low on resource|the node had condition|ephemeral local storage usage exceeds|usage of emptydir volume|\bevicted\b/;

export type PullFailure = keyof typeof pullFailures;
export type SchedulingObstacle = keyof typeof schedulingObstacles;
export type NodeTrouble = keyof typeof nodeTroubles;

export interface PodMessage {
  /** The kubelet's back-off message names both. */
  readonly pod?: string;
  readonly container?: string;
  readonly isCrash: boolean;
  /** Its container is the init container that Juju adds. */
  readonly isOfJujuInit: boolean;
  readonly isOutOfMemory: boolean;
  /** A probe has failed for which the kubelet kills the container. */
  readonly isFatalProbe: boolean;
  readonly cannotPull: boolean;
  /** It is the event that holds the registry's answer to a pull. */
  readonly isRegistryAnswer: boolean;
  readonly hasNoNode: boolean;
  readonly isClaimPending: boolean;
  readonly isEviction: boolean;
  /** The pod has failed for good. */
  readonly hasEnded: boolean;
  /** Why a pull failed, why no node takes the pod, and why it was evicted. Each holds only of such a message. */
  readonly pullFailure?: PullFailure;
  readonly schedulingObstacle?: SchedulingObstacle;
  readonly nodeTroubles: readonly NodeTrouble[];
  readonly shortage?: keyof typeof shortages;
}

function kindsIn<Kind extends string>(patterns: Record<Kind, RegExp>, text: string): Kind[] {
  return (Object.keys(patterns) as Kind[]).filter((kind) => patterns[kind].test(text));
}

function parse(message: string): PodMessage {
  const start = message.slice(0, MOST_READ);
  const text = start.toLowerCase();
  // A table can cut a message short, in the middle of a name.
  const container = /\bcontainer=((?:charm-init|juju-pod-init)\b(?!-)|[a-z\d-]+(?= ))/.exec(start)?.[1];
  return {
    pod: /\bpod=([a-z\d.-]+)_/.exec(start)?.[1],
    container,
    isCrash: CRASH.test(text),
    isOfJujuInit: container === 'charm-init' || container === 'juju-pod-init',
    isOutOfMemory: /\boomkilled\b/.test(text),
    isFatalProbe: /^(?:liveness|startup) probe failed/.test(text),
    cannotPull: PULL_FAILED.test(text),
    isRegistryAnswer: text.startsWith('failed to pull image'),
    hasNoNode: NO_NODE.test(text),
    isClaimPending: CLAIM_PENDING.test(text),
    isEviction: EVICTED.test(text),
    hasEnded: /ContainerStatusUnknown|\bEvicted\b/.test(start),
    pullFailure: kindsIn(pullFailures, text)[0],
    schedulingObstacle: kindsIn(schedulingObstacles, text)[0],
    nodeTroubles: kindsIn(nodeTroubles, text),
    shortage: kindsIn(shortages, text)[0],
  };
}

const parsersIn = perSnapshot(() => memoized(parse));

export function readPodMessage(snapshot: Snapshot, message: string): PodMessage {
  return parsersIn(snapshot)(message);
}
