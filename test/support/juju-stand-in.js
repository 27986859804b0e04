// Stands in for the juju client. It answers from the script in $STAND_IN, and records each call beside it.
import { appendFileSync, readFileSync } from 'node:fs';

const script = process.env.STAND_IN;
const command = process.argv.slice(2).join(' ');
const { JUJU_MODEL, JUJU_CONTROLLER } = process.env;
appendFileSync(`${script}.calls`, `${command}\n`);

const earlier =
  readFileSync(`${script}.calls`, 'utf8')
    .split('\n')
    .filter((line) => line === command).length - 1;
const [, answers] =
  Object.entries(JSON.parse(readFileSync(script, 'utf8'))).find(([pattern]) => new RegExp(pattern).test(command)) ?? [];
const answer = Array.isArray(answers) ? (answers[earlier] ?? answers.at(-1)) : answers;
const error =
  JUJU_MODEL || JUJU_CONTROLLER
    ? 'the environment names another model'
    : answer === undefined
      ? `unknown: ${command}`
      : answer.error;

if (error) {
  process.stderr.write(`ERROR ${error}\n`);
  process.exitCode = 1;
} else {
  process.stdout.write(typeof answer === 'string' ? answer : JSON.stringify(answer));
}
