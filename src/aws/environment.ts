import { InputError } from '../ports/input-error';
import type { Lane } from '../ports/job';

/** What serverless.yml tells a function. None of it is secret. */
export function setting(
  name: 'STAGE' | 'TABLE' | 'INTERACTIVE_QUEUE_URL' | 'BACKGROUND_QUEUE_URL' | 'SIGNING_SECRET_REFERENCE',
): string {
  const value = process.env[name];
  if (!value) throw new InputError(`The environment variable ${name} is not set. Deploy with npm run deploy.`);
  return value;
}

export function queueUrls(): Record<Lane, string> {
  return { interactive: setting('INTERACTIVE_QUEUE_URL'), background: setting('BACKGROUND_QUEUE_URL') };
}
