# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Juju controller
repository: juju/juju-controller
charms:
  - name: juju-controller
unitLoss:
  - bears: replicas
    majority: always
    why: Agents and clients that use it reconnect to the others.
