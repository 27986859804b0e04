import * as z from 'zod';
import { exchange, TooLargeError, type Reply } from '../http/exchange';
import type { Posted } from '../ports/chat';
import { HopError, type HopFailure } from '../ports/hop-error';
import type { Call } from '../ports/models';
import { networkFault } from '../ports/network-fault';
import type { Page, Pager } from '../ports/pager';
import { eitherSignal, type Log } from '../ports/runtime';

const TIMEOUT_MS = 10_000;
const MAX_REPLY_BYTES = 1024 * 1024;

const statusSchema = z.object({ versionInfo: z.object({ version: z.string().max(50) }) });

export interface AlertmanagerOptions {
  /** Every instance of a cluster, since they do not pass alerts on to each other. */
  readonly urls: readonly string[];
  /** In PEM. */
  readonly ca?: string;
  /** A bearer token or, with `user`, the password of basic authentication. */
  readonly token?: () => Promise<string>;
  readonly user?: string;
  /** Added to every alert. An alert's own label wins. */
  readonly labels: Readonly<Record<string, string>>;
  readonly linkTo: (message: Posted) => string | undefined;
  readonly log: Log;
}

const advice = {
  unreachable: "Check that it runs, and `alertmanager.urls` in the bot's configuration.",
  timeout: 'Check the network to it.',
  tls: "Check its certificate, and `alertmanager.ca` in the bot's configuration.",
  unauthorized: "Check `alertmanager.token` and `user` in the bot's configuration.",
  'bad-reply': 'Check that `alertmanager.urls` has its address, without /api/v2.',
  refused: 'Read its log.',
} satisfies Partial<Record<HopFailure['fault'], string>>;

function failure(url: string, fault: keyof typeof advice, what: string): HopError {
  const problem = `Alertmanager at ${new URL(url).host} ${what}.`;
  return new HopError({ hop: 'alertmanager', fault, problem, next: advice[fault] });
}

function faultOf(status: number): keyof typeof advice {
  if (status === 401 || status === 403) return 'unauthorized';
  return status === 400 || status >= 500 ? 'refused' : 'bad-reply';
}

/** Alertmanager's v2 API. */
export class Alertmanager implements Pager {
  constructor(private readonly options: AlertmanagerOptions) {}

  async send(pages: readonly Page[], call: Call): Promise<void> {
    const { urls, labels, linkTo, log } = this.options;
    const alerts = pages.map(({ summary, cause, message, since, until, ...page }) => {
      const link = message && linkTo(message);
      return {
        labels: { ...labels, ...page.labels },
        annotations: { summary, description: cause, slack_url: link },
        generatorURL: link,
        startsAt: new Date(Math.min(since, until)).toISOString(),
        endsAt: new Date(until).toISOString(),
      };
    });
    const body = JSON.stringify(alerts);
    const results = await Promise.all(urls.map((url) => HopError.caught(this.ask(url, 'alerts', call, body))));
    const failures = results.filter((result) => result instanceof HopError);
    if (failures[0] && failures.length === urls.length) throw failures[0];
    for (const each of failures) log.warn({ requestId: call.requestId, ...each.failure }, 'an Alertmanager failed');
  }

  /** Gives an instance's version, once it has taken an empty list of alerts, which pages nobody. */
  async probe(url: string, call: Call): Promise<string> {
    await this.ask(url, 'alerts', call, '[]');
    const reply = await this.ask(url, 'status', call);
    try {
      return statusSchema.parse(JSON.parse(reply)).versionInfo.version;
    } catch {
      throw failure(url, 'bad-reply', 'did not answer as an Alertmanager does');
    }
  }

  private async authorization(): Promise<{ authorization?: string }> {
    const { token, user } = this.options;
    const secret = (await token?.())?.trim();
    if (secret === undefined) return {};
    const basic = user !== undefined && Buffer.from(`${user}:${secret}`).toString('base64');
    return { authorization: basic ? `Basic ${basic}` : `Bearer ${secret}` };
  }

  private async ask(url: string, route: string, call: Call, body?: string): Promise<string> {
    const headers = { ...(await this.authorization()), 'content-type': 'application/json' };
    const signal = eitherSignal(call.signal, AbortSignal.timeout(TIMEOUT_MS));
    const method = body === undefined ? 'GET' : 'POST';
    const request = { method, headers, body, signal, ca: this.options.ca, agent: false, maxBytes: MAX_REPLY_BYTES };
    let reply: Reply;
    try {
      reply = await exchange(`${url.replace(/\/$/, '')}/api/v2/${route}`, request);
    } catch (error) {
      if (error instanceof TooLargeError) throw failure(url, 'bad-reply', `sent ${error.message}`);
      if (signal.aborted || !(error instanceof Error)) throw failure(url, 'timeout', 'did not answer in time');
      const { fault, detail } = networkFault(error);
      throw failure(url, fault, `could not be reached: ${detail}`);
    }
    if (reply.status !== 200) throw failure(url, faultOf(reply.status), `answered with HTTP ${reply.status}`);
    return reply.body.toString();
  }
}
