// What holds a write back though the model's status does not show it.
import { changeBlockCall, runningActionsCall } from '../../juju/write-guards';
import type { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import { fullName, type Model } from '../../snapshot/model';
import { SECOND } from '../../text/time';
import type { Fleet } from './fleet';
import type { Limits } from './options';
import { refuse } from './refusals';

const AGENT_STATES = ['idle', 'executing', 'error', 'failed', 'rebooting'];

export async function blockOn(fleet: Fleet, model: Model, call: Call): Promise<HopError | undefined> {
  const block = await fleet.run(model, call, (controller) => controller.ask(model, changeBlockCall));
  if (!block) return undefined;
  const what = `changes nothing in ${fullName(model)}, whose commands are disabled${block.message && ` (${block.message})`}`;
  return refuse('forbidden', what, 'Whoever disabled them can run `juju enable-command all`.');
}

/** A lost agent's status hides what it is doing, and it may be cut off from the controller and still at work. */
export async function workUnderWay(fleet: Fleet, model: Model, unit: string, call: Call): Promise<string | undefined> {
  const [[action], history] = await Promise.all([
    fleet.run(model, call, (controller) => controller.ask(model, runningActionsCall(unit))),
    fleet.statusHistory(model, unit, call),
  ]);
  if (action !== undefined) return `${unit} is running the action ${action}, which a restart would cut short.`;
  const last = history.states.findLast(({ value }) => AGENT_STATES.includes(value));
  if (last?.value === 'executing') {
    return `${unit} was ${last.message || 'executing'} when it last reported, and a restart could cut that short.`;
  }
  return history.gap && `What ${unit} was last doing is not known. ${history.gap}`;
}

export function lostTooBriefly(fleet: Fleet, model: Model, unit: string, limits: Limits): HopError | undefined {
  const left = limits.lostAgentMs - (fleet.lostAgents.lostFor(model, unit) ?? Infinity);
  if (left <= 0) return undefined;
  const retryAfterSeconds = Math.ceil(left / SECOND);
  const what = `has only lately seen the agent of ${unit} lost, and Juju does not say since when it has been`;
  return refuse('busy', what, `It gets ${retryAfterSeconds} s more to come back by itself.`, { retryAfterSeconds });
}
