import * as z from 'zod';
import type { Scene } from '../world';
import { listOperations, readActions } from './actions';
import { charmConfig, charmOrigin, listSecrets, unitsInfo } from './evidence';
import { facadeVersions, servesOn, suitsClient, type SocketKind } from './facades';
import { fullStatus } from './full-status';
import { JujuError, permissionDenied, toWire } from './juju-error';
import { authenticate, modelBehind, type Account, type SocketTarget } from './login';
import { charmInfo, listBlocks, listModels, listModelSummaries, modelGet, statusHistory } from './reads';
import { modelWrites } from './writes';

export const requestSchema = z.object({
  'request-id': z.number(),
  type: z.string(),
  version: z.number().default(0),
  request: z.string(),
  params: z.unknown().optional(),
});

type Request = z.infer<typeof requestSchema>;

const loginParams = z.object({
  'auth-tag': z.string().default(''),
  credentials: z.string().default(''),
  'client-version': z.string().default('2.0.0'),
});

const userParams = z.object({ tag: z.string().default(''), 'user-tag': z.string().default('') });

const modelReads = new Map<string, (scene: Scene, params: unknown) => object>([
  ['Client.FullStatus', fullStatus],
  ['Client.StatusHistory', statusHistory],
  ['Charms.CharmInfo', charmInfo],
  ['Action.Actions', readActions],
  ['Action.ListOperations', listOperations],
  ['Block.List', listBlocks],
  ['ModelConfig.ModelGet', modelGet],
  ['Application.CharmConfig', charmConfig],
  ['Application.UnitsInfo', unitsInfo],
  ['Application.GetCharmURLOrigin', charmOrigin],
  ['Secrets.ListSecrets', listSecrets],
]);

const DURING_UPGRADE = ['Client.FullStatus', 'Pinger.Ping'];

const notImplemented = (message: string): JujuError => new JujuError(message, 'not implemented');

/** One API socket: who has logged in on it, and the answer to each of its requests. */
export class Session {
  private login?: { account: Account; clientVersion: string };
  private readonly kind: SocketKind;

  constructor(private readonly socketTarget: SocketTarget) {
    this.kind = socketTarget.modelUuid === undefined ? 'controller' : 'model';
  }

  answer(request: Request): object {
    const id = { 'request-id': request['request-id'] };
    const call = `${request.type}.${request.request}`;
    this.socketTarget.world.settle();
    if ((request.type === 'Application' && !modelReads.has(call)) || modelWrites.has(call)) {
      const model = modelBehind(this.socketTarget)?.name ?? this.socketTarget.modelUuid ?? '';
      this.socketTarget.world.writes.push({ model, call, params: request.params });
    }
    try {
      return { ...id, response: this.dispatch(call, { ...request, params: request.params ?? {} }) };
    } catch (error) {
      const { message, code } = toWire(error);
      return { ...id, error: message, 'error-code': code || undefined, response: {} };
    }
  }

  private dispatch(call: string, request: Request): object {
    const { world, controller } = this.socketTarget;
    if (request.type === 'Admin') return this.admin(request);
    if (!this.login) throw notImplemented(`unknown object type "${request.type}"`);
    const { account, clientVersion } = this.login;
    this.admit(call, request, clientVersion);
    if (call === 'Pinger.Ping') return {};
    if (request.type === 'ModelManager') return this.modelManager(request, account);
    const write = modelWrites.get(call);
    const method = write ?? modelReads.get(call);
    if (!method) throw notImplemented(`no such request - method ${call} is not implemented`);
    const model = modelBehind(this.socketTarget);
    if (!model) throw new JujuError(`model "${this.socketTarget.modelUuid ?? ''}" not found`, 'not found');
    if (write && account.access !== 'write') throw permissionDenied();
    // `juju disable-command` does not stop actions.
    const isBlockable = write !== undefined && request.type !== 'Action';
    if (isBlockable && model.blocked !== undefined) throw new JujuError(model.blocked, 'operation is blocked');
    return method({ world, controller, model }, request.params);
  }

  private admit(call: string, { type, version }: Request, clientVersion: string): void {
    const { controller } = this.socketTarget;
    const versions = facadeVersions(controller.version).get(type);
    if (!versions) throw notImplemented(`unknown object type "${type}"`);
    if (!servesOn(type, this.kind)) {
      throw new JujuError(`facade "${type}" not supported for ${this.kind} API connection`, 'not supported');
    }
    if (!versions.includes(version)) throw notImplemented(`unknown version (${version}) of interface "${type}"`);
    if (controller.upgrading && !DURING_UPGRADE.includes(call)) {
      throw new JujuError('upgrade in progress', 'upgrade in progress');
    }
    if (!suitsClient(controller.version, clientVersion, call)) {
      throw new JujuError(`client incompatible with server ${controller.version}`, 'incompatible client');
    }
  }

  private admin({ version, request, params }: Request): object {
    if (version !== 3)
      throw new JujuError('this version of Juju does not support login from old clients', 'not supported');
    if (request === 'RedirectInfo') throw new JujuError('not redirected');
    if (request !== 'Login') throw notImplemented(`no such request - method Admin.${request} is not implemented`);
    if (this.login) throw new JujuError('already logged in');
    const { controller, modelUuid, port } = this.socketTarget;
    const given = loginParams.parse(params);
    const account = authenticate(this.socketTarget, given['auth-tag'], given.credentials);
    this.login = { account, clientVersion: given['client-version'] };
    const facades = [...facadeVersions(controller.version)].filter(([name]) => servesOn(name, this.kind));
    return {
      servers: [[{ value: '127.0.0.1', type: 'ipv4', scope: 'local-machine', port }]],
      'model-tag': modelUuid && `model-${modelUuid}`,
      'controller-tag': `controller-${controller.uuid}`,
      'user-info': {
        'display-name': '',
        identity: `user-${account.user}`,
        'controller-access': 'login',
        'model-access': this.kind === 'model' ? account.access : '',
      },
      facades: facades.map(([name, versions]) => ({ name, versions })),
      'server-version': controller.version,
    };
  }

  private modelManager({ request, version, params }: Request, { user, access }: Account): object {
    const { world, controller } = this.socketTarget;
    const scenes = controller.models.map((model) => ({ world, controller, model }));
    const tags = userParams.parse(params);
    if (request !== 'ListModels' && request !== 'ListModelSummaries') {
      throw notImplemented(`no such request - method ModelManager.${request} is not implemented`);
    }
    if ((request === 'ListModels' ? tags.tag : tags['user-tag']) !== `user-${user}`) throw permissionDenied();
    return request === 'ListModels' ? listModels(scenes, version) : listModelSummaries(scenes, version, access);
  }
}
