# yaml-language-server: $schema=../../../schemas/log-rules.schema.json
# What the Kubernetes API and Pebble answer.
shared:
  - &output
    title: Read the workload's output
    commands: ['kubectl -n {namespace} logs {pod} --all-containers --tail=50']
  - &containers
    title: See its containers' states, restarts and images
    commands: ['kubectl -n {namespace} describe pod {pod}']
rules:
  - id: not-in-a-pod
    when:
      {
        log: 'no such file.{0,40}/var/run/secrets/kubernetes\.io/|configuration file .{0,60}\.kube/config not found|service host/port is not set',
      }
    cause: The charm looks for a pod's service account, and has none.
    usually: a Kubernetes charm that was deployed on a machine model, or a pod whose token is not mounted
    advice:
      - title: Deploy it in a Kubernetes model, or use the charm for machines
        only: machines
    retry: useless
    examples:
      - log: "FileNotFoundError: [Errno 2] No such file or directory: '/var/run/secrets/kubernetes.io/serviceaccount/namespace'"
  - id: pod-network
    when: { log: 'failed to set ?up network for sandbox|cni plugin not initialized' }
    weight: grave
    cause: The node's network plugin (CNI) cannot give the pod its network.
    advice:
      - title: Look at the plugin's own pod on that node. One whose token is refused gets a new one when it restarts
        commands: [kubectl -n kube-system get pods -o wide]
    examples:
      - log: 'failed to setup network for sandbox "7be1": plugin type="calico" failed (add): Unauthorized'
  - id: volume-attached-elsewhere
    when: { log: multi-attach error }
    weight: grave
    cause: Its volume is still attached to another node.
    avoid: Detaching it by force while that node may still write to it.
    advice:
      - title: See which node holds it, and whether the old pod there has stopped
        commands: [kubectl get volumeattachments]
    examples:
      - log: 'Multi-Attach error for volume "pvc-41c7" Volume is already exclusively attached to one node'
  - id: kubernetes-quota
    when: { log: 'exceeded quota|violates PodSecurity|admission webhook .{1,200} denied the request|failed quota: ' }
    weight: grave
    cause: A quota or an admission policy of the cluster refuses the object.
    advice:
      - title: See the namespace's quotas and warnings
        commands:
          - kubectl -n {namespace} describe resourcequota
          - kubectl -n {namespace} get events --field-selector type=Warning
    retry: useless
    examples:
      - log: 'lightkube.core.exceptions.ApiError: services "web-lb" is forbidden: exceeded quota: default'
  - id: namespace-terminating
    when: { log: 'because it is being terminated|object is being deleted' }
    cause: Kubernetes is still deleting an earlier object of that name.
    advice:
      - title: See which finalizer holds it
        commands: [kubectl get namespaces]
    examples:
      - log: 'configmaps "a" is forbidden: unable to create new content in namespace b because it is being terminated'
  - id: kubernetes-forbidden
    when:
      log: 'is forbidden: User "system:serviceaccount|cannot \w+ resource "|ApiException: \(403\)|403 Forbidden'' for url ''[^'' ]{1,200}/(apis/|api/v1/(namespaces|nodes))|juju trust|attempting to grant RBAC permissions'
    cause: Kubernetes refuses the charm's request (403 Forbidden), as it does to an application that is not trusted.
    advice:
      - title: Trust the application, which gives it rights over the whole cluster
        only: kubernetes
        commands: ['juju trust -m {model} {application} --scope=cluster']
    retry: useless
    examples:
      - log: 'lightkube.core.exceptions.ApiError: services "db-primary" is forbidden: User "system:serviceaccount:prod:db" cannot delete resource "services" in API group "" in the namespace "prod"'
      - log: "httpx.HTTPStatusError: Client error '403 Forbidden' for url 'https://10.152.183.1/apis/apps/v1/namespaces/cos/statefulsets/loki'"
  - id: kubernetes-unauthorised
    when: { log: 'ApiError: Unauthorized|ApiException: \(401\)|must be logged in to the server' }
    cause: Kubernetes does not accept the token (401).
    usually: a service account that was created anew, or a token that has expired
    advice:
      - title: Compare the ages of the account and the pod; a new pod gets a new token
        commands: ['kubectl -n {namespace} get serviceaccount/{application} pod/{pod}']
    examples:
      - log: 'lightkube.core.exceptions.ApiError: Unauthorized'
  - id: kubernetes-webhook
    when: { log: 'failed calling webhook|conversion webhook for .{1,200} failed' }
    weight: grave
    follow: address
    cause: A webhook of the cluster does not answer, so Kubernetes refuses the request.
    advice:
      - title: Find the webhook, and mend the service behind it. One whose application was removed is left over
        commands: ['kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations']
    retry: useless
    examples:
      - log: 'lightkube.core.exceptions.ApiError: Internal error occurred: failed calling webhook "validation.istio.io": connect: connection refused'
  - id: kubernetes-kind-missing
    when:
      log: 'could not find the requested resource|no matches for kind|ApiError: 404 page not found|404 Not Found'' for url ''[^'' ]{1,200}/apis/[\w.]{1,80}/v\w{1,10}/(namespaces/[\w-]{1,63}/)?\w{1,60}[''?]'
    cause: The cluster does not know a kind of object that the charm uses.
    usually: a custom resource definition (CRD) that is not installed, or an API version that this Kubernetes has removed
    advice:
      - title: See which kinds the cluster has, and deploy what provides the missing one
        commands: [kubectl api-resources]
    retry: useless
    examples:
      - log: 'lightkube.core.exceptions.ApiError: the server could not find the requested resource'
  - id: kubernetes-object-missing
    when:
      log: 'ApiError: [\w.]+ "[^"]{1,253}" not found|ApiException: \(404\)|404 Not Found'' for url ''[^'' ]{1,200}/(apis/|api/v1/(namespaces|nodes))'
    cause: A Kubernetes object that the charm expects is missing (404).
    advice:
      - title: See what the namespace holds, and restore the object
        commands: ['kubectl -n {namespace} get services,endpoints,configmaps,statefulsets']
    retry: useless
    examples:
      - log: 'lightkube.core.exceptions.ApiError: services "db-primary" not found'
  - id: kubernetes-conflict
    when:
      log: 'ApiError: .{0,300}(already exists|the object has been modified)|apply failed with \d+ conflict|ApiException: \(409\)'
    cause: The charm's change to a Kubernetes object conflicts with another's (409).
    usually: a second application, an earlier deployment or an edit by hand that owns the object
    examples:
      - log: 'lightkube.core.exceptions.ApiError: Apply failed with 1 conflict: conflict with "juju": .spec.ports'
  - id: kubernetes-immutable
    when: { log: 'field is immutable|updates to statefulset spec for fields other than' }
    cause: The change touches a field that Kubernetes does not let change on an existing object.
    avoid: Deleting a StatefulSet or a claim to get round it, before you know what becomes of its data.
    retry: useless
    examples:
      - log: 'Deployment.apps "a" is invalid: spec.selector: Invalid value: {}: field is immutable'
  - id: kubernetes-invalid
    when: { log: 'ApiError: .{0,300} is invalid: |ApiException: \(422\)|must be no more than 63 (characters|bytes)' }
    follow: data
    cause: Kubernetes rejects an object that the charm built (422).
    retry: useless
    examples:
      - log: 'lightkube.core.exceptions.ApiError: Service "web-lb" is invalid: spec.ports[0].port: Invalid value: 0'
  - id: pebble-unreachable
    when: { log: pebble\.ConnectionError|could not connect to pebble|pebble\.socket }
    cause: The charm cannot reach Pebble in a workload container, which has not started or is restarting. A retry passes once that container is up.
    advice:
      - *containers
    retry: helps
    examples:
      - log: "ops.pebble.ConnectionError: Could not connect to Pebble: socket not found at '/charm/containers/app/pebble.socket' (container restarted?)"
  - id: pebble-lacks-service
    when: { log: 'service "[^"]{1,100}" (does not exist|not found)' }
    cause: Pebble has no such service in the workload container.
    usually: a container that restarted and lost its layer, which the charm has not added again
    advice:
      - *containers
    examples:
      - log: 'ops.pebble.APIError: cannot restart services: service "app" does not exist'
  - id: container-file
    when:
      {
        log: 'pebble\.PathError: not-found|pebble\.(APIError|ChangeError).{0,200}(cannot find executable|no such file)',
      }
    cause: A file that the charm expects is not in its workload container.
    usually: a container that restarted and lost its files, or an image that does not match the charm's revision
    advice:
      - *containers
    examples:
      - log: 'ops.pebble.PathError: not-found - stat /etc/app/config.yaml: no such file or directory'
  - id: service-exits
    when: { log: exited quickly with code|cannot start service|service start attempt }
    weight: wrapper
    cause: The workload's service exits as soon as Pebble starts it.
    usually: a bad setting, or a service that it depends on being down
    advice:
      - *output
    retry: useless
    examples:
      - log: 'ops.pebble.ChangeError: cannot perform the following tasks: - Start service "app" (cannot start service: exited quickly with code 1)'
  - id: command-failed
    when: { log: pebble\.ExecError }
    weight: wrapper
    cause: A command that the charm ran in its workload container failed.
    advice:
      - *output
    examples:
      - log: "ops.pebble.ExecError: non-zero exit code 1 executing ['app', 'migrate']"
  - id: workload-unhealthy
    when: { log: workload failed health check }
    weight: wrapper
    cause: The workload fails its Pebble check.
    advice:
      - *output
    examples:
      - log: 'charmed_kubeflow_chisme.exceptions.ErrorWithStatus: Workload failed health check'
  - id: pebble-refused
    when: { log: pebble\.(APIError|ChangeError|PathError) }
    weight: wrapper
    cause: Pebble refused the charm's request.
    advice:
      - *containers
    examples:
      - log: 'ops.pebble.APIError: cannot stop services'
