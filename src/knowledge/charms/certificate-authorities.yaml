# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Certificate authorities
repository: canonical/self-signed-certificates-operator
charms:
  - name: easyrsa
    issuesCertificates: { endpoint: client, protocol: legacy, suggested: true }
  - name: self-signed-certificates
    issuesCertificates: { endpoint: certificates, protocol: requests, suggested: true }
  - name: manual-tls-certificates
    issuesCertificates: { endpoint: certificates, protocol: requests }
  - name: lego
    issuesCertificates: { endpoint: certificates, protocol: requests }
unitLoss:
  - bears: pauses
    why: Only its leader issues, so new certificates may wait. Those already issued stay valid.
