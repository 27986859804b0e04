import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { InputError } from '../ports/input-error';
import { SECOND } from '../text/time';
import { paths } from './init/layout';
import { exitCodes } from './options';
import { siteFiles, type ConfigFile } from './site/files';
import { stopSignal } from './stopping';
import { print } from './terminal';

const FIRST_PAUSE = SECOND;
const LONGEST_PAUSE = 30 * SECOND;

interface Child {
  readonly child: ChildProcess;
  readonly ended: Promise<number>;
}

function variablesIn(file: ConfigFile): string[] {
  return [...JSON.stringify(file.written(z.unknown())).matchAll(/"env:([^"]+)"/g)].map(([, name = '']) => name);
}

/** The variables that hold only the other's secrets are kept from it. */
function starterOf(command: string, own: ConfigFile, other: ConfigFile): () => Child {
  const needed = variablesIn(own);
  const withheld = variablesIn(other).filter((name) => !needed.includes(name));
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !withheld.includes(name)));
  return () => {
    // Detached, so that Ctrl-C reaches only this process, which stops the two in order.
    const child = fork(process.argv[1] ?? '', [command, '--config', own.path], { env, detached: true });
    return { child, ended: once(child, 'exit').then(() => child.exitCode ?? exitCodes.error) };
  };
}

/** The proxy says when it listens. */
function isListening({ child, ended }: Child, stopped: Promise<unknown>): Promise<boolean> {
  return Promise.race([once(child, 'message').then(() => true), Promise.race([ended, stopped]).then(() => false)]);
}

function stop({ child, ended }: Child): Promise<number> {
  child.kill('SIGTERM');
  return ended;
}

/**
 * Starts the proxy again whenever it ends, until `signal`, and gives the one that is then running. The bot runs on
 * meanwhile, so that its watches say that they are blind.
 */
async function keepRunning(first: Child, again: () => Child, signal: AbortSignal): Promise<Child | undefined> {
  const stopped = once(signal, 'abort').then(() => undefined);
  let [proxy, pause] = [first, FIRST_PAUSE];
  for (;;) {
    const startedAt = Date.now();
    const code = await Promise.race([proxy.ended, stopped]);
    if (code === undefined) return proxy;
    if (Date.now() - startedAt > LONGEST_PAUSE) pause = FIRST_PAUSE;
    const ending = { code: proxy.child.exitCode, signal: proxy.child.signalCode, seconds: pause / SECOND };
    print(
      JSON.stringify({ level: 'error', time: new Date(), ...ending, msg: 'the proxy ended, and will be restarted' }),
    );
    // It rejects only when the signal aborts.
    if (!(await sleep(pause, true, { signal }).catch(() => false))) return undefined;
    [proxy, pause] = [again(), Math.min(2 * pause, LONGEST_PAUSE)];
  }
}

/** Runs the proxy and then the bot, until a signal or until the bot ends. Each says for itself why it failed. */
export async function runStart(folder: string): Promise<number> {
  const missing = [paths.bot, paths.proxy].map((path) => join(folder, path)).find((path) => !existsSync(path));
  if (missing !== undefined) throw new InputError(`There is no ${missing}. Run juju-check init --serve first.`);
  const files = siteFiles(folder);
  const stopped = once(stopSignal(), 'abort');

  const startProxy = starterOf('proxy', files.proxy, files.bot);
  const first = startProxy();
  if (!(await isListening(first, stopped))) return stop(first);

  const bot = starterOf('serve', files.bot, files.proxy)();
  const botEnded = new AbortController();
  const kept = keepRunning(first, startProxy, botEnded.signal);
  await Promise.race([stopped, bot.ended]);
  // The bot stops first, since its last jobs still need the proxy.
  const code = await stop(bot);
  botEnded.abort();
  const proxy = await kept;
  return Math.max(code, proxy ? await stop(proxy) : exitCodes.error);
}
