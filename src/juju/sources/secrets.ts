// Which secrets a model has, and who may read them. Their content is never asked for.
import * as z from 'zod';
import { readEach } from '../../ports/each-target';
import { message, word } from '../../snapshot/fields';
import { fullName } from '../../snapshot/model';
import type { Secret } from '../../snapshot/secrets';
import { unitOfTag } from '../../snapshot/units';
import { isAtLeast } from '../../snapshot/version';
import { timeOf } from '../replies';
import { json, type SourceReader } from './reader';

/** The client lists secrets without their grants, which then take a command for each. */
const MOST_SHOWN = 8;

/** A secret that a person added is owned by the model. */
function nameInTag(tag: string): string | undefined {
  return tag.startsWith('application-') ? tag.slice('application-'.length) : unitOfTag(tag);
}

const listedSchema = z
  .object({
    uri: z.string().transform((uri) => uri.slice(Math.max(uri.lastIndexOf(':'), uri.lastIndexOf('/')) + 1)),
    'owner-tag': z.string(),
    label: message.optional(),
    'latest-expire-time': z.string().nullish(),
    access: z.array(z.object({ 'target-tag': z.string() })).nullish(),
  })
  .transform((secret): Secret => ({
    id: secret.uri,
    label: secret.label,
    owner: nameInTag(secret['owner-tag']),
    readers: (secret.access ?? []).flatMap((grant) => nameInTag(grant['target-tag']) ?? []),
    expiresAt: timeOf(secret['latest-expire-time']),
  }));

const replySchema = z.object({ results: z.array(listedSchema).nullish() });

const printedSchema = z.object({
  owner: z.string().optional(),
  name: message.optional(),
  label: message.optional(),
  expires: z.string().optional(),
  access: z.array(z.object({ target: z.string() })).default([]),
});

const outputSchema = z.record(word, printedSchema);

export const secrets: SourceReader = {
  byApi: ({ model, run }) =>
    run(async (controller) => {
      const version = await controller.version(model);
      if (!isAtLeast(version, '3.0')) return { secrets: [] };
      const params = { 'show-secrets': false, filter: {} };
      const call = { facade: 'Secrets', request: 'ListSecrets', params, reply: replySchema } as const;
      const listed = (await controller.ask(model, call)).results ?? [];
      // An earlier controller leaves grants out, which would read as none.
      return {
        secrets: isAtLeast(version, '3.3.1') ? listed : listed.map((each) => ({ ...each, readers: undefined })),
      };
    }),

  async byClient({ model, ask, version = '0' }) {
    if (!isAtLeast(version, '3.0')) return { secrets: [] };
    const options = ['-m', fullName(model), '--format=json'];
    const listed = Object.entries(await ask(['secrets', ...options], json(outputSchema))).map(
      ([id, { owner, name, label, expires }]): Secret => ({
        id,
        label: name ?? label,
        owner: owner === '<model>' ? undefined : owner,
        expiresAt: timeOf(expires),
      }),
    );
    const added = isAtLeast(version, '3.3.1') ? listed.filter(({ owner }) => owner === undefined) : [];
    const { values, gap } = await readEach(added.slice(0, MOST_SHOWN), ({ id }) =>
      ask(['show-secret', ...options, id], json(outputSchema)),
    );
    const shown = new Map(values.flatMap((each) => Object.entries(each)));
    const readersOf = (id: string): string[] | undefined =>
      shown.get(id)?.access.flatMap(({ target }) => nameInTag(target) ?? []);
    return { secrets: listed.map((secret) => ({ ...secret, readers: readersOf(secret.id) })), gap };
  },
};
