# yaml-language-server: $schema=../../../schemas/log-rules.schema.json
# The machine, node or container in which a unit runs.
rules:
  - id: database-disk-full
    when: { log: 'could not extend file|errors\.DiskFull|the table \S{1,200} is full' }
    weight: grave
    cause: The database server's disk is full.
    avoid: Deleting a database's files or write-ahead log to make room.
    advice:
      - title: Find the full disk on the database's units, then free or enlarge it
        commands: ['juju exec -m {model} --application DATABASE -- df -h']
    retry: useless
    examples:
      - log: 'psycopg2.errors.DiskFull: could not extend file "base/1/2": No space left on device'
  - id: disk-full
    when:
      log: 'no space left on device|\[Errno 28\]|disk quota exceeded|database or disk is full|enough (free |disk )?space|disk (is )?full|insufficient (disk )?space|flood.stage (disk )?watermark'
    weight: grave
    cause: A disk is full.
    avoid: Deleting a database's files or write-ahead log to make room.
    advice:
      - title: Find the full disk, then free or enlarge it
        only: machines
        each: true
        commands:
          - juju ssh -m {model} {unit} df -h
          - juju ssh -m {model} {unit} df -i
      - title: Find the full volume, then free or enlarge it
        only: kubernetes
        commands:
          - kubectl -n {namespace} exec {pod} -c charm -- df -h
          - kubectl -n {namespace} get pvc
    retry: useless
    examples:
      - log: 'OSError: [Errno 28] No space left on device'
      - log: 'sqlite3.OperationalError: database or disk is full'
  - id: read-only-disk
    when: { log: 'read-only file system|input/output error|structure needs cleaning' }
    weight: grave
    cause: A file system is read-only or failing.
    usually: a disk error, the loss of a volume, or a path that the container or snap may not write
    advice:
      - title: Read the kernel's errors
        only: machines
        commands: ['juju ssh -m {model} {unit} sudo dmesg --level=err,crit']
      - &volumes
        title: See the state of its volumes
        only: kubernetes
        commands: ['kubectl -n {namespace} describe pod {pod}']
    retry: useless
    examples:
      - log: "OSError: [Errno 30] Read-only file system: '/var/lib/app/config.yaml'"
  - id: out-of-memory
    when: { log: '\b(OutOf)?MemoryError\b|cannot allocate memory|out of memory|not enough memory|insufficient memory' }
    weight: grave
    cause: A program ran out of memory.
    advice: &memory
      - title: See the memory, and what the kernel has killed
        only: machines
        commands:
          - juju ssh -m {model} {unit} free -m
          - juju ssh -m {model} {unit} sudo dmesg --level=err
      - title: See the pod's memory limits and restarts
        only: kubernetes
        commands: ['kubectl -n {namespace} describe pod {pod}']
    examples:
      - log: 'OSError: [Errno 12] Cannot allocate memory'
  - id: killed
    when: { log: 'died with <Signals\.SIGKILL|signal: killed|(exit status|exit code|with code):? (137|-9)\b' }
    cause: The hook, or a program that it ran, was killed.
    usually: a lack of memory, or a container that was restarted meanwhile
    advice: *memory
    examples:
      - log: 'hook "install" (via hook dispatching script: dispatch) failed: signal: killed'
  - id: open-files
    when:
      { log: 'too many open files|inotify (instance|watch) limit|limit of inotify|failed to create fsnotify watcher' }
    weight: grave
    cause: A limit on open files or inotify instances is used up.
    advice:
      - title: Compare the limits with what runs there, and raise the one that is reached
        only: machines
        commands: ['juju ssh -m {model} {unit} sysctl fs.inotify fs.file-nr']
      - title: On the pod's node, raise fs.inotify.max_user_instances and fs.inotify.max_user_watches with sysctl
        only: kubernetes
        commands: ['kubectl -n {namespace} get pods -o wide']
    retry: useless
    examples:
      - log: 'failed to create fsnotify watcher: too many open files'
  - id: kernel-setting
    when:
      log: 'max_map_count.{0,60}(too low|should be|must be)|(vm|fs|net)\.[\w.]{3,40} should be at (least|most)|sysctl: (permission denied|setting key|cannot stat)|unable to set params: \['
    cause: A kernel setting is not as the workload needs it, and a container cannot change its host's.
    advice:
      - title: Set it with sysctl on the host that runs the machine, container or pod
    retry: useless
    examples:
      - log: 'max virtual memory areas vm.max_map_count [65530] is too low, increase to at least [262144]'
  - id: kernel-module
    when: { log: 'modprobe: (FATAL|ERROR)|module \S{1,60} not found in directory /lib/modules' }
    cause: A kernel module cannot be loaded.
    usually: a container, which must have it loaded on its host, or a kernel without its linux-modules-extra package
    advice:
      - title: See which kernel it runs, and whether it is a container
        only: machines
        commands: ['juju ssh -m {model} {unit} hostnamectl']
    retry: useless
    examples:
      - log: 'modprobe: FATAL: Module openvswitch not found in directory /lib/modules/5.15.0-1-kvm'
  - id: processor
    when:
      log: 'illegal instruction|SIGILL|requires a cpu with avx|does not support x86-64-v\d|(exit status|exit code|with code):? 132\b|signal=ILL'
    cause: The program needs instructions that this processor lacks, such as AVX.
    advice:
      - title: See the processor's flags. A virtual machine needs its host's CPU model passed through
        commands: ['juju exec -m {model} --unit {unit} -- lscpu']
    retry: useless
    examples:
      - log: 'MongoDB 5.0+ requires a CPU with AVX support'
  - id: architecture
    when: { log: 'exec format error|no match for platform in manifest|wrong ELF class' }
    cause: A program was built for another processor architecture.
    advice:
      - title: Compare the architecture of its host with those that its charm revision and images were built for
        commands: ['juju show-application -m {model} {application}']
    retry: useless
    examples:
      - log: 'fork/exec /usr/bin/app: exec format error'
  - id: port-in-use
    when:
      {
        log: 'address already in use|port \S{1,20} (is )?already (in use|allocated)|ports? .{0,60}(is|are) not available',
      }
    weight: grave
    cause: Another program has a port that the workload needs.
    advice:
      - title: See what listens there, then stop it or give one of the two another port
        only: machines
        commands: ['juju ssh -m {model} {unit} sudo ss -ltnp']
      - title: Find which of its pod's services listens there, then stop it or give one of the two another port
        only: kubernetes
    retry: useless
    examples:
      - log: 'OSError: [Errno 98] Address already in use'
  - id: address-not-here
    when: { log: 'cannot assign requested address' }
    follow: address
    cause: A program tried to use an address that its host does not have.
    usually: an address that changed at a restart, or IPv6 that is turned off
    advice:
      - title: See its addresses
        only: machines
        commands: ['juju ssh -m {model} {unit} ip -brief address']
    retry: useless
    examples:
      - log: 'listen tcp 10.0.0.4:2380: bind: cannot assign requested address'
  - id: user-missing
    when: { log: 'get(pw|gr)(nam|uid|gid)\(\): .{0,10}not found|chown: invalid (user|group)|unknown (user|group):? \S' }
    cause: A system user or group that the charm needs does not exist.
    usually: a package that did not finish installing, an account that was deleted, or the wrong image
    advice:
      - title: Create it again, as reinstalling the package that owns it does
        only: machines
      - title: See whether its image is the one that this revision of the charm was made for
        only: kubernetes
        commands: ['juju resources -m {model} {application}']
    retry: useless
    examples:
      - log: 'KeyError: "getpwnam(): name not found: ''haproxy''"'
  - id: clock
    when:
      {
        log: 'clock skew|is not valid yet|not yet valid: current time \S+ is before|certificate is not yet valid|RequestTimeTooSkewed|used before issued',
      }
    cause: A clock is wrong, here or at the other end.
    advice:
      - title: Compare its clock with yours
        commands: ['juju exec -m {model} --unit {unit} -- date -u']
    examples:
      - log: 'E: Release file for http://archive.example/InRelease is not valid yet (invalid for another 2h)'
  - id: disk-in-use
    when:
      {
        log: 'device or resource busy|has (a filesystem|partitions|lvm signatures)|contains a filesystem|is already mounted|device is in use',
      }
    cause: A disk is in use, or holds something from before.
    avoid: Wiping it before you know whose data it holds.
    advice:
      - title: See what is on its disks
        only: machines
        commands: ['juju ssh -m {model} {unit} lsblk -f']
      - *volumes
    retry: useless
    examples:
      - log: 'Cannot use /dev/sdb: device is in use'
  - id: damaged-data
    when:
      log: 'could not locate a valid checkpoint|invalid checkpoint record|checksum (mismatch|failed|error)|\b(data|database|file|table|index|wal|log|segment)s? (is |are )?corrupt|corruption (in|detected)'
    weight: grave
    cause: Stored data is damaged.
    avoid: Deleting or resetting its files before you have a copy, and know that another member or a backup is whole.
    retry: useless
    examples:
      - log: 'PANIC:  could not locate a valid checkpoint record'
