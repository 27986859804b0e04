// A debug log of any size, and the status that it explains.

export const failedUnitTable = `Unit  Workload  Agent  Machine  Public address  Ports  Message
db/0* error     idle   0        10.0.0.1               hook failed: "config-changed"
`;

const HOOK = '"config-changed" (via hook dispatching script: dispatch)';

function failure(unit, heading, error) {
  const frames = `  File "/var/lib/juju/agents/unit-${unit.replace('/', '-')}/charm/src/charm.py", line 88, in _configure\n    self._write()\n`;
  return `${heading} ERROR unit.${unit}.juju-log Uncaught exception while in charm code:
Traceback (most recent call last):
${frames.repeat(8)}${error}
${heading} ERROR juju.worker.uniter.operation hook ${HOOK} failed: exit status 1
`;
}

/** The units of one application, each of which failed when the next refused it. */
export function failingInARing(count) {
  const addressOf = (n) => `10.0.${n >> 8}.${n & 255}`;
  const each = (text) => Array.from({ length: count }, (_, n) => text(n)).join('');
  const [header] = failedUnitTable.split('\n');
  const refused = (n) => `ConnectionRefusedError: ${addressOf((n + 1) % count)}:5432 refused`;
  return {
    status: `${header}\n${each((n) => `db/${n}  error  idle  ${n}  ${addressOf(n)}    hook failed: "config-changed"\n`)}`,
    log: each((n) => failure(`db/${n}`, `unit-db-${n}: 2026-03-02 00:00:00`, refused(n))),
  };
}

/** Of 50 records, one is a traceback, four are warnings and the rest are quieter. The warnings have a character outside Latin-1, which doubles a text's memory. */
export function debugLog(length, agents) {
  const parts = [failure('db/0', 'unit-db-0: 2026-03-02 00:00:00', "KeyError: 'port'")];
  for (let n = 0, size = 0; size < length; n++, size += parts.at(-1).length) {
    const number = Math.floor(n / 7) % agents;
    const time = new Date(Date.UTC(2026, 2, 2) + n * 100).toISOString().slice(0, 19).replace('T', ' ');
    const heading = `unit-web-${number}: ${time}`;
    if (n % 50 === 0) parts.push(failure(`web/${number}`, heading, `TimeoutError: attempt ${n}`));
    else if (n % 10 === 0) parts.push(`${heading} WARNING unit.web/${number}.update-status → slow reply, ${n} ms\n`);
    else if (n % 2 === 0) parts.push(`${heading} INFO juju.worker.uniter.operation ran ${HOOK}\n`);
    else parts.push(`${heading} DEBUG unit.web/${number}.juju-log Emitting Juju event update_status.\n`);
  }
  return parts.join('');
}
