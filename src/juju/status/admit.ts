// Does for a status that was just read what `statusSchema` does for a proxy's reply, at a fraction of the cost.
import { spelt } from '../../input/text';
import { InputError } from '../../ports/input-error';
import { namePatterns } from '../../snapshot/fields';
import type { State, Status } from '../../snapshot/status';
import { maskMessage } from '../../text/mask';

const nouns = {
  application: 'an application',
  unit: 'a unit',
  machine: 'a machine',
  endpoint: 'an endpoint',
  storage: 'storage',
};

function checkName(kind: keyof typeof nouns, name: string | undefined): void {
  if (name === undefined || namePatterns[kind].test(name)) return;
  throw new InputError(`Cannot read the status: Juju does not allow ${spelt(name)} as the name of ${nouns[kind]}.`);
}

function checkWord(word: string | undefined): void {
  // The test of the first character spares nearly every word the pattern.
  if (word === undefined || (word >= '0' && word < '{') || namePatterns.word.test(word)) return;
  throw new InputError(`Cannot read the status: ${spelt(word)} is no name, and would be read as an option.`);
}

/** A large model repeats a few messages thousands of times, so each is masked once. */
function stateMasker(): (state: State | undefined) => void {
  const masked = new Map<string, string>();
  return (state) => {
    if (!state?.message) return;
    let message = masked.get(state.message);
    if (message === undefined) masked.set(state.message, (message = maskMessage(state.message)));
    state.message = message;
  };
}

/** Masks its messages in place. Throws an `InputError` for a name that Juju does not allow. */
export function admit(status: Status): Status {
  const { model, applications, machines = [], relations = [], remoteApplications, storage = [] } = status;
  const mask = stateMasker();
  [model.name, model.controller, model.version].forEach(checkWord);
  mask(model.status);
  for (const application of applications) {
    checkName('application', application.name);
    checkWord(application.charm);
    checkWord(application.channel);
    for (const name of application.endpoints ?? []) checkName('endpoint', name);
    mask(application.status);
    for (const unit of application.units) {
      checkName('unit', unit.name);
      checkName('machine', unit.machine);
      checkWord(unit.providerId);
      checkWord(unit.address);
      mask(unit.workload);
      mask(unit.agent);
    }
  }
  for (const machine of machines) {
    checkName('machine', machine.id);
    checkWord(machine.instanceId);
    checkWord(machine.address);
    mask(machine.agent);
    mask(machine.instance);
  }
  for (const relation of relations) {
    for (const { application, name } of relation.endpoints) {
      checkName('application', application);
      checkName('endpoint', name);
    }
    mask(relation.status);
  }
  for (const remote of remoteApplications) {
    checkName('application', remote.name);
    checkWord(remote.url);
    for (const { name } of remote.endpoints ?? []) checkName('endpoint', name);
    mask(remote.status);
  }
  for (const instance of storage) {
    checkName('storage', instance.id);
    checkName('unit', instance.unit);
    mask(instance.status);
  }
  return status;
}
