import type { Advice } from '../../diagnosis/finding';
import { actionsNamed, forbidsAction, optionsNamed, resourceNamed } from '../../knowledge/requests';
import { ratingOf } from '../../knowledge/risks';
import { applicationNamed, isKubernetes } from '../../snapshot/applications';
import { juju } from '../../snapshot/commands';
import type { Snapshot } from '../../snapshot/snapshot';
import { textOf, type ReportedStatus } from '../../snapshot/statuses';
import { listOf, quoted } from '../../text/wording';

/** The exact step that a charm's message asks for. */
export interface Request {
  readonly cause: string;
  readonly avoid?: string;
  readonly advice: readonly Advice[];
}

function forTrust(snapshot: Snapshot, { application, state }: ReportedStatus): Request | undefined {
  if (
    !/\bjuju trust\b|--trust\b|\b(app\w{0,8}|charm) (is )?(not |un)trusted\b|\b(needs?|requires?|missing|grant) trust\b/.test(
      textOf(state),
    )
  )
    return undefined;
  const command = juju(snapshot, 'trust', application, ...(isKubernetes(snapshot) ? ['--scope=cluster'] : []));
  return {
    cause: 'It was deployed without trust, so the cloud refuses what its charm must create there.',
    advice: [{ title: 'If the charm should have access to the cloud, trust it', commands: [command] }],
  };
}

/** No rule rates the action for this state, so the reader is shown how to read about it and never how to run it. */
function forAction(snapshot: Snapshot, reported: ReportedStatus): Request | undefined {
  const { application, state } = reported;
  const [action] = actionsNamed(snapshot, reported);
  if (action === undefined && !/\bactions?\b/.test(textOf(state))) return undefined;
  const name = action ?? 'an action';
  const command =
    action === undefined ? juju(snapshot, 'actions', application) : juju(snapshot, 'show-action', application, action);
  if (forbidsAction(reported)) {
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

function forResource(snapshot: Snapshot, reported: ReportedStatus): Request | undefined {
  const name = resourceNamed(reported);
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

function forOption(snapshot: Snapshot, reported: ReportedStatus): Request | undefined {
  const { application, state } = reported;
  const options = optionsNamed(snapshot, reported);
  const read = { title: 'Check its configuration', commands: [juju(snapshot, 'config', application)] };
  if (options.length === 0) {
    const cause = 'Its configuration is incomplete or refused, and the charm waits until it is changed.';
    return /\bconfig|\boption|\b(specify|set|invalid|parameters?)\b/.test(textOf(state))
      ? { cause, advice: [read] }
      : undefined;
  }
  const set = juju(snapshot, 'config', application, ...options.map((name) => `${name}=VALUE`));
  return {
    cause: `The charm has no value that it can use for ${listOf(options)}, and waits until it is given one.`,
    advice: [read, { title: `Set ${listOf(options)}`, commands: [set] }],
  };
}

/** `ofOptions` is off for a message that is known to be about something else, whose odd words are then no options. */
export function askedFor(snapshot: Snapshot, reported: ReportedStatus, ofOptions: boolean): Request | undefined {
  return (
    forTrust(snapshot, reported) ??
    forAction(snapshot, reported) ??
    forResource(snapshot, reported) ??
    (ofOptions ? forOption(snapshot, reported) : undefined)
  );
}
