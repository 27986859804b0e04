import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { maskLines, maskMessage, maskSecrets, MAX_LINE_LENGTH } from '../../src/text/mask';
import { describeShared, sharedPath } from '../support/shared';

const keyLine = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj';

describe('maskSecrets', () => {
  it.each([
    ['password=hunter2 user=blog', 'password=[masked] user=blog'],
    ['DB_PASSWORD: hunter2', 'DB_PASSWORD: [masked]'],
    ['MYSQL_PWD=hunter2', 'MYSQL_PWD=[masked]'],
    ['{"user":"blog","password":"two \\" words"}', '{"user":"blog","password":[masked]}'],
    ["{'clientSecret': b'two words', 'port': 1}", "{'clientSecret': [masked], 'port': 1}"],
    ['"{\\"token\\":\\"a b\\",\\"n\\":1}"', '"{\\"token\\":[masked],\\"n\\":1}"'],
    ['"unseal_keys_b64": ["one", "two"], "n": 2', '"unseal_keys_b64": [masked], "n": 2'],
    ['Unseal Key 2: 4jYbl2CBIv6SpkKj6Hos9iD32k5RfGkLzlosrrq/JgOm', 'Unseal Key 2: [masked]'],
    ['secret_id=0a1b aws_secret_access_key = abc/def', 'secret_id=[masked] aws_secret_access_key = [masked]'],
    ['password: "never closed', 'password: [masked]'],
    ['mysql --password hunter2 --host db', 'mysql --password [masked] --host db'],
    ["['login', '--token', 'abc', '-v']", "['login', '--token', [masked], '-v']"],
    ["CREATE USER blog IDENTIFIED BY 'a b';", 'CREATE USER blog IDENTIFIED BY [masked];'],
    ['postgres://blog:p@ss@db:5432/blog', 'postgres://blog:[masked]@db:5432/blog'],
    ['redis://:a/b@db', 'redis://:[masked]@db'],
    ['Authorization: Basic dXNlcjpwYXNz', 'Authorization: [masked]'],
    ['sent Bearer abc123def456 to it', 'sent Bearer [masked] to it'],
    ['got eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl back', 'got [masked] back'],
    [`login hvs.${'Ab1'.repeat(8)} or s.${'Ab1'.repeat(8)}`, 'login [masked] or [masked]'],
    [`xoxb-${'1'.repeat(12)} ghp_${'a'.repeat(36)} AKIA${'A'.repeat(16)}`, '[masked] [masked] [masked]'],
    [`key is "-----BEGIN PRIVATE KEY-----\\nabc\\n-----END PRIVATE KEY-----" here`, 'key is "[masked]" here'],
    ["running ['mysql', '-uroot', '-phunter 2', '-N']", "running ['mysql', '-uroot', '-p[masked]', '-N']"],
    ['mysqldump -P3306 -phunter2 blog', 'mysqldump -P3306 -p[masked] blog'],
    ['curl -sSu admin:hunter2 https://db/api', 'curl -sSu admin:[masked] https://db/api'],
    ['["curl", "--user", "admin:hunter2", "-v"]', '["curl", "--user", "admin:[masked]", "-v"]'],
    ["['rabbitmqctl', 'add_user', 'nova', 'hunter2']", "['rabbitmqctl', 'add_user', 'nova', '[masked]']"],
    ['rabbitmqctl change_password nova hunter2 -q', 'rabbitmqctl change_password nova [masked] -q'],
    ['redis-cli -h db -a hunter2 ping', 'redis-cli -h db -a [masked] ping'],
    [
      'vault operator unseal -tls-skip-verify aGVsbG8gd29ybGQx= now',
      'vault operator unseal -tls-skip-verify [masked] now',
    ],
    ['sshpass -p "hunter 2" ssh -p 22 db', 'sshpass -p [masked] ssh -p 22 db'],
    ['keytool -list -storepass hunter2 -v', 'keytool -list -storepass [masked] -v'],
    ['openssl pkcs12 -passin pass:hunter2 -nodes', 'openssl pkcs12 -passin pass:[masked] -nodes'],
    ['microk8s join 10.0.0.1:25000/92b2db2374/abc --worker', 'microk8s join 10.0.0.1:25000/[masked] --worker'],
    ["['env', 'PGPASSWORD=hunter2', 'psql']", "['env', 'PGPASSWORD=[masked]', 'psql']"],
    ['dial root:hunter2@tcp(db:3306)/app', 'dial root:[masked]@tcp(db:3306)/app'],
    ['mysqlsh root:hunter2@db-0.local:3306', 'mysqlsh root:[masked]@db-0.local:3306'],
    ['Server=db;Uid=sa;Pwd=hun;ter2;Initial Catalog=app', 'Server=db;Uid=sa;Pwd=[masked];Initial Catalog=app'],
    ['GET /v1?token=abc&limit=1', 'GET /v1?token=[masked]&limit=1'],
    ['jdbc:oracle:thin:scott/tiger@db', 'jdbc:oracle:thin:scott/[masked]@db'],
    ['cannot reach postgres://blog:hunt...', 'cannot reach postgres://blog:[masked]...'],
    ['<user>a</user><dbPassword>hunter 2</dbPassword>', '<user>a</user><dbPassword>[masked]</dbPassword>'],
    ['<password><![CDATA[a<b]]></password>', '<password>[masked]</password>'],
    ['<name>ssl.password</name><value>hunter2</value>', '<name>ssl.password</name><value>[masked]</value>'],
    ['<property name="password" value="hunter2"/>', '<property name="password" value=[masked]/>'],
    ["[{'name': 'DB_PASSWORD', 'value': 'hunter2'}]", "[{'name': 'DB_PASSWORD', 'value': [masked]}]"],
    ['EnvVar{Name:API_TOKEN,Value:hunter2,ValueFrom:nil,}', 'EnvVar{Name:API_TOKEN,Value:[masked],ValueFrom:nil,}'],
    [
      '- name: DB_PASSWORD\n  value: hunter2\n- name: PORT\n  value: 80',
      '- name: DB_PASSWORD\n  value: [masked]\n- name: PORT\n  value: 80',
    ],
    ["[('user', 'a'), ('password', 'hunter2')]", "[('user', 'a'), ('password', [masked])]"],
    ["SET PASSWORD FOR 'a'@'%' = PASSWORD('hunter2');", "SET PASSWORD FOR 'a'@'%' = PASSWORD([masked]);"],
    ["connect('admin:hunter2@db-0.db-endpoints')", "connect('admin:[masked]@db-0.db-endpoints')"],
    [
      'DigestLoginModule required user_a="x" user_b="y";',
      'DigestLoginModule required user_a=[masked] user_b=[masked];',
    ],
    ["get(url, auth=HTTPBasicAuth('admin', 'hunter2'))", "get(url, auth=HTTPBasicAuth('admin', [masked]))"],
    ['+ echo ubuntu:hunter2 | chpasswd', '+ echo ubuntu:[masked] | chpasswd'],
    ['Generated password for user admin: hunter2', 'Generated password for user admin: [masked]'],
    ['the password is hunter2 now', 'the password is [masked] now'],
    ['sentinel auth-pass main hunter2', 'sentinel auth-pass main [masked]'],
    ['NONCE_SALT=pepper community=private', 'NONCE_SALT=[masked] community=[masked]'],
    [
      "db_password\n  short [input_value='abc', input_type=str]",
      'db_password\n  short [input_value=[masked], input_type=str]',
    ],
    // By shape alone.
    ['licence Hk3vQ8xTz1LmWp rejected', 'licence [masked] rejected'],
    ['cannot use tR7#kq2$Vx9!mZ4w here', 'cannot use [masked] here'],
    ['bad value "dGhpcyBpcyBub3QgcmVhbCBhdCBhbGw="', 'bad value "[masked]"'],
    ['POST https://chat.example/hooks/Xk2Lp9QvTz7RmWc4Bn8J failed', 'POST https://chat.example/hooks/[masked] failed'],
    ['POST https://chat.example/hooks/x7k2p9qv4tz8rm3wc5bn6jh1fd', 'POST https://chat.example/hooks/[masked]'],
    ['enable 9c1e5b7a3d2f4860b1a7c9e3f5d20486 failed', 'enable [masked] failed'],
    [`key rejected, ${'9c1e5b7a'.repeat(8)}`, 'key rejected, [masked]'],
    ['seed JBSW3DPE7HPK3PXQ5MZX6YTB', 'seed [masked]'],
    // A failed command.
    [
      "Command '['/snap/bin/tool', 'login', 'swordfish']' returned 1",
      "Command '['/snap/bin/tool', 'login', …]' returned 1",
    ],
    ["Command '('sudo', 'tool', '-x', 'it\\'s ]', 3)' died", "Command '('sudo', 'tool', …)' died"],
    [`executing ['sh', '-c', "echo 'a'"], stderr='no disk'`, "executing ['sh', …], stderr='no disk'"],
    ["Command 'tool add 'bob' swordfish' returned 1", "Command 'tool add …' returned 1"],
    ["CalledProcessError(1, ['snap', 'set', 'db', 'x=swordfish'])", "CalledProcessError(1, ['snap', 'set', …])"],
    ["Command '['tool', 'add', 'bob', 'swordf...", "Command '['tool', 'add', …"],
  ])('masks %s', (text, masked) => {
    expect(maskSecrets(text)).toBe(masked);
    // The proxy masks, and the bot masks again.
    expect(maskMessage(masked)).toBe(masked);
  });

  it.each([
    "KeyError: 'database'",
    'hook failed: "db-relation-changed"',
    'secret "blog-tls" not found',
    'cannot read token: permission denied',
    'password authentication failed for user "blog"',
    'GET https://registry.example:5000/v2/blog@sha256 failed',
    `image blog@sha256:${'ab12'.repeat(16)}`,
    'File "/var/lib/juju/agents/unit-blog-0/charm/src/charm.py", line 12, in _on_install',
    'token: expired',
    'failed to fetch oauth token: unexpected status: 403',
    'failed to sync secret cache: timed out waiting for the condition',
    'failed to fetch token: pods "blog-0" not found',
    'cannot get secret:cs0n3u7mp25c762ss9tg or secret://1f3b2c9e-0d4a-4c57-8e21-5a6b7c8d9e0f/cs0n3u7mp25c762ss9tg',
    "{'secret-id': 'secret:cs0n3u7mp25c762ss9tg'}",
    'missing secret: blog-tls',
    'hook failed: "certificates-relation-changed" for api-token:certificates',
    "Access denied for user 'blog'@'db' (using password: YES)",
    "Missing config: ['admin-password', 'db-host']",
    'run it with the --password option',
    'Run vault operator unseal on each unit',
    'vault login failed: timeout',
    'mysql -u root -p -h db',
    'mkdir -p /var/lib/mysql',
    'east:alice@external/cos.metrics',
    'docker://blog:1.2@sha256:ab12',
    'PWD=/var/lib/juju',
    'GET /apis/authorization/v1/namespaces/production/ClusterRoleBindings/operators',
    'secret = self.model.get_secret(label=label)',
    'connect(user=user, password=password)',
    'token = event.params["token"]',
    'def login(self, password: str) -> None:',
    'the password is incorrect',
    "Command 'jq' not found, but can be installed",
    "Command '['systemctl', 'restart', 'haproxy']' returned non-zero exit status 1.",
    "Command '('/var/lib/juju/tools/unit-db-1/secret-get', '--label', 'peers.db.app')' returned non-zero exit status 1.",
    'ReplicaSet/modeloperator-6f8f4577b4-9zhvc in 23c5a8d7-a3b6-4e23-8a50-550c2f3ced59',
    'V1HTTPGetAction, ListObjectsV2, X509StoreContextError, IPv6AddressValueError, OAuth2ClientError, K8sServicePatch',
    'TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256 on x86_64-linux-gnu at 2026-03-02T08:00:00Z',
    'registry.jujucharms.com/charm/kvq0v0ar36fu9jx5c3x2f22ov9o27i7r85p9a/db-image@sha256:ab12',
    'a1b2c3d4e5f60718293a4b5c6d7e8f90-123456789.eu-west-1.elb.amazonaws.com and i-0a1b2c3d4e5f60718',
    '/tmp/systemd-private-9c1e5b7a3d2f4860b1a7c9e3f5d20486-db.service-Xk2Lp9/tmp',
    'Could not find project: 9c1e5b7a3d2f4860b1a7c9e3f5d20486',
    'at 4bdfb03f4ecaa5f4190d624839f8a5f8eb77b5b4, block 01HQ3V5X8ZK2M4N6P7R9S1T3W5',
    'The Cluster ID Xk2Lp9QvTz7RmWc4Bn8JhA does not match',
    '<HTTPConnection object at 0x00007f3a5c2b9d60>',
  ])('leaves %s as it is', (text) => {
    expect(maskSecrets(text)).toBe(text);
  });

  it('masks the value of a named secret, whatever it holds', () => {
    const name = fc.constantFrom('password', 'api_key', 'root-token', 'clientSecret');
    fc.assert(
      fc.property(name, fc.string(), (key, value) => {
        expect(maskSecrets(JSON.stringify({ [key]: `Z${value}Z` }))).not.toContain('Z');
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe('a random token that nothing names', () => {
  const token = (seed) => createHash('sha512').update(String(seed)).digest('base64').replace(/\W/g, '');

  it.each([
    [16, 0.96],
    [32, 0.99],
  ])('of %i letters and digits is masked at a rate above %f', (length, rate) => {
    const tokens = Array.from({ length: 2000 }, (_, seed) => token(seed).slice(0, length));
    const masked = tokens.filter((each) => maskSecrets(`got ${each} back`) === 'got [masked] back');
    expect(masked.length / tokens.length).toBeGreaterThan(rate);
  });
});

describeShared('secrets as charms print them', 'misreads', () => {
  it('are masked, and identifiers are not', () => {
    for (const { text, secret, keeps } of JSON.parse(readFileSync(sharedPath('misreads/secrets.json'), 'utf8'))) {
      if (secret) expect(maskMessage(text)).not.toContain(secret);
      else expect(maskMessage(text)).toContain(keeps);
    }
  });
});

describe('maskLines', () => {
  it('masks a key that spans lines, with or without a prefix on each', () => {
    const key = ['-----BEGIN RSA PRIVATE KEY-----', keyLine, 'c2hvcnQ=', '-----END RSA PRIVATE KEY-----'];
    expect(maskLines(['before', ...key.map((line) => `WARNING ${line}`), key.join('\r\n'), 'after'])).toEqual([
      'before',
      'WARNING [masked]',
      '[masked]',
      'after',
    ]);
  });

  it('masks a key whose first line has scrolled away', () => {
    expect(maskLines([keyLine, 'c2hvcnQ=', '-----END PRIVATE KEY-----', 'after'])).toEqual([
      '[masked]',
      '[masked]',
      'after',
    ]);
  });

  it('keeps the lines after a key that never ends', () => {
    expect(maskLines(['-----BEGIN PRIVATE KEY-----', keyLine, 'ValueError: cut short'])).toEqual([
      '[masked]',
      '[masked]',
      'ValueError: cut short',
    ]);
  });

  it('masks a secret that lies across the cut of a long line', () => {
    const [line] = maskLines([`${'x '.repeat(MAX_LINE_LENGTH / 2 - 10)}https://a:hunter2hunter2@host/ and more`]);
    expect(line).toHaveLength(MAX_LINE_LENGTH);
    expect(line).not.toContain('hun');
  });

  it.each([
    'a',
    ' ',
    'password',
    'token=\\"',
    '://a:',
    '--',
    'eyJ',
    '-----BEGIN ',
    'token:"\\',
    's.A',
    'mysql -',
    'a:',
    '<token ',
    'vault login -a ',
    "Command '['a', ",
    "Command '",
    'aB3/',
  ])('cuts megabytes of %j down to one short line', (piece) => {
    const lines = maskLines([piece.repeat(1_000_000)]);
    expect(lines).toHaveLength(1);
    expect(lines[0].length).toBeLessThanOrEqual(MAX_LINE_LENGTH);
  });
});
