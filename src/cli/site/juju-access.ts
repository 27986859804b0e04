// What the proxy's Juju account may do, as the person's own client sees and changes it.
import * as z from 'zod';
import { proxyConfigSchema, type ProxyConfig } from '../../config/proxy';
import { jujuCommand, type JujuCommand } from '../../juju/cli-command';
import { CliModels } from '../../juju/cli-models';
import { HopError } from '../../ports/hop-error';
import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { shellLine } from '../../text/shell';
import type { SetupChange } from './setup-change';
import type { ConfigFile } from './files';

export type ProxyController = ProxyConfig['controllers'][number];

const SERVICE_ACCOUNT = '@serviceaccount';

/** The proxy's controllers, and the patterns of the models that it serves. */
export function servedBy(proxy: ConfigFile): Pick<ProxyConfig, 'controllers' | 'models'> {
  const { controllers, models } = proxyConfigSchema.shape;
  const written = proxy.written(z.object({ controllers: z.unknown(), models: z.unknown().optional() }));
  return proxy.loaded(written, z.object({ controllers, models }));
}

/** The account's name in a `juju` command. */
export function accountName(controller: ProxyController): string {
  if ('user' in controller) return controller.user;
  return controller.clientId.replace(SERVICE_ACCOUNT, '') + SERVICE_ACCOUNT;
}

/** As the person's own client lists them now. Rejects with a `HopError`. */
async function listedModels(controller: string): Promise<Model[]> {
  const juju = jujuCommand();
  // A superuser is shown other people's models only with --all, which anyone else may be refused.
  const listing: JujuCommand = (words, signal) =>
    juju([...words, '--all'], signal).catch((error: unknown) => {
      if (error instanceof HopError && error.failure.fault === 'forbidden') return juju(words, signal);
      throw error;
    });
  const { models, failures } = await new CliModels(listing).listOn([controller]);
  if (failures[0]) throw new HopError(failures[0].failure);
  return [...models];
}

/** The models that fit the patterns, but for the controller's own, which has the logs of every other. */
export async function clientModels(controller: string, patterns: readonly string[]): Promise<Model[]> {
  return (await listedModels(controller)).filter(
    (model) => model.name !== 'controller' && matchesModel(patterns, model),
  );
}

/** None on JAAS, which does not show it. */
export async function ownModelOf(controller: string): Promise<Model[]> {
  return (await listedModels(controller)).filter(({ name }) => name === 'controller');
}

export function grantWords(controller: string, account: string, access: string, models: readonly Model[]): string[] {
  return ['grant', '-c', controller, account, access, ...models.map(({ owner, name }) => `${owner}/${name}`)];
}

/** One command for each model, so that a model which refuses does not cost the others. */
export function grantAccess(
  controller: ProxyController,
  access: 'read' | 'write',
  models: readonly Model[],
): SetupChange[] {
  const account = accountName(controller);
  const commands = models.map((model) => grantWords(controller.name, account, access, [model]));
  const apply = async (): Promise<void> => {
    const errors: HopError[] = [];
    for (const words of commands) {
      const result = await HopError.caught(jujuCommand()(words));
      if (result instanceof HopError && !result.message.includes('already has')) errors.push(result);
    }
    const problem = errors.map(({ failure }) => failure.problem).join(' ');
    if (errors[0]) throw new HopError({ ...errors[0].failure, problem });
  };
  const title = `Give ${account} ${access} access on controller ${controller.name}`;
  return models.length > 0 ? [{ title, lines: commands.map((words) => shellLine('juju', ...words)), apply }] : [];
}
