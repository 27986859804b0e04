import { describe, expect, it } from 'vitest';
import { issueCertificate } from '../../../src/local/certificate';
import { MAX_BODY_BYTES, routes } from '../../../src/proxy/contract';
import { call, connect, failureOf, newToken, startRig } from '../../support/proxy';
import { scriptedModel } from '../../support/scripted-juju';

const bare = (options = {}) => startRig({ controllers: [], ...options });

describe("the proxy's door", () => {
  it('tells anyone that it is up, and nothing else', async () => {
    const { send } = await bare();
    expect(await send('GET', '/v1/health')).toEqual({ status: 200, body: { ok: true } });
  });

  it('opens no other route without a known token', async () => {
    const { send, tokens, log } = await bare();
    const nearMiss = `${tokens.read.slice(0, -1)}x`;
    for (const path of [...Object.values(routes).map((route) => route.path), '/v1/absent']) {
      for (const token of [undefined, nearMiss]) expect((await send('POST', path, token, '{}')).status).toBe(401);
    }
    expect(JSON.stringify(log())).not.toContain(nearMiss);
  });

  it('keeps tokens for reading apart from tokens for writing', async () => {
    const { send, tokens } = await bare();
    expect((await send('POST', '/v1/write', tokens.read, '{}')).status).toBe(403);
    expect((await send('POST', '/v1/models', tokens.write, '{}')).status).toBe(403);
  });

  it('takes several tokens at once, and rotates them and its certificate while it runs', async () => {
    const [old, next] = [newToken(), newToken()];
    const { proxy, address } = await bare({ tokens: { read: [old, next] } });
    const failuresWith = async (token, ca = address.ca) =>
      (await connect([{ ...address, ca, readToken: async () => token }]).models.list(call)).failures;
    expect([await failuresWith(old), await failuresWith(next)]).toEqual([[], []]);

    const tls = await issueCertificate(['127.0.0.1']);
    proxy.rotate({ tls, tokens: { read: [next] } });
    expect(await failuresWith(next, tls.ca)).toEqual([]);
    expect(await failuresWith(old, tls.ca)).toMatchObject([
      { failure: { hop: 'proxy', fault: 'unauthorized', problem: 'Proxy bastion does not know this token.' } },
    ]);
  });

  it.each([
    ['a body that is not JSON', '/v1/status', '{"model":', 400, /only JSON/],
    ['a missing key', '/v1/status', '{}', 400, /model is not valid/],
    ['a pattern for a unit', '/v1/unit-log', JSON.stringify({ model: scriptedModel(), unit: '*' }), 400, /unit is/],
    ['a body over the limit', '/v1/status', `"${'x'.repeat(MAX_BODY_BYTES)}"`, 413, /more than 262144 bytes/],
    ['a route of another version', '/v2/status', '{}', 400, /no such route/],
  ])('refuses %s', async (_, path, body, status, problem) => {
    const { send, tokens } = await bare();
    expect(await send('POST', path, tokens.read, body)).toMatchObject({
      status,
      body: { failure: { problem: expect.stringMatching(problem) } },
    });
  });

  it('limits the requests of each token by itself', async () => {
    const { models, send, tokens } = await bare({ limits: { requestsPerMinute: 3 } });
    for (let sent = 0; sent < 3; sent++) await models.list({ ...call, fresh: true });
    const failure = await failureOf(models.status(scriptedModel(), call));
    expect(failure).toMatchObject({ hop: 'proxy', fault: 'busy', retryAfterSeconds: expect.any(Number) });
    expect((await send('POST', '/v1/diagnostics', tokens.write)).status).toBe(200);
  });

  it("logs each request under the caller's id", async () => {
    const { models, log } = await bare();
    await models.list({ ...call, requestId: 'Ev12/3=\n4' });
    expect(log()).toMatchObject([{ requestId: 'Ev12/3=_4', route: '/v1/models', status: 200 }]);
  });
});
