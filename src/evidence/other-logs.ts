// Lines that others wrote about a unit, an application or a machine: the controller, an agent, Kubernetes, a container.
import { groupBy } from '../snapshot/collections';
import { podWarnings, warningsAbout } from '../snapshot/events';
import type { ContainerLog, LogRecord } from '../snapshot/log';
import { podBehind } from '../snapshot/pod-places';
import { isReady } from '../snapshot/pods';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { timeBetween } from '../snapshot/times';
import { MINUTE } from '../text/time';
import { bestOf, depthOf, isQuiet, isTelling, ownLevelOf, withRunnersUp, type Candidate } from './candidates';
import { linesIn } from './lines';
import { linesOfRecord } from './runs';
import { isHarmless, signatureOf, strengths } from './signatures';

const MOST_RECENT = 30;
const MOST_READ = 1000;

/** A worker that fails for good logs its error again at each restart. */
const REPEATS_OF_A_LASTING_FAULT = 2;
/** Between two of those restarts. */
const LONGEST_PAUSE = 10 * MINUTE;

/** A unit, an application or a machine, as Juju writes each in a tag or in a sentence. */
const NAMED =
  /\b(unit|application|machine)-([a-z\d-]{1,200})|\bmachine "?(\d[\w/]{0,40})|"([a-z][a-z\d-]{0,200})"|\b([a-z][a-z\d-]{0,200}\/\d{1,9})\b/g;

function subjectsOf({ entity = '', message }: LogRecord): string[] {
  return [...`${entity} ${message.slice(0, MOST_READ)}`.matchAll(NAMED)].map(
    ([, kind, tagged = '', machine, name, unit]) => {
      if (kind === 'machine' || machine !== undefined) return `machine ${machine ?? tagged.replaceAll('-', '/')}`;
      return name ?? unit ?? (kind === 'unit' ? tagged.replace(/-(\d{1,9})$/, '/$1') : tagged);
    },
  );
}

const recordsAbout = perSnapshot(({ log }) => {
  const others = (log?.records ?? []).filter(
    (record) => record.entity !== undefined && !record.unit && !isQuiet(record),
  );
  const pairs = others.flatMap((record) => [...new Set(subjectsOf(record))].map((subject) => ({ subject, record })));
  return groupBy(pairs, ({ subject }) => subject);
});

/**
 * The best of what Juju logged about these subjects, each a name such as `db/0`, `db` or `machine 3`.
 * What had stopped well before `workedAt` is not tied to the fault.
 */
export function tellingLineAbout(
  snapshot: Snapshot,
  subjects: readonly string[],
  workedAt?: string,
): Candidate | undefined {
  const records = subjects.flatMap((subject) => recordsAbout(snapshot).get(subject)?.slice(-MOST_RECENT) ?? []);
  const lines = records.flatMap(({ record }) =>
    linesOfRecord(record).map((line) => ({ line, entity: record.entity ?? '' })),
  );
  const candidates = [...groupBy(lines, ({ line }) => line.template).values()].flatMap((alike): Candidate[] => {
    const { line, entity } = alike.at(-1) ?? alike[0];
    const signature = signatureOf(line, undefined);
    const isTied = alike.length >= REPEATS_OF_A_LASTING_FAULT && !(timeBetween(line.time, workedAt) > LONGEST_PAUSE);
    if (isHarmless(line) || signature.strength < (isTied ? strengths.failure : strengths.explained)) return [];
    const author = entity.startsWith('controller') ? 'the controller' : entity;
    const score = signature.strength + 3 * Number(isTied);
    return [{ line, signature, score, isTied, author, quotable: snapshot.log?.quotable ?? false }];
  });
  return bestOf(candidates);
}

/** A program that has crashed says why in its last lines. One that runs logs errors all day, so its must be plain. */
export function tellingLineOfContainer(
  { pod, container, lines: printed, quotable }: ContainerLog,
  application: Application | undefined,
  hasCrashed: boolean,
): Candidate | undefined {
  const lines = linesIn(printed.join('\n'), true).slice(-MOST_RECENT * (hasCrashed ? 2 : 1));
  const candidates = lines.flatMap((own, at): Candidate[] => {
    const line = { ...own, by: 'container', level: '' } as const;
    const signature = signatureOf(line, application);
    const isFatal = line.exception !== undefined || /\b(?:fatal|panic|critical|emerg)\b|^F\d{4} /i.test(line.text);
    const isError = isFatal || /\berr(?:or)?\b|\bfailed\b|^E\d{4} /i.test(line.text);
    const counts = hasCrashed ? signature.strength > strengths.none : isError && isTelling({ signature });
    if (!counts || isHarmless(line)) return [];
    const score = signature.strength + Number(isFatal) + Number(isError) + (2 * at) / lines.length + depthOf(line);
    const isFailure = hasCrashed && ownLevelOf(line) !== 'lower';
    return [
      { line, signature, score, isTied: hasCrashed, isFailure, author: `container ${container} of ${pod}`, quotable },
    ];
  });
  return withRunnersUp(bestOf(candidates), candidates);
}

/** Kubernetes could not make the pod, or give it its network or volumes, so nothing in it has run. */
const NEVER_STARTED = /^Failed(?:Create|CreatePodSandBox|AttachVolume|Mount)$/;

export function tellingEventOf(snapshot: Snapshot, application: Application, unit: Unit): Candidate | undefined {
  const pod = podBehind(snapshot, unit);
  if (pod && (isReady(pod) || (!pod.fromRow && pod.initContainers.some(({ state }) => state?.kind !== 'waiting'))))
    return undefined;
  const events = pod ? podWarnings(snapshot, pod) : warningsAbout(snapshot, 'StatefulSet', application.name);
  const lasting = events.filter(
    ({ reason, count }) => NEVER_STARTED.test(reason) && count >= REPEATS_OF_A_LASTING_FAULT,
  );
  const candidates = lasting
    .flatMap(({ message }) => linesIn(message, false).slice(0, 1))
    .map((own): Candidate => {
      const line = { ...own, by: 'event', level: '' } as const;
      const found = signatureOf(line, application);
      // That a mount timed out follows from whatever else is said of it.
      const isSymptom = found.known?.rule.there !== undefined;
      const signature = {
        ...found,
        known: isSymptom ? undefined : found.known,
        strength: Math.max(found.strength, strengths.signature),
      };
      return {
        line,
        signature,
        score: isSymptom ? 0 : signature.strength,
        isTied: true,
        isFailure: true,
        author: 'Kubernetes',
        quotable: true,
      };
    });
  return bestOf(candidates);
}
