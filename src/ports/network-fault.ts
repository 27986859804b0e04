interface NetworkFault {
  readonly fault: 'tls' | 'bad-reply' | 'unreachable';
  /** Node's own words, such as `certificate has expired` or `connect ECONNREFUSED 10.0.0.1:443`. */
  readonly detail: string;
}

/** Sorts the error of a socket that failed. */
export function networkFault(error: Error): NetworkFault {
  const code = 'code' in error && typeof error.code === 'string' ? error.code : '';
  // OpenSSL's text for a peer that does not speak TLS is a trace of its own source files.
  if (code === 'EPROTO' || code.startsWith('ERR_SSL')) return { fault: 'bad-reply', detail: 'it does not speak TLS' };
  if (code.startsWith('HPE_')) return { fault: 'bad-reply', detail: 'it does not speak HTTP' };
  const detail = (error.message.split('\n', 1)[0] ?? '').slice(0, 200) || code;
  return { fault: /CERT|ERR_TLS|UNABLE_TO_|INVALID_CA/.test(code) ? 'tls' : 'unreachable', detail };
}
