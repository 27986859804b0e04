import type { Check } from '../diagnosis/check';
import type { Draft, Facts, Wording } from '../diagnosis/draft';
import type { Advice } from '../diagnosis/finding';
import { buttonFor } from '../diagnosis/remedy-request';
import { fillExplanation } from '../knowledge/advice';
import { CERTIFICATES } from '../knowledge/certificates';
import { knownCharms } from '../knowledge/families';
import { readMessage } from '../knowledge/messages';
import { juju, relate } from '../snapshot/commands';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, State } from '../snapshot/status';
import { applicationsNotActiveAndIdle } from '../snapshot/statuses';
import { listOf } from '../text/wording';
import {
  authoritiesOn,
  choicesFor,
  groupsOf,
  providersInUse,
  unrelated,
  type Choice,
  type CertificateGroup,
} from '../conditions/certificate-groups';
import { certificateLinks, shortlistOf, type Provider } from '../conditions/certificate-providers';
import { firstLines, stateText } from './shared/sighting';

export function relateCommand(snapshot: Snapshot, application: string, { name, endpoint }: Provider): string {
  return relate(snapshot, `${application}:${CERTIFICATES}`, `${name}:${endpoint}`);
}

function namesOf(group: CertificateGroup): string[] {
  return group.map(({ application }) => application.name);
}

function statesOf({ units, status }: Application): State[] {
  return [...units.map(({ workload }) => workload), status];
}

function stateThatAsks(snapshot: Snapshot, application: Application): State | undefined {
  return statesOf(application).find((state) => {
    const said = readMessage(snapshot, { application: application.name, state });
    return said.speaksOf('no-certificate-authority') && !said.isCalledNormal;
  });
}

function evidenceOf(snapshot: Snapshot, application: Application): string {
  const states = statesOf(application);
  const telling = stateThatAsks(snapshot, application) ?? states.find((state) => state.value !== 'active') ?? states[0];
  return `${application.name}: ${stateText(telling ?? application.status)}`;
}

function draftFor(
  snapshot: Snapshot,
  applications: readonly Application[],
): Facts & Pick<Wording, 'summary' | 'evidence'> {
  const names = applications.map(({ name }) => name);
  const units = applications.flatMap((application) => application.units);
  return {
    severity: units.length > 0 && units.every(({ agent }) => agent.value === 'allocating') ? 'warning' : 'critical',
    applications: names,
    units: units.map(({ name }) => name),
    summary: `${listOf(names, 4)}: no relation to a certificate authority`,
    evidence: firstLines(applications.map((each) => evidenceOf(snapshot, each))),
  };
}

/** The message alone cannot tell a missing relation from a provider that has not joined it yet. */
function confirmFirst(snapshot: Snapshot): Advice[] {
  if (snapshot.status.relations !== undefined) return [];
  return [{ title: 'Make sure that the relation is missing', commands: [juju(snapshot, 'status', '--relations')] }];
}

function adviceFor(snapshot: Snapshot, { provider, members }: Choice, lacking: CertificateGroup): Advice {
  const names = namesOf(members);
  const [application = ''] = names;
  const which = members.length < lacking.length ? `${listOf(names, 4)} ` : '';
  const title = `Relate ${which}to ${provider.name}${members.length > 1 ? ', in this order' : ''}`;
  const commands = names.map((name) => relateCommand(snapshot, name, provider));
  if (provider.obstacle) return { title: `${title}, once you know that it can issue: ${provider.obstacle}`, commands };
  if (snapshot.status.relations === undefined) return { title, commands };
  return {
    title,
    commands,
    button: buttonFor({ remedy: 'relate-certificates', application, provider: provider.name }),
  };
}

function situationOf(
  snapshot: Snapshot,
  group: CertificateGroup,
  lacking: CertificateGroup,
  choices: readonly Choice[],
): string {
  const inUse = providersInUse(snapshot, group);
  const offered = choices.map(({ provider }) => provider.name);
  const stranded = lacking.find((member) => authoritiesOn(snapshot, member).length > 0);
  const circle = stranded
    ? ` ${listOf(authoritiesOn(snapshot, stranded))} stands on ${stranded.application.name}, which therefore needs another authority.`
    : '';
  if (inUse.length > 1) return `The others are split between ${listOf(inUse)}, and must share one.${circle}`;
  if (inUse.length === 1) return `The others get theirs from ${listOf(inUse)}.${circle}`;
  if (offered.length === 0) return `No authority that speaks the right protocol is deployed.${circle}`;
  return `${listOf(offered)} ${offered.length === 1 ? 'is' : 'are'} deployed.${circle}`;
}

