// The names that a write may hold: those that a snapshot may, with a bound on their length.
import * as z from 'zod';
import { namePatterns } from '../snapshot/fields';

const name = (pattern: RegExp): z.ZodString => z.string().max(200).regex(pattern);

export const applicationName = name(namePatterns.application);
export const unitName = name(namePatterns.unit);

/** An endpoint, a hook, an action or a UID. */
export const word = name(namePatterns.endpoint);

export const endpointSchema = z.strictObject({ application: applicationName, endpoint: word });
