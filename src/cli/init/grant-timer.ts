// A timer of the person's own, since only their Juju client can grant a model and no service should hold its login.
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { HopError } from '../../ports/hop-error';
import { shellLine } from '../../text/shell';
import type { SetupChange } from '../site/setup-change';
import { jujuDataFolder } from './juju-client';

const NAME = 'juju-check-grant';

/** Without lingering, a person's timers stop when they log out. */
const COMMANDS = [
  ['loginctl', 'enable-linger'],
  ['systemctl', '--user', 'daemon-reload'],
  ['systemctl', '--user', 'enable', '--now', `${NAME}.timer`],
] as const;

const TIMER = `[Unit]
Description=Grant new Juju models to juju-check

[Timer]
OnCalendar=*:0/10

[Install]
WantedBy=timers.target
`;

/** systemd reads JSON's quotes and escapes, and expands a percent sign. */
const quoted = (word: string): string => JSON.stringify(word).replaceAll('%', '%%');

function service(folder: string): string {
  const words = [process.execPath, process.argv[1] ?? '', 'grant', resolve(folder)];
  return `[Unit]
Description=Grant new Juju models to juju-check

[Service]
Type=oneshot
Environment=${quoted(`PATH=${process.env.PATH ?? ''}`)} ${quoted(`JUJU_DATA=${jujuDataFolder(process.env)}`)}
ExecStart=${words.map((word) => quoted(word).replaceAll('$', '$$$$')).join(' ')}
`;
}

export function grantTimer(folder: string): SetupChange {
  const units = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd', 'user');
  const command = shellLine('juju-check', 'grant', resolve(folder));
  return {
    title: `Run ${command} every 10 minutes, as you`,
    lines: [`write ${NAME}.service and ${NAME}.timer in ${units}`, ...COMMANDS.map((words) => shellLine(...words))],
    async apply() {
      try {
        mkdirSync(units, { recursive: true });
        writeFileSync(join(units, `${NAME}.service`), service(folder));
        writeFileSync(join(units, `${NAME}.timer`), TIMER);
        for (const [program, ...words] of COMMANDS) await promisify(execFile)(program, words, { timeout: 60_000 });
      } catch (error) {
        const reason = error instanceof Error ? error.message.trim() : String(error);
        const problem = `${reason}. Without systemd, run ${command} from cron, and set grantsNewModels: true.`;
        throw new HopError({ hop: 'controller', fault: 'refused', problem, next: '' });
      }
    },
  };
}
