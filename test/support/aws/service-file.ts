import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';

const text = readFileSync(join(import.meta.dirname, '../../../serverless.yml'), 'utf8');

/** serverless.yml as it is written: variables are unresolved, and `!Ref X` is just `X`. */
export const service = parse(text, { merge: true, logLevel: 'error' });

export const propertiesOf = (resource) => service.resources.Resources[resource].Properties;
