/** The endpoint and the interface over which charms get their certificates. */
export const CERTIFICATES = 'certificates';
export const CERTIFICATES_INTERFACE = 'tls-certificates';
