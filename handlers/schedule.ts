import type { Context } from 'aws-lambda';
import { createSchedule } from '../src/app/schedule';
import { parts } from './parts';

const tick = createSchedule(parts);

export function handler(_event: unknown, context: Context): Promise<void> {
  return tick(context.awsRequestId);
}
