import { randomUUID } from 'node:crypto';
import type { RulesFile } from '../knowledge/user-rules';
import type { Sources } from '../collect/examine';
import type { Settings } from '../operations/settings';
import type { Call, Catalogue } from '../ports/models';

/** The live models that the command line can reach: through the bot's proxies, or through the user's own clients. */
export interface Fleet {
  readonly sources: Sources;
  /** Those that the bot's configuration names. */
  readonly rules?: readonly RulesFile[];
  /** The bot's access rules, if the fleet is that of its configuration. */
  readonly access?: Settings['access'];
  /** The models of the controllers that could hold this `[CONTROLLER:][OWNER/]NAME`. */
  list(pattern: string): Promise<Catalogue>;
  /** The controller on which to look first for a name that gives none. */
  currentController(): Promise<string | undefined>;
  currentModel(controller: string | undefined): Promise<string | undefined>;
  close(): void;
}

export function newCall(lane: Call['lane']): Call {
  return { requestId: randomUUID(), lane };
}
