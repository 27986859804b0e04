export const INSTALLED_FOLDER = '/etc/juju-check';

export const proxyUnit = `[Unit]
Description=juju-check proxy
Wants=network-online.target
After=network-online.target

[Service]
User=juju-check
# Node and juju-check must be installed outside /home and /root, which the service cannot see.
ExecStart=/usr/bin/env juju-check proxy --config ${INSTALLED_FOLDER}/proxy.yaml
ExecReload=/bin/kill -HUP $MAINPID
Restart=always
RestartSec=5

# MemoryDenyWriteExecute is left out, since Node compiles as it runs.
CapabilityBoundingSet=
LockPersonality=yes
NoNewPrivileges=yes
PrivateDevices=yes
PrivateTmp=yes
ProtectClock=yes
ProtectControlGroups=yes
ProtectHome=yes
ProtectHostname=yes
ProtectKernelLogs=yes
ProtectKernelModules=yes
ProtectKernelTunables=yes
ProtectProc=invisible
ProtectSystem=strict
RemoveIPC=yes
RestrictAddressFamilies=AF_INET AF_INET6 AF_UNIX AF_NETLINK
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
SystemCallArchitectures=native
SystemCallErrorNumber=EPERM
SystemCallFilter=@system-service
UMask=0077

[Install]
WantedBy=multi-user.target
`;
