import { Alertmanager } from '../alertmanager/client';
import type { BotConfig } from '../config/bot';
import type { Log, Secrets } from '../ports/runtime';

export function pagerOf({ alertmanager, slack }: BotConfig, secrets: Secrets, log: Log): Alertmanager | undefined {
  if (!alertmanager) return undefined;
  const { token } = alertmanager;
  return new Alertmanager({
    ...alertmanager,
    token: token === undefined ? undefined : () => secrets.get(token),
    // Slack sends whoever opens this on to their workspace.
    linkTo: ({ channel, ts }) => slack && new URL(`/archives/${channel}/p${ts.replace('.', '')}`, slack.apiUrl).href,
    log,
  });
}