function withoutChoice(snapshot: Snapshot, group: CertificateGroup, lacking: CertificateGroup): Advice {
  const inUse = providersInUse(snapshot, group);
  const [first] = lacking;
  if (!first || (inUse.length > 0 && authoritiesOn(snapshot, first).length === 0)) {
    const title = `Settle on one authority that these charms can use (now ${listOf(inUse)}), and relate to that`;
    return { title, commands: [juju(snapshot, 'status', '--relations')] };
  }
  const [provider = { name: 'AUTHORITY', endpoint: CERTIFICATES }] = knownCharms().flatMap(
    ({ charm: { name, issuesCertificates: issues } }) =>
      issues?.suggested && issues.protocol === first.protocol ? [{ name, endpoint: issues.endpoint }] : [],
  );
  return {
    title: `Deploy an authority, such as ${provider.name}, and relate to it`,
    commands: [
      juju(snapshot, 'deploy', provider.name),
      ...namesOf(lacking).map((name) => relateCommand(snapshot, name, provider)),
    ],
  };
}

function findInGroup(snapshot: Snapshot, group: CertificateGroup): Draft[] {
  const known = snapshot.status.relations !== undefined;
  const lacking = known
    ? unrelated(snapshot, group)
    : group.filter(({ application }) => stateThatAsks(snapshot, application));
  const worst = lacking.find(({ role }) => role === 'control-plane') ?? lacking[0];
  const empty = !snapshot.status.unitsOmitted && lacking.every(({ application }) => application.units.length === 0);
  if (!worst || empty) return [];

  const choices = choicesFor(snapshot, group, lacking);
  const unseen = !known && group.length > lacking.length ? ' The rest of the cluster may lack it too.' : '';
  const opening = known
    ? 'Nothing is related to the certificates endpoint.'
    : 'The charm asks for a certificate authority, and the input lists no relations.';
  const advice = choices.map((choice) => adviceFor(snapshot, choice, lacking));
  return [
    {
      ...draftFor(
        snapshot,
        lacking.map(({ application }) => application),
      ),
      impact: worst.impact,
      certainty: known ? 'shown' : 'likely',
      cause: `${opening} ${situationOf(snapshot, group, lacking, choices)}${unseen}`,
      avoid:
        choices.length > 1
          ? 'Relating one application to two authorities: nobody can tell which it will use.'
          : undefined,
      advice: [...confirmFirst(snapshot), ...(advice.length > 0 ? advice : [withoutChoice(snapshot, group, lacking)])],
    },
  ];
}

/** A charm that is not listed may ask too. Its endpoint and protocol are unknown, so it gets no button. */
function findByMessage(snapshot: Snapshot, application: Application, providers: readonly Provider[]): Draft {
  const advice = providers
    .filter(({ name }) => name !== application.name)
    .map(({ name, endpoint }) => ({
      title: `Relate to ${name}, if the charm's documentation allows that authority`,
      commands: [relate(snapshot, application.name, `${name}:${endpoint}`)],
    }));
  const deploy = {
    title: "Deploy the authority that the charm's documentation names, and relate to it",
    commands: [relate(snapshot, application.name, 'AUTHORITY')],
  };
  const state = stateThatAsks(snapshot, application) ?? application.status;
  const said = readMessage(snapshot, { application: application.name, state });
  const known = fillExplanation(
    { snapshot, application: application.name, units: [] },
    said.rule?.means === 'needs-relation' ? said.rule : {},
  );
  return {
    ...draftFor(snapshot, [application]),
    avoid: known.avoid,
    impact: known.impact,
    certainty: 'likely',
    cause: known.cause ?? 'The charm asks for a certificate authority, and no relation to one is listed.',
    advice: [...confirmFirst(snapshot), ...(advice.length > 0 ? advice : [deploy])],
  };
}

export const missingCertificatesRelation: Check = {
  id: 'missing-certificates-relation',
  explanation: {
    finds: 'Applications that cannot work without certificates and have no relation to a certificate authority.',
    matters: 'They wait for ever, and most of their status messages name something else, or even read active.',
    fix: 'Relate each one to the authority that the rest of its cluster uses: etcd first, then the load balancer, the control plane and the workers. Never add a second one.',
  },
  needs: (snapshot) => (groupsOf(snapshot).length > 0 ? ['relations'] : []),
  *find(snapshot) {
    const groups = groupsOf(snapshot);
    for (const group of groups) yield* findInGroup(snapshot, group);

    const listed = new Set(groups.flatMap(namesOf));
    const providers = shortlistOf(snapshot);
    for (const application of applicationsNotActiveAndIdle(snapshot)) {
      if (listed.has(application.name) || certificateLinks(snapshot, application.name).length > 0) continue;
      if (stateThatAsks(snapshot, application)) yield findByMessage(snapshot, application, providers);
    }
  },
};
