# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Certificate authorities
repository: canonical/self-signed-certificates-operator
charms:
  - name: easyrsa
    issuesCertificates:
      endpoint: client
      protocol: legacy
      suggested: true
      renewedByHand: EasyRSA renews nothing by itself.
  - name: self-signed-certificates
    issuesCertificates: { endpoint: certificates, protocol: requests, suggested: true }
  - name: manual-tls-certificates
    issuesCertificates:
      endpoint: certificates
      protocol: requests
      renewedByHand: That charm renews nothing by itself. A person signs each request, and hands the result to its provide-certificate action.
  - name: lego
    issuesCertificates: { endpoint: certificates, protocol: requests }
unitLoss:
  - bears: pauses
    why: Only its leader issues, so new certificates may wait. Those already issued stay valid.
