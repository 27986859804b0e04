// A deployed charm's Python files, from the controller that holds its archive.
import { unzipSync } from 'fflate';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { exchange, TooLargeError } from '../../http/exchange';
import { HopError } from '../../ports/hop-error';
import { networkFault } from '../../ports/network-fault';
import { MINUTE } from '../../text/time';
import { tlsOptions } from '../dial';
import { controllerFailure } from '../failures';
import { basicAuthorization } from '../session';
import type { ControllerConfig } from '../controller-config';

/** By path within the charm. */
export type CharmCode = ReadonlyMap<string, string>;

const MIB = 1024 * 1024;
const MAX_ARCHIVE_BYTES = 128 * MIB;
const MAX_FILE_BYTES = MIB;
const MAX_CODE_BYTES = 8 * MIB;
const MAX_CACHED_BYTES = 32 * MIB;
const TIMEOUT_MS = 2 * MINUTE;

/** So that a charm that cannot be had is not downloaded again for every report. */
const FAILURE_KEPT_MS = 10 * MINUTE;

/** Of a charm's dependencies, only those that are themselves charm code. */
const OWN_CODE = /^(?:src|lib|reactive|hooks)\/|^venv\/(?:lib\/[^/]+\/site-packages\/)?(?:ops_|charm|single_kernel)/;

function codeIn(archive: Uint8Array): CharmCode {
  let size = 0;
  const files = unzipSync(archive, {
    filter: ({ name, originalSize }) =>
      name.endsWith('.py') &&
      OWN_CODE.test(name) &&
      originalSize <= MAX_FILE_BYTES &&
      (size += originalSize) <= MAX_CODE_BYTES,
  });
  const texts = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString()] as const);
  return new Map(texts.filter(([, text]) => /status/i.test(text)));
}

/** One controller's charms. The controller copies out a whole archive for each request, so they go one at a time. */
export class CharmArchives {
  readonly #config: ControllerConfig;
  readonly #oneAtATime = pLimit(1);
  readonly #cache = new LRUCache<string, CharmCode | HopError, () => Promise<string>>({
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: (code) =>
      (code instanceof HopError ? [] : [...code.values()]).reduce((sum, text) => sum + text.length, 1000),
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: pathOf, options }) => {
      const code = await HopError.caught(this.#oneAtATime(async () => this.#download(await pathOf())));
      if (code instanceof HopError) options.ttl = FAILURE_KEPT_MS;
      return code;
    },
  });

  constructor(config: ControllerConfig) {
    this.#config = config;
  }

  /** A store's URL names one revision everywhere. A local charm's does so only within its model. */
  async code(modelUuid: string, url: string, pathOf: () => Promise<string>): Promise<CharmCode> {
    const code = await this.#cache.forceFetch(url.startsWith('local:') ? `${modelUuid} ${url}` : url, {
      context: pathOf,
    });
    if (code instanceof HopError) throw code;
    return code;
  }

  async #download(path: string, [address, ...others] = this.#config.addresses): Promise<CharmCode> {
    const config = this.#config;
    const failure = (what: string): HopError =>
      controllerFailure(config, 'refused', `gave no charm archive: ${what}`, 'Read the source with juju download.');
    const reply = await exchange(`https://${address ?? ''}${path}`, {
      ...tlsOptions(config),
      headers: { authorization: basicAuthorization(config) },
      agent: false,
      signal: AbortSignal.timeout(TIMEOUT_MS),
      maxBytes: MAX_ARCHIVE_BYTES,
    }).catch((error: unknown) => (error instanceof Error ? error : new Error(String(error))));
    if (reply instanceof Error) {
      if (others.length > 0 && !(reply instanceof TooLargeError)) return this.#download(path, others);
      throw failure(networkFault(reply).detail);
    }
    if (reply.status !== 200) throw failure(`HTTP ${reply.status}`);
    try {
      return codeIn(reply.body);
    } catch {
      throw failure('it is not a zip file');
    }
  }
}
