import { describe, expect, it } from 'vitest';
import { HopError } from '../../src/ports/hop-error';
import { FORM, signRequest } from '../../src/sandbox/slack/delivery';
import { HOUR, MINUTE, startBot } from '../support/bot';
import { OPERATOR } from '../support/slack';

const reports = (someone) => someone.texts().filter((text) => text.includes('stuck in init'));

describe('when a far end fails', () => {
  it('names a dead controller to the asker alone, still checks the others, and recovers', async () => {
    const { operator, simulation } = await startBot();
    await operator.type('models');
    await simulation.controller('microk8s').stop();
    await operator.type('lma');
    expect(operator.last()).toMatch(/^⚠️.*[Cc]ontroller.*microk8s/);
    expect(operator.messages().at(-1).onlyFor).toBe(OPERATOR);
    await operator.type('cos');
    expect(operator.last()).toContain('healthy');
    await simulation.controller('microk8s').start();
    await expect
      .poll(async () => (await operator.type('lma'), operator.last()), { timeout: 60_000, interval: 1000 })
      .toContain('stuck in init');
  });

  it('names a dead proxy, and does not say that the model is unknown', async () => {
    const { operator, proxy } = await startBot();
    await proxy.close();
    await operator.type('lma');
    expect(operator.last()).toMatch(/could not look everywhere[^]*[Pp]roxy.*sandbox/);
  });

  it("gives Juju's findings, marked as partial, when only the cluster fails", async () => {
    const { operator, simulation } = await startBot();
    await simulation.cluster.stop();
    await operator.type('stg-wordpress-k8s');
    expect(operator.last()).toMatch(/partial check[^]*62 dead units[^]*Not fully checked:.*[Cc]luster/);
    await operator.type('cos');
    expect(operator.last()).toContain('⚪');
    expect(operator.last()).not.toContain('healthy');
  });

  it('still answers when the store is down, and says why it cannot plan', async () => {
    const { operator, store, pass, queue } = await startBot();
    const failure = { hop: 'store', fault: 'busy', problem: 'The table is throttling.', next: 'Try again.' } as const;
    for (const method of ['get', 'put', 'list']) store[method] = () => Promise.reject(new HopError(failure));
    await operator.type('lma');
    expect(reports(operator)).toHaveLength(1);
    await operator.click('Restart operator');
    await pass(HOUR);
    expect(operator.last()).toContain('The table is throttling.');
    expect(queue.deadLetters()).toMatchObject([{ type: 'click' }]);
  });
});

describe('when Slack fails', () => {
  it.each([{ status: 429, retryAfterSeconds: 30 }, { status: 503 }])(
    'delivers the report once after %j',
    async (failure) => {
      const { operator, slack, pass, logs } = await startBot();
      slack.failNext('response_url', failure, 2);
      slack.failNext('chat.postMessage', failure, 2);
      await operator.type('lma');
      expect(reports(operator)).toEqual([]);
      await pass(5 * MINUTE);
      expect(reports(operator)).toHaveLength(1);
      expect(JSON.stringify(logs)).not.toMatch(new RegExp(`${slack.botToken}|/response/`));
    },
  );

  it('sends a shorter report when Slack finds it too long', async () => {
    const { operator, slack } = await startBot();
    slack.failNext('response_url', { error: 'msg_blocks_too_long' });
    await operator.type('stg-wordpress-k8s');
    expect(operator.last()).toContain('62 dead units');
    expect(slack.calls.filter(({ method }) => method === 'chat.postMessage')).toEqual([]);
  });

  it('answers the asker alone when it cannot learn whether the channel is shared', async () => {
    const { operator, slack } = await startBot();
    slack.failNext('conversations.info', { status: 503 });
    await operator.type('lma');
    expect((await operator.sees('stuck in init')).onlyFor).toBe(OPERATOR);
  });
});

describe('a request', () => {
  it('is answered once however often it is replayed', async () => {
    const { operator, slack, drain } = await startBot();
    await operator.raw.type('lma');
    await slack.sender.deliver(slack.sender.requests[0]);
    await drain();
    await slack.sender.deliver(slack.sender.requests[0]);
    await drain();
    expect(reports(operator)).toHaveLength(1);
  });

  it('reads no controller for a replay', async () => {
    const { operator, slack, drain, simulation } = await startBot();
    const reads = () => simulation.controller('microk8s').calls['Client.FullStatus'];
    await operator.raw.type('lma');
    await drain();
    const before = reads();
    for (let replay = 0; replay < 5; replay++) {
      await slack.sender.deliver(slack.sender.requests[0]);
      await drain();
    }
    expect(reads() - before).toBe(0);
    expect(reports(operator)).toHaveLength(1);
  });

  it('reads no controller once it is past the limit', async () => {
    const { operator, simulation } = await startBot({ config: { requestsPerMinute: 4 } });
    for (let sent = 0; sent < 8; sent++) await operator.type('lma');
    expect(reports(operator)).toHaveLength(4);
    expect(operator.last()).toContain('which is the limit');
    expect(simulation.controller('microk8s').calls['Client.FullStatus']).toBe(4);
  });

  it('is refused where other instances have used up the limit', async () => {
    const { operator, store, clock } = await startBot({ config: { requestsPerMinute: 2 } });
    const partition = `rate#${OPERATOR}#${Math.floor(clock.now() / MINUTE)}`;
    for (const sort of ['one', 'two']) await store.put({ partition, sort }, null);
    await operator.type('lma');
    expect(operator.last()).toContain('which is the limit');
    expect(reports(operator)).toEqual([]);
  });

  it("is not answered at a response_url that is not Slack's", async () => {
    const { operator, slack, drain } = await startBot();
    await operator.type('help');
    const fields = new URLSearchParams(slack.sender.requests[0].body);
    // The same server under another origin, so that a wrong post would be seen.
    fields.set('response_url', fields.get('response_url').replace('127.0.0.1', 'localhost'));
    fields.set('text', 'lma');
    slack.calls.length = 0;
    await slack.sender.deliver(signRequest(slack.signingSecret, FORM, fields.toString()));
    await drain();
    expect(reports(operator)).toHaveLength(1);
    expect(slack.calls.map(({ method }) => method)).not.toContain('response_url');
  });

  it('has one id in the logs of the receiver, the worker and the proxy', async () => {
    const proxyLog = [];
    const { operator, logs } = await startBot({ proxy: { log: { write: (line) => proxyLog.push(line) } } });
    await operator.type('lma');
    const { requestId } = logs.find(({ message }) => message === 'request enqueued');
    expect(logs).toContainEqual(expect.objectContaining({ requestId, message: 'job started' }));
    expect(proxyLog.join()).toContain(requestId);
  });
});
