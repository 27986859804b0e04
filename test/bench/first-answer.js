// Prints a bundle's first answer to an event, and the time from the start of its import.
import { pathToFileURL } from 'node:url';

const [bundle, event] = process.argv.slice(2);
const start = performance.now();
const { handler } = await import(pathToFileURL(bundle).href);
const answer = await handler(JSON.parse(event), {});
console.log(JSON.stringify({ ms: performance.now() - start, answer }));
process.exit();
