// Names and messages come from outside. A name goes into printed commands, so it is checked where it enters, and none
// can start with a dash. A message goes to Slack and the store, so it is masked where it enters.
import * as z from 'zod';
import { maskMessage } from '../text/mask';

/** Juju allows only lower case, but people write `XXX` or `Customer` in place of a name that they keep to themselves. */
export const namePatterns = {
  application: /^[a-zA-Z][a-zA-Z\d-]*$/,
  unit: /^[a-zA-Z][a-zA-Z\d-]*\/\d+$/,
  machine: /^\d+(?:\/[a-z]+\/\d+)*$/,
  endpoint: /^\w[\w.-]*$/,
  storage: /^[a-zA-Z][\w-]*\/\d+$/,
  kubernetes: /^[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?$/,
  /** For what has no rule to go by, such as a controller's name or a cloud's id: anything that is not an option. */
  word: /^(?!\p{C}*-[\p{C}-]*\w)/u,
};

const jujuName = (pattern: RegExp): z.ZodString => z.string().regex(pattern, 'Juju allows no such name');

export const applicationName = jujuName(namePatterns.application);
export const unitName = jujuName(namePatterns.unit);
export const machineId = jujuName(namePatterns.machine);
export const endpointName = jujuName(namePatterns.endpoint);
export const storageId = jujuName(namePatterns.storage);
export const kubernetesName = z.string().regex(namePatterns.kubernetes, 'Kubernetes allows no such name');
export const word = z.string().regex(namePatterns.word, 'it would be read as an option');

const MAX_REMEMBERED = 1000;
const MAX_REMEMBERED_LENGTH = 1000;
const masked = new Map<string, string>();

/** A large model repeats a few messages thousands of times, and masking is slow. */
function maskOnce(text: string): string {
  if (text.length > MAX_REMEMBERED_LENGTH) return maskMessage(text);
  let result = masked.get(text);
  if (result === undefined) {
    if (masked.size >= MAX_REMEMBERED) masked.clear();
    masked.set(text, (result = maskMessage(text)));
  }
  return result;
}

export const message = z.string().overwrite(maskOnce);
