# yaml-language-server: $schema=../../../schemas/log-rules.schema.json
# apt, snaps and Python's packages.
shared:
  - &revisions
    title: Look for a revision of the charm that works on this base, and refresh to it
    commands: ['juju info {charm}']
rules:
  - id: apt-locked
    when: { log: could not get lock /var/|unable to acquire the dpkg frontend lock|waiting for cache lock }
    cause: Another program holds apt's lock. A retry passes once it has finished.
    usually: unattended-upgrades
    avoid: Deleting the lock file, or killing dpkg.
    advice:
      - title: See what holds it
        only: machines
        commands: ["juju ssh -m {model} {unit} pgrep -a 'apt|dpkg|unattended'"]
    retry: helps
    examples:
      - log: 'E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 2114 (unattended-upgr)'
  - id: dpkg-interrupted
    when: { log: dpkg was interrupted }
    cause: A package was left half installed, and apt does nothing until that is mended.
    advice:
      - title: See which, and finish it
        only: machines
        commands:
          - juju ssh -m {model} {unit} sudo dpkg --audit
          - juju ssh -m {model} {unit} sudo dpkg --configure -a
    retry: useless
    examples:
      - log: "E: dpkg was interrupted, you must manually run 'sudo dpkg --configure -a' to correct the problem."
  - id: apt-key
    when: { log: 'NO_PUBKEY|EXPKEYSIG|repository .{1,200} is not signed|keyserver receive failed' }
    cause: apt lacks a valid signing key for one of its repositories.
    advice:
      - &sources
        title: See apt's sources, and mend the one that is named
        only: machines
        commands: ['juju ssh -m {model} {unit} apt-cache policy']
    retry: useless
    examples:
      - log: "The following signatures couldn't be verified because the public key is not available: NO_PUBKEY 5EDB1B62EC4926EA"
  - id: apt-release
    when:
      {
        log: '(does not have|no longer has) a Release file|cloud archive .{0,60}only supported on|unsupported cloud: source option',
      }
    follow: data
    cause: One of apt's repositories has nothing for this release of Ubuntu.
    advice:
      - *sources
    retry: useless
    examples:
      - log: "E: The repository 'http://ppa.example/ubuntu noble Release' does not have a Release file."
  - id: apt-package-unknown
    when:
      {
        log: 'unable to locate package|has no installation candidate|apt\.PackageNotFoundError|E: version .{1,100} was not found',
      }
    cause: apt's sources have no such package.
    usually: a package that this release of Ubuntu does not have, or package lists that could not be updated
    advice:
      - *sources
      - *revisions
    retry: useless
    examples:
      - log: 'E: Unable to locate package python-apt'
  - id: apt-conflict
    when:
      {
        log: 'unmet dependencies|held broken packages|depends: .{1,100} but |trying to overwrite .{1,200} also in package',
      }
    cause: The package conflicts with what the machine has installed, or with what its sources offer.
    advice:
      - *sources
    retry: useless
    examples:
      - log: 'The following packages have unmet dependencies: a : Depends: b (= 1) but 2 is to be installed'
  - id: apt-stale-lists
    when: { log: 'failed to fetch .{1,300}(404 +Not Found|hash sum mismatch|unexpected size)' }
    cause: The mirror lacks a file that apt's lists name. The lists are out of date, or the mirror is.
    advice:
      - title: Update the lists
        only: machines
        commands: ['juju ssh -m {model} {unit} sudo apt-get update']
    examples:
      - log: 'E: Failed to fetch http://archive.example/pool/a.deb  404  Not Found'
  - id: no-snapd
    when: { log: 'snapd is not installed|No such file or directory: ''snap''|\bsnap: (command )?not found' }
    cause: The machine has no snapd, which the charm needs to install its workload.
    advice:
      - title: Install snapd, or use an image that has it
        only: machines
        commands: ['juju ssh -m {model} {unit} sudo apt-get install snapd']
    retry: useless
    examples:
      - log: 'SnapError: snapd is not installed or not in /usr/bin'
  - id: snap-busy
    when: { log: 'has "[\w-]+" change in progress|too early for operation' }
    cause: snapd is busy with another change. A retry passes once that has finished.
    advice:
      - &changes
        title: See what snapd has done
        only: machines
        commands: ['juju ssh -m {model} {unit} sudo snap changes']
    retry: helps
    examples:
      - log: 'error: snap "vault" has "auto-refresh" change in progress'
  - id: snap-not-offered
    when:
      log: 'snap "[\w-]+" (revision \d+ not available|not found|is not available)|no snap revision (available|on specified)|requested a non-existing branch'
    follow: data
    cause: The store does not offer the snap, channel or revision that the charm wants.
    advice:
      - title: See which store the model uses. An offline store needs that revision imported
        commands: ['juju model-config -m {model} snap-store-proxy-url']
      - *revisions
    retry: useless
    examples:
      - log: 'error: snap "grafana-agent" revision 95 not available (see ''snap info grafana-agent'')'
  - id: snap-store-out-of-reach
    when:
      {
        log: 'unable to contact snap store|persistent network error|(api\.snapcraft\.io|snapcraftcontent\.com).{0,300}(timeout|refused|unreachable|deadline|EOF|reset)',
      }
    cause: snapd cannot reach the Snap Store.
    advice:
      - title: See which proxy the model gives snapd, and check that the firewall lets it out
        commands: ['juju model-config -m {model} snap-https-proxy']
    retry: useless
    examples:
      - log: 'error: unable to contact snap store'
  - id: snap-download-cut
    when: { log: 'download snap .{1,200}(unexpected EOF|connection reset|too slow|sha3-384 mismatch)' }
    cause: The download of a snap was cut off.
    usually: a slow or unsteady link, or a proxy that limits downloads
    advice:
      - title: If a retry fails too, see which proxy the model gives snapd
        commands: ['juju model-config -m {model} snap-https-proxy']
    retry: helps
    examples:
      - log: '- Download snap "core" (1577) from channel "stable" (unexpected EOF)'
  - id: snap-confinement
    when:
      {
        log: 'system does not fully support snapd|cannot mount squashfs|snap-confine|apparmor_parser|cannot (update|create) (snap|mount) namespace',
      }
    cause: snapd cannot mount or confine a snap on this machine.
    usually: a container that is privileged or does not allow nesting, or a host kernel that lacks AppArmor
    advice:
      - *changes
    retry: useless
    examples:
      - log: 'error: system does not fully support snapd: cannot mount squashfs image using "squashfs"'
  - id: snap-not-installed
    when: { log: '(unable to|failed to|could not|cannot) install .{0,60}\bsnap\b|snap "[\w-]+" is not installed' }
    weight: wrapper
    cause: The charm did not install its snap.
    advice:
      - *changes
    retry: useless
    examples:
      - log: unable to install charmed-kafka snap
  - id: wheelhouse-too-old
    when: { log: 'satisfies the requirement .{1,100}\(from versions: \d' }
    cause: The charm's Python packages do not fit together, since the version that one requires is not among those on offer. That is a fault of this revision.
    advice:
      - *revisions
    retry: useless
    examples:
      - log: 'ERROR: Could not find a version that satisfies the requirement setuptools>=64.0.0 (from versions: 62.1.0)'
  - id: pip-finds-nothing
    when: { log: 'could not find a version that satisfies' }
    cause: pip finds no version of a package that the charm needs.
    usually: a revision that was not built for this Ubuntu, or a package index that is out of reach
    advice:
      - title: See which proxy the model sets, since pip does not use apt's
        commands: ['juju model-config -m {model} juju-https-proxy']
      - *revisions
    retry: useless
    examples:
      - log: 'ERROR: Could not find a version that satisfies the requirement wheel (from versions: none)'
  - id: other-base
    when:
      log: 'GLIBC_[\d.]+'' not found|bad interpreter|externally-managed-environment|requires a different python|unsupported operand type\(s\) for \||''type'' object is not subscriptable|undefined symbol|cannot open shared object file|env: .{0,3}python\d?.{0,3}: No such file'
    cause: The charm's code was built for another release of Ubuntu or Python than this unit has.
    advice:
      - *revisions
    retry: useless
    examples:
      - log: "ImportError: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.33' not found"
  - id: module-missing
    when: { log: 'ModuleNotFoundError|\bImportError\b|\bDistributionNotFound\b' }
    cause: Python cannot import a module that the charm needs.
    usually: a revision that is badly built, or a virtual environment (venv) made under another release of Ubuntu
    advice:
      - title: Install that module's package on the unit, or refresh to a revision of the charm that was built for its base
        commands: ['juju info {charm}']
    retry: useless
    examples:
      - log: "ModuleNotFoundError: No module named 'psycopg2._psycopg'"
  - id: apt
    when:
      {
        log: 'E: failed to fetch|Command .{1,4}(add-apt-repository|apt-get|apt)\b|apt\.Package\w*Error|dpkg returned an error code',
      }
    weight: wrapper
    cause: apt could not install a package.
    usually: a mirror or proxy that is out of reach, or a package that this release does not have
    advice:
      - title: See apt's own error, and which proxy the model sets
        only: machines
        commands:
          - juju ssh -m {model} {unit} sudo apt-get update
          - juju model-config -m {model} apt-http-proxy
    retry: useless
    examples:
      - log: "subprocess.CalledProcessError: Command '['apt-get', '--assume-yes', 'install', 'haproxy']' returned non-zero exit status 100."
  - id: snap
    when: { log: 'download snap "|Snap(NotFound|API)?Error|Command .{1,4}snap\b|cannot (install|refresh) "' }
    weight: wrapper
    cause: A snap command failed.
    usually: a store that is out of reach, a channel that does not exist, or a service of the snap that does not start
    advice:
      - *changes
      - title: See which proxy the model gives snapd
        commands: ['juju model-config -m {model} snap-https-proxy']
    retry: useless
    examples:
      - log: "charms.operator_libs_linux.v2.snap.SnapError: Snap: 'charmed-kafka'; command ['snap', 'install', 'charmed-kafka'] failed with output = ''"
      - log: "subprocess.CalledProcessError: Command '['snap', 'install', '--channel=3.4/stable', 'etcd']' returned non-zero exit status 1."
  - id: pip
    when: { log: "no matching distribution found|failed (building wheel|to build)|Command '.{1,200}pip3?', 'install'" }
    weight: wrapper
    cause: pip could not install the charm's Python packages.
    usually: a revision that was not built for this Ubuntu
    advice:
      - *revisions
    retry: useless
    examples:
      - log: "subprocess.CalledProcessError: Command '['/var/lib/juju/agents/unit-app-0/.venv/bin/pip', 'install', '-U', 'setuptools']' returned non-zero exit status 1."
