// An application's configuration. Values are read only to see whether they name a secret.
import * as z from 'zod';
import { parseShape } from '../../input/shape';
import { readEach } from '../../ports/each-target';
import { applicationName, word } from '../../snapshot/fields';
import { fullName } from '../../snapshot/model';
import type { Option } from '../../snapshot/options';
import { errorSchema } from '../replies';
import { firstRefusal, json, namesIn, type SourceReader } from './reader';
import { documentIn, openingOf } from './saved-output';

/** A secret of another model has that model's UUID in its address, and is none of this model's. */
function secretNamedBy(value: unknown): string | undefined {
  return typeof value === 'string' ? /^secret:([\da-v]{20})$/.exec(value.trim())?.[1] : undefined;
}

const settingSchema = z.object({
  type: z.string().regex(/^[a-z]{1,20}$/),
  source: z.enum(['user', 'default', 'unset']),
  value: z.unknown().optional(),
});

const settingsSchema = z
  .record(word, settingSchema)
  .nullish()
  .transform((settings) =>
    Object.entries(settings ?? {}).map(([name, { type, source, value }]): Option => ({
      name,
      type,
      source,
      secret: secretNamedBy(value),
    })),
  );

/** Unlike Juju's other replies, this one has a capital letter. */
const replySchema = z.object({ Results: z.array(z.object({ config: settingsSchema, error: errorSchema.nullish() })) });

const outputSchema = z
  .object({ application: applicationName, settings: settingsSchema })
  .transform(({ application, settings }): [string, Option[]] => [application, settings]);

export const options: SourceReader = {
  async byApi({ model, run }, targets) {
    const applications = namesIn(targets, 'application');
    const params = { args: applications.map((application) => ({ application, branch: 'master' })) };
    const call = { facade: 'Application', request: 'CharmConfig', params, reply: replySchema } as const;
    const { Results: results } = await run((controller) => controller.ask(model, call));
    return {
      options: applications.flatMap((application, index): [string, Option[]][] => {
        const result = results[index];
        return result && !result.error ? [[application, result.config]] : [];
      }),
      gap: firstRefusal('configuration', applications, results),
    };
  },

  async byClient({ model, ask }, targets) {
    const { values, gap } = await readEach(namesIn(targets, 'application'), (application) =>
      ask(['config', '-m', fullName(model), '--format=json', application], json(outputSchema)),
    );
    return { options: values, gap };
  },

  saved: {
    name: 'juju config',
    sign: /\bapplication["”]?:/,
    recognises: (text) => /^application:[\w-]+ (?:application-config|charm):/.test(openingOf(text)),
    read(text) {
      const entry = parseShape(outputSchema, documentIn(text), 'the output of juju config');
      return { applications: [entry[0]], evidenceFor: () => ({ options: [entry] }) };
    },
  },
};
