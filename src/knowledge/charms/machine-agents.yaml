# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
# Subordinates that sit on most machines. Without this file, no reboot of such a machine could be called safe.
name: Agents of a machine
repository: canonical/charm-nrpe
charms:
  - name: canonical-livepatch
  - name: chrony-client
  - name: containerd
  - name: filebeat
  - name: hardware-observer
  - name: landscape-client
  - name: logrotated
  - name: nrpe
  - name: ntp
  - name: opentelemetry-collector
  - name: telegraf
  - name: ubuntu-advantage
  - name: ubuntu-pro
unitLoss:
  - bears: local
