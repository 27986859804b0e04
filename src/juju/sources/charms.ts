// A deployed charm's endpoints, options and actions.
import { readEach } from '../../ports/each-target';
import { groupBy } from '../../snapshot/collections';
import type { Charm } from '../../snapshot/status';
import { namesIn, type SourceReader } from './reader';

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

  byClient: () => Promise.resolve({ gap: "The juju client does not give a charm's endpoints." }),
};
