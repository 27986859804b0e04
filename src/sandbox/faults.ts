import type { FastifyInstance } from 'fastify';
import * as z from 'zod';
import { InputError } from '../ports/input-error';
import { listOf } from '../text/wording';
import type { FaultTarget } from './page-data';
import { parseRequest } from './parse-request';
import type { Simulation } from './simulation/index';
import { unitTag, type SimModel } from './simulation/state';

const PATH = '/sandbox/faults';

const targetSchema = z.object({ model: z.string().max(200), unit: z.string().max(200) });

const statusFaultSchema = targetSchema.extend({
  status: z.enum(
    ['active', 'blocked', 'waiting', 'maintenance'],
    'A charm can set active, blocked, waiting or maintenance.',
  ),
  message: z.string().max(1000).default(''),
});

const hookFaultSchema = targetSchema.extend({
  hook: z
    .string('Give a hook to fail, or null to mend the unit, or a status.')
    .regex(/^[a-z][a-z\d_-]{0,99}$/, 'A hook has a name such as install or db-relation-changed.')
    .nullable(),
});

function targetOf({ name, applications }: SimModel): FaultTarget {
  const units = applications.flatMap((application) => application.units).filter(({ life }) => life === 'alive');
  return { model: name, units: units.map((unit) => unit.name) };
}

/** The line that a unit's agent logs. A podspec charm's agent is its application's operator. */
function logFailure(model: SimModel, unit: string, hook: string): void {
  const application = model.applications.find(({ units }) => units.some(({ name }) => name === unit));
  model.log.push({
    entity: application?.kind === 'podspec' ? `application-${application.name}` : unitTag(unit),
    at: application?.units.find(({ name }) => name === unit)?.failure?.since ?? 0,
    level: 'ERROR',
    module: 'juju.worker.uniter.operation',
    message: `hook "${hook}" (via hook dispatching script: dispatch) failed: exit status 1`,
  });
}

/** Lets a visitor fail a unit's hook or set its status, and mend it again. None of that counts as a write. */
export function faultRoutes(
  server: FastifyInstance,
  simulation: Pick<Simulation, 'models' | 'failHook' | 'repeatStatus' | 'mendUnit'>,
): void {
  server.get(PATH, () => simulation.models.map(targetOf));
  server.post(PATH, ({ body }) => {
    const hasStatus = z.object({ status: z.string() }).safeParse(body).success;
    const fault = hasStatus ? parseRequest(statusFaultSchema, body) : parseRequest(hookFaultSchema, body);
    const model = simulation.models.find(({ name }) => name === fault.model);
    if (!model) {
      const names = simulation.models.map(({ name }) => name);
      throw new InputError(`The sandbox has no model "${fault.model}". It has ${listOf(names, 20)}.`);
    }
    if (!model.applications.some(({ units }) => units.some(({ name }) => name === fault.unit))) {
      throw new InputError(`${model.name} has no unit "${fault.unit}". It has ${listOf(targetOf(model).units, 20)}.`);
    }
    if ('status' in fault) {
      simulation.repeatStatus(model.name, fault.unit, fault.status, fault.message);
    } else if (fault.hook === null) {
      simulation.mendUnit(model.name, fault.unit);
    } else {
      simulation.failHook(model.name, fault.unit, fault.hook);
      logFailure(model, fault.unit, fault.hook);
    }
    return fault;
  });
}
