import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { issueCertificate } from '../../local/certificate';
import { InputError } from '../../ports/input-error';
import { count } from '../../text/wording';
import { exitCodes } from '../options';
import { inert, print } from '../terminal';
import { choicesFor, keptCertificate, type InitFlags } from './choices';
import { botConfiguration, botJsonSchema, proxyConfiguration, proxyJsonSchema } from './configurations';
import { exampleGrant, jujuUserScript, rbacForFixing, rbacForLooking } from './grants';
import { passwordPath, paths, type Choices } from './layout';
import { manifestFor, nextSteps } from './next-steps';
import { botInstaller, botUnit, proxyInstaller, proxyUnit } from './systemd';

export interface Setup {
  readonly choices: Choices;
  readonly written: readonly string[];
  readonly kept: readonly string[];
  /** Why the certificate that is there cannot be used. */
  readonly problem?: string;
}

type Files = Record<string, string>;

const certificatePaths = [paths.key, paths.cert, paths.ca];

const newSecret = (): string => `${randomBytes(32).toString('hex')}\n`;

function filesFor(choices: Choices): Files {
  const { serve, controllers } = choices;
  return {
    '.gitignore': '*.key\n*.password\n*.secret\n*.token\n/state/\nproxy-state/\n',
    [paths.bot]: botConfiguration(choices),
    [paths.botSchema]: botJsonSchema(),
    [paths.manifest]: stringify(manifestFor(serve)),
    // Empty, so that what is pasted into them is private from the start.
    [paths.botToken]: '',
    [serve ? paths.appToken : paths.signingSecret]: '',
    [paths.clusterToken]: '',
    [paths.jujuUser]: jujuUserScript(controllers),
    [paths.rbacLook]: rbacForLooking(),
    ...rbacForFixing(exampleGrant(controllers)),
    [paths.proxy]: proxyConfiguration(choices),
    [paths.proxySchema]: proxyJsonSchema(),
    [paths.unit]: proxyUnit,
    [paths.installer]: proxyInstaller,
    ...(serve && { [paths.botUnit]: botUnit, [paths.botInstaller]: botInstaller }),
    [paths.readToken]: newSecret(),
    [paths.writeToken]: newSecret(),
    ...Object.fromEntries(controllers.map((each) => [passwordPath(each), each.jaas ? '' : newSecret()])),
  };
}

async function certificateFiles(host: string): Promise<Files> {
  const { ca, cert, key } = await issueCertificate([host]);
  return { [paths.key]: key, [paths.cert]: cert, [paths.ca]: ca };
}

/** The authority's key is not kept, so none of the three files can be made to fit the others. */
async function certificateProblem(folder: string, host: string): Promise<string | undefined> {
  const mend = `For a new one, remove what there is of ${certificatePaths.join(', ')} and run init again.`;
  const missing = certificatePaths.filter((path) => !existsSync(join(folder, path)));
  if (missing.length > 0) return `The proxy's certificate lacks ${missing.join(' and ')}. ${mend}`;
  const certificate = await keptCertificate(folder);
  const named = isIP(host) ? certificate?.checkIP(host) : certificate?.checkHost(host);
  return named === undefined ? `The proxy's certificate does not name ${host}. ${mend}` : undefined;
}

/** False where there is a file already. */
function create(path: string, text: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, text, { flag: 'wx', mode: 0o600 });
    return true;
  } catch (error) {
    if (!(error instanceof Error && 'code' in error && 'syscall' in error)) throw error;
    if (error.code === 'EEXIST' && error.syscall === 'open') return false;
    throw new InputError(`Cannot write ${path} (${error.message}). Mend that, and run init again for the rest.`);
  }
}

/** Writes the files that the folder lacks, and changes none that it has. */
export async function writeSetup(folder: string, flags: InitFlags, environment = process.env): Promise<Setup> {
  const choices = await choicesFor(folder, flags, environment);
  const keptOfCertificate = certificatePaths.filter((path) => existsSync(join(folder, path)));
  const files = { ...filesFor(choices), ...(keptOfCertificate.length === 0 && (await certificateFiles(choices.host))) };
  const written: string[] = [];
  const kept: string[] = [...keptOfCertificate];
  for (const [path, text] of Object.entries(files)) (create(join(folder, path), text) ? written : kept).push(path);
  return { choices, written, kept, problem: await certificateProblem(folder, choices.host) };
}

export async function runInit(folder: string, flags: InitFlags): Promise<number> {
  const { choices, written, kept, problem } = await writeSetup(folder, flags);
  const unknown = choices.controllers.filter(({ addresses }) => addresses.length === 0).map(({ name }) => name);
  const lines = [
    `Wrote ${count(written.length, 'file')} in ${folder}.`,
    ...written.map((path) => `  ${path}`),
    ...(kept.length > 0 ? [`Kept ${count(kept.length, 'file')}. No option changes a file that exists.`] : []),
    ...(unknown.length > 0 && written.includes(paths.proxy)
      ? [`The Juju client has no address for ${unknown.join(', ')}, so ${paths.proxy} has a placeholder.`]
      : []),
    '',
    ...(problem === undefined ? ['Next:', ...nextSteps(folder, choices, { byHand: true })] : [problem]),
  ];
  print(lines.map(inert).join('\n'));
  return problem === undefined ? exitCodes.passed : exitCodes.failed;
}
