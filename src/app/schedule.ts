import type { BotConfig } from '../config/bot';
import { withMigrations } from '../migrations/index';
import type { ScheduleContext } from '../operations/schedule-context';
import { tick } from '../operations/tick';
import { settingsOf } from './settings';

export interface ScheduleOptions extends Omit<ScheduleContext, 'settings'> {
  readonly config: BotConfig;
}

export function createSchedule({ config, ...ports }: ScheduleOptions): (requestId: string) => Promise<void> {
  const context = { ...ports, store: withMigrations(ports.store), settings: settingsOf(config) };
  return (requestId) => tick(context, requestId);
}
