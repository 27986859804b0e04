// Given to `node --import`, it writes the process's peak resident memory, in bytes, to descriptor 3 at exit.
import { writeSync } from 'node:fs';

process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS * 1024)));
