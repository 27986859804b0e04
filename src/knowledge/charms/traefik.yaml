# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Traefik
repository: canonical/traefik-k8s-operator
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
  - &routes
    title: See which routes it serves
    commands: ['juju run -m {model} {application}/leader show-proxied-endpoints']
  - &no-routes Nothing behind this ingress can be reached from outside.
charms:
  - name: traefik-k8s
unitLoss:
  - bears: replicas
inspect:
  - *routes
  - title: Read Traefik's log
    commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c traefik']
partners:
  certificates: ['self-signed-certificates:certificates', 'lego:certificates']
actions:
  show-proxied-endpoints: read
  show-external-endpoints: read
rules:
  - id: serving
    when: { status: [active], message: ^Serving at }
    means: fine
    examples: [{ status: active, message: 'Serving at http://10.64.140.43' }]
    source: src/charm.py
  - id: no-address
    when:
      status: [blocked, waiting]
      message: unable to obtain an IP or hostname|gateway address unavailable|not yet obtained an external address
    means: no-load-balancer
    severity: critical
    is: without a load balancer address
    cause: Its LoadBalancer Service has no external address.
    usually: the cluster has no load balancer controller, such as MetalLB, or that one's address pool is used up
    impact: *no-routes
    avoid: Removing and deploying Traefik again, which brings no address and may change the one it had.
    advice:
      - title: See which Services hold addresses, and why this one has none
        commands:
          - kubectl get services -A
          - kubectl -n {namespace} describe service {application}-lb
      - title: Enable a load balancer controller, or add addresses to its pool
    examples:
      - { status: blocked, message: Traefik load balancer is unable to obtain an IP or hostname from the cluster. }
      - { status: waiting, message: gateway address unavailable }
      - { status: waiting, message: Load balancer service has not yet obtained an external address. }
    source: src/charm.py
  - id: no-certificate
    when: { status: [active], message: certificate not available yet }
    means: degraded
    is: serving without a certificate
    cause: It has asked its authority for a certificate and got none. A manual authority waits for a person, and an ACME one for its challenge.
    impact: HTTPS clients are shown a certificate that they do not trust.
    advice:
      - title: Look at the application on its certificates endpoint
        commands: ['juju status -m {model} --relations {application}']
    examples: [{ status: active, message: Certificate not available yet }]
    source: src/charm.py
  - id: leader-has-certificates
    when: { status: [blocked], message: certificates unavailable from peer relation }
    means: progress
    is: without the leader's certificates
    cause: Only the leader asks for certificates, and it has not shared them.
    usually: its authority has not issued them
    impact: This unit does not serve HTTPS with the issued certificate.
    advice:
      - title: Look at the leader, and at the application on its certificates endpoint
        commands: ['juju status -m {model} --relations {application}']
    examples: [{ status: blocked, message: Certificates unavailable from peer relation; waiting for leader. }]
    source: src/charm.py
  - id: tls-options
    when: { status: [blocked], message: please set tls-cert }
    means: needs-person
    severity: critical
    is: missing part of the TLS options
    cause: tls-cert, tls-key and tls-ca work only together, and one or two are empty.
    impact: Routes are not updated.
    advice:
      - title: Set all three
        commands:
          - juju config -m {model} {application} tls-cert="$(cat CERT.pem)" tls-key="$(cat KEY.pem)" tls-ca="$(cat CA.pem)"
      - title: Or, if a relation brings the certificate, clear them
        commands: ['juju config -m {model} {application} --reset tls-cert,tls-key,tls-ca']
    examples: [{ status: blocked, message: 'Please set tls-cert, tls-key, and tls-ca' }]
    source: src/charm.py
  - id: no-hostname
    when: { status: [blocked], message: '"external_hostname" must be set|invalid hostname' }
    means: needs-person
    severity: critical
    is: without a usable host name
    cause: external_hostname must be a bare DNS name, with no scheme, port or path. Routing by subdomain cannot do without one.
    impact: *no-routes
    advice:
      - title: Set the name that points at its address
        commands: ['juju config -m {model} {application} external_hostname=HOSTNAME']
    examples:
      - { status: blocked, message: '"external_hostname" must be set while using routing mode "subdomain"' }
      - { status: blocked, message: 'invalid hostname: http://example.com; see logs.' }
    source: src/charm.py
  - id: routing-mode
    when: { status: [blocked], message: invalid routing mode|routing_mode must be set to "path" }
    means: needs-person
    severity: critical
    is: refusing the option routing_mode
    cause: The mode is path or subdomain, and behind another ingress only path works.
    impact: *no-routes
    advice:
      - title: Route by path, or set subdomain if the clients' addresses need it
        commands: ['juju config -m {model} {application} routing_mode=path']
    examples:
      - { status: blocked, message: 'invalid routing mode: host; see logs.' }
      - { status: blocked, message: routing_mode must be set to "path" when charm has an upstream ingress }
    source: src/charm.py
  - id: not-running
    when: { status: [waiting], message: "waiting for service: 'traefik'|restarting traefik" }
    means: progress
    severity: critical
    is: not running Traefik
    cause: The traefik service is not up in its container. It exits at once on a static configuration that it rejects.
    impact: *no-routes
    advice:
      - title: See why it does not start
        commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c traefik']
    examples: [{ status: waiting, message: "waiting for service: 'traefik'" }]
    source: src/charm.py
  - id: route-failed
    when:
      status: [blocked, active]
      message: setup of some ingress relation failed|traefik-route relation degraded|failed to merge traefik-route
    means: degraded
    is: missing a route
    cause: A related application sent a route that is invalid, or that conflicts with another's.
    impact: That application cannot be reached from outside. The other routes work.
    advice:
      - *routes
      - *charm-log
    examples:
      - { status: blocked, message: setup of some ingress relation failed }
      - { status: active, message: traefik-route relation degraded }
      - { status: blocked, message: Failed to merge traefik-route static configs. Check logs for details. }
    source: src/charm.py
  - id: updating-routes
    when: { status: [maintenance], message: updating ingress configuration|resetting all ingress }
    means: progress
    is: updating the routes
    cause: The charm began to write its routes and did not set its status back. The routes may well be in place.
    impact: New routes may be missing.
    advice:
      - *routes
      - *charm-log
    examples: [{ status: maintenance, message: updating ingress configurations }]
    source: src/charm.py
