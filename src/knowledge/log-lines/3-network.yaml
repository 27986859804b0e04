# yaml-language-server: $schema=../../../schemas/log-rules.schema.json
# Proxies, names and certificates. They come before the tools that meet them, such as apt.
shared:
  - &verify Turning verification off, where the certificate can be mended.
rules:
  - id: proxy
    when:
      log: 'ProxyError|cannot connect to proxy|tunnel connection failed|proxy authentication required|proxyconnect tcp|from proxy after CONNECT|ERR_ACCESS_DENIED|generated .{0,80}squid'
    follow: address
    cause: The request went to a proxy, which refused it or is out of reach.
    advice:
      - title: See which proxies the model sets. Addresses inside the site or cluster belong in the no-proxy list
        commands:
          - juju model-config -m {model} juju-https-proxy
          - juju model-config -m {model} juju-no-proxy
    retry: useless
    examples:
      - log: "requests.exceptions.ProxyError: HTTPSConnectionPool(host='10.0.0.5', port=8200): Max retries exceeded (Caused by ProxyError('Cannot connect to proxy.', OSError('Tunnel connection failed: 403 Forbidden')))"
  - id: dns
    when:
      log: name or service not known|temporary failure (in name resolution|resolving)|no such host|could not (resolve|translate)|unable to resolve host|NameResolutionError|gaierror|no address associated with hostname|server misbehaving|unknown (mysql server )?host\b|UnknownHostException|\bnxdomain|lookup \S{1,253} on \S{1,60}:53
    follow: address
    cause: A host name does not resolve in DNS.
    advice:
      - title: See which DNS servers it uses
        only: machines
        commands: ['juju ssh -m {model} {unit} resolvectl status']
      - title: Look at the cluster's DNS, and at the Services
        only: kubernetes
        commands:
          - kubectl -n kube-system get pods
          - kubectl -n {namespace} get endpoints
    retry: useless
    examples:
      - log: 'socket.gaierror: [Errno -3] Temporary failure in name resolution'
      - log: "E: Failed to fetch http://archive.ubuntu.com/ubuntu/dists/jammy/InRelease  Temporary failure resolving 'archive.ubuntu.com'"
  - id: webhook-certificate
    when: { log: 'failed calling webhook.{0,600}(x509|certificate)' }
    weight: grave
    follow: address
    cause: Kubernetes does not accept the certificate of an admission webhook, and so refuses every request that the webhook covers.
    advice:
      - title: Have the webhook's owner issue a new certificate. Many do so when their pod is restarted
        commands: ['kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations']
    retry: useless
    examples:
      - log: 'failed calling webhook "a.example": Post "https://a.ns.svc:443/x": x509: certificate has expired or is not yet valid'
  - id: certificate-expired
    when: { log: 'certificate (has |is )?expired|expired certificate' }
    weight: grave
    follow: address
    cause: A TLS certificate has expired.
    avoid: *verify
    advice:
      - title: Check the clock, then have the certificate's authority renew it
        commands: ['juju exec -m {model} --unit {unit} -- date -u']
    retry: useless
    examples:
      - log: 'ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: certificate has expired (_ssl.c:1007)'
  - id: certificate-name
    when:
      log: "(ip address|hostname) mismatch|certificate is (not )?valid for|doesn.t (match (either of )?'|contain any IP SANs)|no alternative certificate subject name|no subject alternative (DNS )?name|relies on legacy common name"
    weight: grave
    follow: address
    cause: The server's certificate lacks the name or address that was used, in its SANs.
    usually: an address or host name that changed after the certificate was issued
    avoid: *verify
    advice:
      - title: Have the certificate issued again with that name, or connect by a name that it has
    retry: useless
    examples:
      - log: "certificate verify failed: IP address mismatch, certificate is not valid for '10.1.0.26'. (_ssl.c:1007)"
  - id: authority-not-strict
    when:
      log: 'does not include key usage extension|missing (authority|subject) key identifier|basic constraints of CA cert not marked critical'
    follow: address
    cause: The server's CA certificate lacks an extension that strict checking requires, as Python 3.13 and later do.
    avoid: *verify
    advice:
      - title: Have that server's CA issued again with the extension, or use a revision of the charm on an older base
    retry: useless
    examples:
      - log: 'certificate verify failed: CA cert does not include key usage extension (_ssl.c:1081)'
  - id: authority-unknown
    when:
      log: 'unable to get (local )?issuer certificate|self.signed certificate|signed by unknown authority|unknown.ca\b|PKIX path|certificate signature failure|unable to verify the first certificate'
    weight: grave
    follow: address
    cause: One side does not trust the CA that signed the other's certificate.
    usually: a CA that was replaced or never sent to it, or a chain that lacks an intermediate
    avoid: *verify
    advice:
      - title: Give it that CA certificate. See which authority each side is related to
        commands: ['juju status -m {model} --relations']
    retry: useless
    examples:
      - log: 'ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: unable to get local issuer certificate'
  - id: tls-on-one-side
    when:
      log: 'wrong.version.number|HTTP response to HTTPS client|HTTP request (to an HTTPS server|was sent to HTTPS port)|does not look like a TLS handshake|speaking plain HTTP to an SSL|record.layer.failure|server does not support SSL'
    follow: address
    cause: One side speaks TLS, and the other does not.
    advice:
      - title: See whether both sides are related to a certificate authority
        commands: ['juju status -m {model} --relations']
    retry: useless
    examples:
      - log: 'http: server gave HTTP response to HTTPS client'
  - id: key-mismatch
    when: { log: 'key.values.mismatch|private key does not match' }
    follow: data
    cause: A certificate and its private key do not belong together.
    advice:
      - title: Give it the key that the certificate was issued for, or have a new certificate issued
    retry: useless
    examples:
      - log: 'tls: private key does not match public key'
  - id: common-name-length
    when: { log: 'length must be >= 1 and <= 64' }
    cause: A certificate's common name must have 1 to 64 characters, and the host name or address that the charm uses does not.
    advice:
      - title: Give it a host name, or a shorter one, if the charm has an option for that
        commands: ['juju config -m {model} {application}']
    retry: useless
    examples:
      - log: "ValueError: Attribute's length must be >= 1 and <= 64, but it was 72"
  - id: not-pem
    when:
      {
        log: 'unable to load (PEM|certificate)|MalformedFraming|failed to find any PEM|no start line|could not deserialize key',
      }
    follow: data
    cause: What was given as a certificate or a key is not valid PEM.
    usually: a value that is empty, or base64-encoded once too often or not at all
    retry: useless
    examples:
      - log: 'ValueError: Unable to load PEM file. MalformedFraming'
  - id: certificate-refused
    when:
      log: 'certificate.verify.failed|x509: |SSLCertVerificationError|tls: (bad certificate|failed to verify)|could not verify the identity|handshake.failure'
    follow: address
    cause: A TLS certificate could not be verified.
    avoid: *verify
    advice:
      - title: See whether both sides have the same certificate authority
        commands: ['juju status -m {model} --relations']
    retry: useless
    examples:
      - log: 'remote error: tls: bad certificate'
