// A unit's log, record by record.
import { diagnose } from '../../src/checks/diagnose';
import { snapshot } from './snapshots';
import { inError } from './troubles';

const of = (unit, level, module, message) => ({
  unit,
  entity: `unit-${unit.replace('/', '-')}`,
  level,
  module,
  message,
});

export const frames = (handler = '_on_start', path = 'src/charm.py') => `Traceback (most recent call last):
  File "/var/lib/juju/agents/unit-web-0/charm/${path}", line 40, in ${handler}
    self._go()
  File "/var/lib/juju/agents/unit-web-0/charm/venv/ops/model.py", line 9, in get`;

/** Exceptions, the first raised first. */
export const chain = (...errors) =>
  errors.join(`\n\nDuring handling of the above exception, another exception occurred:\n\n${frames('b')}\n`);

export function logOf(unit) {
  const logged = (message, level = 'ERROR') => of(unit, level, `unit.${unit}.juju-log`, message);
  const juju = (message, level = 'ERROR') => of(unit, level, 'juju.worker.uniter.operation', message);
  return {
    logged,
    juju,
    printed: (message, level = 'WARNING') => of(unit, level, `unit.${unit}.start`, message),
    raised: (error, ...where) => logged(`Uncaught exception while in charm code:\n${frames(...where)}\n${error}`),
    failed: (hook, how = 'exit status 1') =>
      juju(`hook "${hook}" (via hook dispatching script: dispatch) failed: ${how}`),
    ran: (hook = 'update-status') => juju(`ran "${hook}" hook (via hook dispatching script: dispatch)`, 'INFO'),
  };
}

/** The findings of a model with this log, each with the commands of all its advice. `more` is any other source. */
export function findingsWith(records, applications, { quotable = true, more = {}, ...parts } = {}) {
  const { findings } = diagnose({ ...snapshot(applications, { log: { records, quotable }, ...parts }), ...more });
  return findings.map((finding) => ({ ...finding, commands: finding.advice.flatMap(({ commands }) => commands) }));
}

export const failedIn = (hook, far = '') => inError(`hook failed: "${hook}"${far && ` for ${far}`}`);
