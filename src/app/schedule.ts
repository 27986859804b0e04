import type { BotConfig } from '../config/bot';
import type { Backstage } from '../operations/bot';
import { tick } from '../operations/tick';
import { settingsOf } from './settings';

export interface ScheduleOptions extends Omit<Backstage, 'settings'> {
  readonly config: BotConfig;
}

export function createSchedule({ config, ...ports }: ScheduleOptions): (requestId: string) => Promise<void> {
  const backstage = { ...ports, settings: settingsOf(config) };
  return (requestId) => tick(backstage, requestId);
}
