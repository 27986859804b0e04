import { HopError } from '../../ports/hop-error';
import type { Asker } from '../../ports/job';
import { fullName, type Model } from '../../snapshot/model';
import type { Bot } from '../bot';
import { Refusal } from '../refusal';
import type { People, Settings } from '../settings';
import { fixersOf, policyOf, type Viewer } from './policy';

/** `unseen` is a private channel that the bot is not in. A failure is why Slack would not tell about it. */
type Room = 'internal' | 'shared' | 'unseen' | HopError;

/** The members of each group that a rule names, or why they could not be read. */
type Groups = ReadonlyMap<string, readonly string[] | HopError>;

/** What one person may do from one channel. */
export class Access {
  constructor(
    private readonly settings: Settings,
    private readonly asker: Pick<Asker, 'user' | 'channel'>,
    readonly room: Room,
    private readonly groups: Groups,
  ) {}

  /** Where the bot cannot tell who else is listening, it answers the asker alone. */
  get audience(): 'channel' | 'asker' {
    return this.room === 'internal' || this.room === 'shared' ? 'channel' : 'asker';
  }

  private isAmong({ users, groups }: People): boolean {
    if (users.includes(this.asker.user)) return true;
    const lists = groups.map((group) => this.groups.get(group) ?? []);
    if (lists.some((members) => !(members instanceof HopError) && members.includes(this.asker.user))) return true;
    // A group that could not be read is not a no, and saying no would drop models from a digest in silence.
    const failure = lists.find((members) => members instanceof HopError);
    if (failure) throw failure;
    return false;
  }

  private whyNotLook(model: Model): string | undefined {
    const { lookers, sharedChannels } = policyOf(this.settings, model);
    const admitted = lookers.every(
      (rule) => rule.everyone || rule.channels.includes(this.asker.channel) || this.isAmong(rule),
    );
    if (lookers.length === 0 || !admitted) return 'You may not look at that model from here.';
    if (this.room !== 'shared' || sharedChannels) return undefined;
    return 'This channel is shared with another organisation, and the details of that model may not go there. Use an internal channel.';
  }

  private whomToAsk(model: Model): People {
    const fixers = fixersOf(policyOf(this.settings, model), this.asker.user);
    return fixers.users.length + fixers.groups.length > 0 ? fixers : contactsOf(this.settings);
  }

  mayLook(model: Model): boolean {
    return this.whyNotLook(model) === undefined;
  }

  /** Nothing where that cannot be told, as for a deleted user group. One model's rule must not block work on others. */
  mayLookIfKnown(model: Model): boolean | undefined {
    try {
      return this.mayLook(model);
    } catch (error) {
      if (error instanceof HopError) return undefined;
      throw error;
    }
  }

  /** For what can be left out of an answer, where a rule that cannot be read counts as a no. */
  get viewer(): Viewer {
    return { channel: this.asker.channel, mayLook: (model) => this.mayLookIfKnown(model) ?? false };
  }

  requireLook(model: Model): void {
    const reason = this.whyNotLook(model);
    if (reason !== undefined) throw new Refusal(reason, this.whomToAsk(model));
  }

  /** For what is about several models, or none. */
  requireLookAtAny(models: readonly Model[]): void {
    if (models[0] && !models.some((model) => this.mayLook(model))) this.requireLook(models[0]);
  }

  private refusalTo(verb: string, model: Model): Refusal {
    return new Refusal(`You may look at ${fullName(model)} but may not ${verb} it.`, this.whomToAsk(model));
  }

  requireFix(model: Model): void {
    this.requireLook(model);
    const { fixers } = policyOf(this.settings, model);
    if (fixers.length === 0 || !fixers.every((people) => this.isAmong(people))) throw this.refusalTo('fix', model);
  }

  /** Silencing hides alarms from everyone, so it is for those who may fix, where the rules name any. */
  maySilence(model: Model): boolean {
    return this.mayLook(model) && policyOf(this.settings, model).fixers.every((people) => this.isAmong(people));
  }

  requireSilence(model: Model): void {
    this.requireLook(model);
    if (!this.maySilence(model)) throw this.refusalTo('silence', model);
  }

  /** What another person may do from the same channel. */
  forUser(user: string): Access {
    return new Access(this.settings, { user, channel: this.asker.channel }, this.room, this.groups);
  }
}

export function contactsOf({ contacts }: Settings): People {
  return contacts ?? { users: [], groups: [] };
}

/** Outsiders in a shared channel cannot run commands, but they can press buttons and mention the bot. */
export async function requireInsider({ settings, directory }: Bot, { team, user, userTeam }: Asker): Promise<void> {
  const outsider = new Refusal('I answer only people of my own Slack workspace.', contactsOf(settings));
  if (team !== settings.workspace) throw outsider;
  const person = await HopError.caught(directory.person(user));
  if (person instanceof HopError) {
    if (userTeam === undefined) throw person;
    if (userTeam !== team) throw outsider;
    return;
  }
  // On Enterprise Grid a person's one team id may be any of their workspaces, or the organisation's, or absent.
  const isMember = person.teams?.length
    ? person.teams.includes(team)
    : [person.team, userTeam].every((id) => (id ?? team) === team);
  if (person.stranger || !isMember) throw outsider;
}

async function roomOf({ directory }: Bot, channel: string): Promise<Room> {
  const info = await HopError.caught(directory.channel(channel));
  if (info instanceof HopError) return info;
  if (info === undefined) return 'unseen';
  return info.externallyShared ? 'shared' : 'internal';
}

async function readGroups({ settings, directory }: Bot): Promise<Groups> {
  const names = new Set(settings.access.flatMap(({ look, fix }) => [...(look?.groups ?? []), ...(fix?.groups ?? [])]));
  const read = async (name: string): Promise<[string, readonly string[] | HopError]> => [
    name,
    await HopError.caught(directory.groupMembers(name)),
  ];
  return new Map(await Promise.all([...names].map(read)));
}

/** Refuses anyone from outside the workspace. */
export async function accessOf(bot: Bot, asker: Asker): Promise<Access> {
  if (asker.team !== bot.settings.workspace) await requireInsider(bot, asker);
  const [room, groups] = await Promise.all([roomOf(bot, asker.channel), readGroups(bot), requireInsider(bot, asker)]);
  return new Access(bot.settings, asker, room, groups);
}

/**
 * Which models a standing order (a digest, a watch, a maintenance window) may show in its channel today. With no `by`
 * it comes from the configuration, and only the rule on shared channels applies.
 */
export async function standingAccess(
  bot: Bot,
  { channel, by }: { readonly channel: string; readonly by?: string },
): Promise<(model: Model) => boolean> {
  const { settings, directory } = bot;
  const [info, groups] = await Promise.all([directory.channel(channel), readGroups(bot)]);
  if (!info) {
    const problem = 'I cannot see the channel.';
    throw new HopError({ hop: 'slack', fault: 'forbidden', problem, next: 'Invite me to it.' });
  }
  if (by === undefined) return (model) => !info.externallyShared || policyOf(settings, model).sharedChannels;
  const access = new Access(settings, { user: by, channel }, info.externallyShared ? 'shared' : 'internal', groups);
  return (model) => access.mayLook(model);
}

/** Which of a channel's models one person may be told of privately, whatever has become of the channel. */
export async function privateAccess(
  bot: Bot,
  person: Pick<Asker, 'user' | 'channel'>,
): Promise<(model: Model) => boolean> {
  const access = new Access(bot.settings, person, 'internal', await readGroups(bot));
  return (model) => access.mayLook(model);
}
