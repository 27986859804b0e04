import type { Advice } from '../../diagnosis/finding';
import { actionsNamed, optionsNamed, resourceNamed } from '../../knowledge/requests';
import { isKubernetes } from '../../snapshot/applications';
import { actionCommand, isJuju2, juju } from '../../snapshot/commands';
import type { Snapshot } from '../../snapshot/snapshot';
import { textOf, type ReportedStatus } from '../../snapshot/statuses';
import { listOf } from '../../text/wording';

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

function forAction(snapshot: Snapshot, reported: ReportedStatus): Request | undefined {
  const { application, unit, state } = reported;
  const [action] = actionsNamed(snapshot, reported);
  const cause = 'The charm has stopped on purpose, and goes on only when a person runs an action.';
  if (!action) {
    const title = `Read about the action that it asks for, then run it with juju ${isJuju2(snapshot) ? 'run-action' : 'run'}`;
    const advice = [{ title, commands: [juju(snapshot, 'actions', application)] }];
    return /\bactions?\b/.test(textOf(state)) ? { cause, advice } : undefined;
  }
  const read = {
    title: `Read what ${action.name} does and takes`,
    commands: [juju(snapshot, 'show-action', application, action.name)],
  };
  if (action.isDangerous) {
    return { cause, avoid: `Running ${action.name} before you know the cause: it can discard data.`, advice: [read] };
  }
  const receiver = unit && !/\bleader\b/.test(textOf(state)) ? unit.name : `${application}/leader`;
  return {
    cause,
    advice: [
      read,
      {
        kind: 'run-action',
        actions: [action.name],
        title: 'Then run it',
        commands: [actionCommand(snapshot, receiver, action.name)],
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
    return /\bconfig|\boption|\b(specify|set|invalid)\b/.test(textOf(state)) ? { cause, advice: [read] } : undefined;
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
