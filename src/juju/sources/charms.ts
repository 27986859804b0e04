// A deployed charm's endpoints, options and actions.
import * as z from 'zod';
import { readEach } from '../../ports/each-target';
import { groupBy } from '../../snapshot/collections';
import { word } from '../../snapshot/fields';
import { fullName } from '../../snapshot/model';
import type { Actions, Charm } from '../../snapshot/status';
import { parametersSchema } from '../replies';
import { options } from './options';
import { json, namesIn, type SourceReader } from './reader';

const MOST_BY_CLIENT = 4;

const actionsSchema = z.record(word, parametersSchema);

export const charms: SourceReader = {
  async byApi({ model, run }, targets) {
    const byUrl = groupBy(targets, ({ charmUrl }) => charmUrl ?? '');
    byUrl.delete('');
    const { values, gap } = await readEach([...byUrl], async ([url, users]) => {
      const charm = await run((controller) => controller.charm(model, url));
      return namesIn(users, 'application').map((application): [string, Charm] => [application, charm]);
    });
    return { charms: values.flat(), gap };
  },

  // The client has no command for a charm's endpoints, and takes two for each application's options and actions.
  async byClient(client, targets) {
    const first = targets.slice(0, MOST_BY_CLIENT);
    const [configured, { values }] = await Promise.all([
      options.byClient(client, first),
      readEach(namesIn(first, 'application'), async (application): Promise<[string, Actions]> => {
        const words = ['actions', '-m', fullName(client.model), '--schema', '--format=json', application];
        return [application, await client.ask(words, json(actionsSchema))];
      }),
    ]);
    return { options: configured.options, actions: values, gap: "The juju client does not give a charm's endpoints." };
  },
};
