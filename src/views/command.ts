export const SLASH_COMMAND = '/juju-check';
