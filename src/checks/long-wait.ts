import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Advice } from '../diagnosis/finding';
import { awaitedBy } from '../knowledge/neighbours';
import { applicationNamed } from '../snapshot/applications';
import type { Group } from '../snapshot/collections';
import { juju } from '../snapshot/commands';
import { firstStartOf } from '../snapshot/episodes';
import { consumedOfferNamed } from '../snapshot/offers';
import type { Snapshot } from '../snapshot/snapshot';
import { count, listOf } from '../text/wording';
import { whereOffered } from './shared/consumed-offers';
import { gradedStatuses, isLongWait, isPassing, type GradedStatus } from './shared/grades';
import { applicationsOf, lasting, report, statusLines, whoIs } from './shared/sighting';
import {
  activePeers,
  byFaultAndLevel,
  explainStatuses,
  mostTelling,
  saying,
  severityOfStatuses,
} from './shared/status-wording';
import { unitLog } from './shared/unit-advice';

function impactOf(snapshot: Snapshot, group: Group<GradedStatus>): string {
  const [{ application, unit }] = group;
  if (!unit) return 'Its units may serve, but something that the application needs has not happened.';
  const peers = activePeers(snapshot, group, application);
  if (peers === 0) return 'No unit is active, so the workload is probably not serving.';
  return `${count(peers, 'other unit is', 'other units are')} active, with less redundancy and capacity than intended.`;
}

/** The far end of a relation writes the data, so a wait for it is as likely to be explained there. */
function ofAwaited(snapshot: Snapshot, status: GradedStatus): { cause: string; advice: Advice[] } | undefined {
  const names = isPassing(status.means) ? awaitedBy(snapshot, status) : [];
  const [name] = names;
  if (name === undefined || (status.means === 'progress' && status.said.isKnown)) return undefined;
  const units = applicationNamed(snapshot, name)?.units ?? [];
  const leader = units.find((each) => each.leader) ?? units[0];
  const offer = consumedOfferNamed(snapshot, name);
  const state = offer
    ? `an offer ${whereOffered(snapshot, offer)} that reads ${offer.status.value}`
    : leader
      ? `whose leader reads ${leader.workload.value}`
      : 'which has no unit in this model';
  return {
    cause: `It waits for ${listOf(names, 3)}${names.length === 1 ? `, ${state}` : ''}.`,
    advice: [
      ...(status.unit
        ? [
            {
              title: `See what ${name} has sent it; the data can hold passwords`,
              commands: [juju(snapshot, 'show-unit', status.unit.name)],
            },
          ]
        : []),
      ...(leader ? [unitLog(snapshot, leader, `Read the log of ${name}`)] : []),
    ],
  };
}

function describe(snapshot: Snapshot, group: Group<GradedStatus>): Wording {
  const status = mostTelling(group);
  const { unit, state, said } = status;
  const { cause, impact, avoid, advice, lookups } = explainStatuses(snapshot, group);
  const since = firstStartOf(snapshot, group);
  const time = lasting(snapshot, since);
  const doing =
    state.value === 'waiting' ? 'waiting' : state.value === 'maintenance' ? 'in maintenance' : 'at the same step';
  const awaited = ofAwaited(snapshot, status);
  const unknown = awaited
    ? 'No data that it can use has come over the relation.'
    : "What it waits for has not come, and only the charm's log can say why.";
  const idle = time ? [] : ['No hook is running that could end the wait.'];
  return {
    since,
    summary: `${applicationsOf(group)}: ${time ? `${whoIs(group, 'has been', 'have been')} ${doing}${time}` : `${whoIs(group)} stuck ${doing}`}${saying(group)}`,
    impact: impact ?? impactOf(snapshot, group),
    cause: [awaited?.cause, cause ?? unknown, ...idle].filter(Boolean).join(' '),
    avoid,
    evidence: statusLines(group, (each) => each.state),
    advice: said.rule?.advice && said.isKnown ? advice : [...advice, ...(awaited?.advice ?? [])],
    lookups: [...(unit ? [{ kind: 'status-history', unit: unit.name } as const] : []), ...lookups],
  };
}

export const longWait: Check = {
  id: 'long-wait',
  explanation: {
    finds: 'A unit or application that has been waiting or in maintenance for longer than a deploy or a restart takes.',
    matters: 'Juju sets no limit on a wait and shows it as harmless, while the workload does not serve there.',
    fix: "Look at what it waits for, which the finding names where it can, and then at the unit's log.",
  },
  needs: ['times'],
  find(snapshot, thresholds) {
    const waits = gradedStatuses(snapshot, thresholds).filter(isLongWait);
    return report(
      waits,
      byFaultAndLevel(snapshot, waits),
      (group) => describe(snapshot, group),
      (group) => ({ severity: severityOfStatuses(snapshot, group) }),
    );
  },
};
