# What `npm run package` uses until `juju-check init` has written a site's own.
slack:
  workspace: T0123ABCD
  botToken: ssm:/juju-check/slack-bot-token
  signingSecret: ssm:/juju-check/slack-signing-secret

proxies:
  - name: bastion
    url: https://bastion.example.com:8443
    readToken: ssm:/juju-check/proxy-read-token
    writeToken: ssm:/juju-check/proxy-write-token

access:
  - models: ['*']
    look: { channels: [C0123ABCD] }
    fix: { groups: [S0123ABCD] }
  - models: ['prod-*']
    approval: true

digests:
  - { channel: C0123ABCD, days: weekdays, at: '09:00', timeZone: Europe/London }
