import type { Advice } from '../../diagnosis/finding';
import { actionsNamed, optionsNamed } from '../../knowledge/declared-names';
import { ratingOf } from '../../knowledge/risks';
import { applicationNamed, isKubernetes } from '../../snapshot/applications';
import { juju } from '../../snapshot/commands';
import type { Snapshot } from '../../snapshot/snapshot';
import { listOf, quoted } from '../../text/wording';
import type { GradedStatus } from './grades';

/** The exact step that a charm's message asks for. */
export interface Request {
  readonly cause: string;
  readonly avoid?: string;
  readonly advice: readonly Advice[];
}

function forTrust(snapshot: Snapshot, { application, said }: GradedStatus): Request | undefined {
  if (!said.speaksOf('wants-trust')) return undefined;
  const command = juju(snapshot, 'trust', application, ...(isKubernetes(snapshot) ? ['--scope=cluster'] : []));
  return {
    cause: 'It was deployed without trust, so the cloud refuses what its charm must create there.',
    advice: [{ title: 'If the charm should have access to the cloud, trust it', commands: [command] }],
  };
}

/** No rule rates the action for this state, so the reader is shown how to read about it and never how to run it. */
function forAction(snapshot: Snapshot, reported: GradedStatus): Request | undefined {
  const { application, state, said } = reported;
  const [action] = actionsNamed(snapshot, reported);
  if (action === undefined && !said.speaksOf('action')) return undefined;
  const name = action ?? 'an action';
  const command =
    action === undefined ? juju(snapshot, 'actions', application) : juju(snapshot, 'show-action', application, action);
  if (said.speaksOf('forbids-action')) {
    return {
      cause: `The charm says ${quoted(state.message, 300)}.`,
      avoid: `Running ${name}, which the charm warns against.`,
      advice: [],
    };
  }
  const isDangerous = ratingOf(applicationNamed(snapshot, application), name) === 'dangerous';
  return {
    cause: `The charm waits for a person, and its message names ${action === undefined ? name : `the action ${name}`}.`,
    avoid: isDangerous ? `Running ${name} before you know the cause: it can discard data.` : undefined,
    advice: [
      {
        title: `Read what ${action ?? 'it'} does and takes, and run it only if that is safe here`,
        commands: [command],
      },
    ],
  };
}

function forResource(snapshot: Snapshot, reported: GradedStatus): Request | undefined {
  const name = reported.said.names.resource;
  if (name === undefined) return undefined;
  const { application } = reported;
  const commands = [
    juju(snapshot, 'resources', application),
    juju(snapshot, 'attach-resource', application, `${name}=FILE`),
  ];
  return {
    cause: `The charm has no usable ${name} resource.`,
    advice: [{ title: 'See what is attached, then attach it', commands }],
  };
}

function forOption(snapshot: Snapshot, reported: GradedStatus): Request | undefined {
  const { application, said } = reported;
  const options = optionsNamed(snapshot, reported);
  const read = { title: 'Check its configuration', commands: [juju(snapshot, 'config', application)] };
  if (options.length === 0) {
    const cause = 'Its configuration is incomplete or refused, and the charm waits until it is changed.';
    return said.speaksOf('configuration') ? { cause, advice: [read] } : undefined;
  }
  const set = juju(snapshot, 'config', application, ...options.map((name) => `${name}=VALUE`));
  return {
    cause: `The charm has no value that it can use for ${listOf(options)}, and waits until it is given one.`,
    advice: [read, { title: `Set ${listOf(options)}`, commands: [set] }],
  };
}

/** `ofOptions` is off for a message that is known to be about something else, whose odd words are then no options. */
export function askedFor(snapshot: Snapshot, reported: GradedStatus, ofOptions: boolean): Request | undefined {
  return (
    forTrust(snapshot, reported) ??
    forAction(snapshot, reported) ??
    forResource(snapshot, reported) ??
    (ofOptions ? forOption(snapshot, reported) : undefined)
  );
}
