import type { Wording } from '../../diagnosis/draft';
import { actionsNamed, nonOptionsNamed, optionsNamed, parametersNamed } from '../../knowledge/declared-names';
import { ratingOf } from '../../knowledge/risks';
import { applicationNamed, isKubernetes } from '../../snapshot/applications';
import { groupBy } from '../../snapshot/collections';
import { juju } from '../../snapshot/commands';
import type { Snapshot } from '../../snapshot/snapshot';
import { listOf, quoted } from '../../text/wording';
import type { GradedStatus } from './grades';

/** The exact step that a charm's message asks for. */
export type AskedFor = Required<Pick<Wording, 'cause' | 'certainty' | 'advice'>> & Pick<Wording, 'avoid'>;

function forTrust(snapshot: Snapshot, { application, said }: GradedStatus): AskedFor | undefined {
  if (!said.speaksOf('wants-trust') || said.speaksOf('forbids-change')) return undefined;
  const command = juju(snapshot, 'trust', application, ...(isKubernetes(snapshot) ? ['--scope=cluster'] : []));
  return {
    cause: 'It was deployed without trust, so the cloud refuses what its charm must create there.',
    certainty: 'likely',
    advice: [{ title: 'If the charm should have access to the cloud, trust it', commands: [command] }],
  };
}

/** No rule rates the action for this state, so the reader is shown how to read about it and never how to run it. */
function forAction(snapshot: Snapshot, reported: GradedStatus): AskedFor | undefined {
  const { application, state, said } = reported;
  const [action] = actionsNamed(snapshot, reported);
  if (action === undefined && !said.speaksOf('action')) return undefined;
  const name = action ?? 'an action';
  const command =
    action === undefined ? juju(snapshot, 'actions', application) : juju(snapshot, 'show-action', application, action);
  if (said.speaksOf('forbids-action')) {
    return {
      cause: `The charm says ${quoted(state.message, 300)}.`,
      certainty: 'unknown',
      avoid: `Running ${name}, which the charm warns against.`,
      advice: [],
    };
  }
  const isDangerous = ratingOf(applicationNamed(snapshot, application), name) === 'dangerous';
  return {
    cause: `The charm waits for a person, and its message names ${action === undefined ? name : `the action ${name}`}.`,
    certainty: 'likely',
    avoid: isDangerous ? `Running ${name} before you know the cause: it can discard data.` : undefined,
    advice: [
      {
        title: `${action === undefined ? 'Find the action that it means' : `Read what ${action} does and takes`}, and run it only if that is safe here`,
        commands: [command],
      },
    ],
  };
}

function forResource(snapshot: Snapshot, reported: GradedStatus): AskedFor | undefined {
  const name = reported.said.names.resource;
  if (name === undefined) return undefined;
  const { application } = reported;
  const commands = [
    juju(snapshot, 'resources', application),
    juju(snapshot, 'attach-resource', application, `${name}=FILE`),
  ];
  return {
    cause: `The charm has no usable ${name} resource.`,
    certainty: 'likely',
    advice: [{ title: 'See what is attached, then attach it', commands }],
  };
}

function forOption(snapshot: Snapshot, reported: GradedStatus): AskedFor | undefined {
  const { application } = reported;
  const options = optionsNamed(snapshot, reported);
  if (options.length === 0) return undefined;
  const sourceOf = (name: string): string | undefined =>
    snapshot.options?.get(application)?.find((each) => each.name === name)?.source;
  const facts = [...groupBy(options, sourceOf)].map(([source, names]) => {
    const [these, are, its] = names.length === 1 ? ['option', 'is', 'its'] : ['options', 'are', 'their'];
    const list = `${these} ${listOf(names)}`;
    if (source === 'user') return `A person has set the ${list}, and the charm does not accept that.`;
    if (source === undefined) return `The charm has no value that it can use for the ${list}.`;
    return `The ${list} ${are} ${source === 'unset' ? 'not set' : `still at ${its} default`}.`;
  });
  const given = options.filter((name) => sourceOf(name) !== 'unset');
  const read = given.map((name) => juju(snapshot, 'config', application, name));
  const set = juju(snapshot, 'config', application, ...options.map((name) => `${name}=VALUE`));
  return {
    cause: facts.join(' '),
    certainty: given.length === 0 ? 'shown' : 'likely',
    advice: [
      ...(given.length > 0 ? [{ title: `See the value of ${listOf(given)}`, commands: read }] : []),
      {
        title: `${options.some((name) => sourceOf(name) === 'user') ? 'Correct' : 'Set'} ${listOf(options)}`,
        commands: [set],
      },
    ],
  };
}

/** What a message calls a parameter can be an action's, and no option. */
function forParameters(snapshot: Snapshot, reported: GradedStatus): AskedFor | undefined {
  const { application } = reported;
  const { action, parameters = nonOptionsNamed(snapshot, reported) } = parametersNamed(snapshot, reported) ?? {};
  if (parameters.length === 0) return undefined;
  const [are, them] = parameters.length === 1 ? ['is', 'it'] : ['are', 'them'];
  const lacks = `It lacks ${listOf(parameters)}, which ${are} not among its options`;
  if (action === undefined) {
    const title = `Look for an action, a secret or a relation that gives ${them}`;
    return {
      cause: `${lacks}.`,
      certainty: 'likely',
      advice: [{ title, commands: [juju(snapshot, 'actions', application, '--schema')] }],
    };
  }
  const commands = [juju(snapshot, 'show-action', application, action)];
  return {
    cause: `${lacks}: the action ${action} takes ${them}.`,
    certainty: 'likely',
    advice: [{ title: `Read what ${action} does, and give ${them} through that`, commands }],
  };
}

/** The command is the charm's text, so it is quoted and never offered as ours. */
function forCommand({ said, state }: GradedStatus): AskedFor | undefined {
  if (!said.speaksOf('gives-command') || said.speaksOf('forbids-action', 'forbids-change')) return undefined;
  const title = 'Its message gives a command. Check what that changes or removes, and run it only if that is safe here';
  return {
    cause: `The charm says ${quoted(state.message, 300)}.`,
    certainty: 'likely',
    advice: [{ title, commands: [] }],
  };
}

function forConfiguration(snapshot: Snapshot, { application, said }: GradedStatus): AskedFor | undefined {
  if (!said.speaksOf('configuration')) return undefined;
  return {
    cause: 'The charm refuses its configuration, or finds it incomplete.',
    certainty: 'unknown',
    advice: [{ title: 'Find the option that its message means', commands: [juju(snapshot, 'config', application)] }],
  };
}

/** `ofOptions` is off for a message that is known to be about something else, whose odd words are then no options. */
export function askedFor(snapshot: Snapshot, reported: GradedStatus, ofOptions: boolean): AskedFor | undefined {
  return (
    forTrust(snapshot, reported) ??
    forAction(snapshot, reported) ??
    forResource(snapshot, reported) ??
    (ofOptions
      ? (forOption(snapshot, reported) ?? forParameters(snapshot, reported) ?? forConfiguration(snapshot, reported))
      : undefined) ??
    forCommand(reported)
  );
}
