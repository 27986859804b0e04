import type { Context, SQSBatchResponse, SQSEvent } from 'aws-lambda';
import { createWorker } from '../src/app/worker';
import { runBatch } from '../src/aws/batch';
import { SsmSecrets } from '../src/aws/secrets';
import { parts } from './parts';

const worker = createWorker({ ...parts, secrets: new SsmSecrets({ clock: parts.clock }) });

export function handler(event: SQSEvent, context: Context): Promise<SQSBatchResponse> {
  return runBatch(event, context, { ...parts, handle: worker.handle });
}
