import { isRecord } from '../../input/shape';
import { excerpt } from '../../input/text';
import { InputError } from '../../ports/input-error';
import type { Status } from '../../snapshot/status';
import { fromClientStatus } from './client-status';
import { fromFullStatus } from './full-status';

function isFullStatus(document: Record<string, unknown>): boolean {
  const keys = ['response', 'relations', 'remote-applications', 'controller-timestamp'];
  return keys.some((key) => key in document) || (isRecord(document.model) && 'cloud-tag' in document.model);
}

/** A bundle has `applications` too, but none of them has a state. */
function isClientStatus({ model, applications }: Record<string, unknown>): boolean {
  if (isRecord(model) && 'name' in model && 'version' in model) return true;
  return (
    isRecord(applications) && Object.values(applications).some((each) => isRecord(each) && 'application-status' in each)
  );
}

function refusal(document: unknown): InputError {
  const advice = 'Give the output of juju status --format=json.';
  if (!isRecord(document)) return new InputError(`This is not a Juju status. ${advice}`);
  if ('request-id' in document && typeof document.error === 'string') {
    return new InputError(`This is an error from the controller, not a status: ${excerpt(document.error)}.`);
  }
  if ('apiVersion' in document) {
    return new InputError(`This is a Kubernetes object, not a Juju status. ${advice} Pods and events go beside it.`);
  }
  if ('services' in document && 'environment' in document) {
    return new InputError('This status is from Juju 1, and only Juju 2.0 and later can be checked.');
  }
  return new InputError(`This is not a Juju status. ${advice}`);
}

/** A parsed JSON or YAML status, from the client or straight from the controller. */
export function fromDocument(document: unknown): Status {
  if (!isRecord(document) || 'error' in document) throw refusal(document);
  if (isFullStatus(document) && ('model' in document || 'request-id' in document)) return fromFullStatus(document);
  if (isClientStatus(document)) return fromClientStatus(document);
  if (isRecord(document.response)) return fromFullStatus(document);
  throw refusal(document);
}
