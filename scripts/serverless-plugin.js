// Gives serverless.yml its `${site:…}` values, and builds the bundles whenever the service is packaged.
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { bundleHandler, readSite } from './lambda.js';

const SETUP = 'juju-check-setup/juju-check.yaml';
const EXAMPLE = 'docs/examples/juju-check.yaml';

/** Unix files that anyone may read, as Lambda needs, with a fixed time so that the same code gives the same zip. */
const ZIP_OPTIONS = { os: 3, attrs: 0o100644 << 16, mtime: '2000-01-01T00:00' };

const arn = (rest) => ({ 'Fn::Sub': `arn:\${AWS::Partition}:${rest}` });
const parameterArn = (reference) => arn(`ssm:\${AWS::Region}:\${AWS::AccountId}:parameter${reference.slice(4)}`);

function variablesOf(site) {
  return {
    vpc: site.vpc ?? null,
    vpcPolicies: site.vpc ? [arn('iam::aws:policy/service-role/AWSLambdaVPCAccessExecutionRole')] : null,
    signingSecret: site.signingSecret,
    signingSecretArn: parameterArn(site.signingSecret),
    workerSecretArns: site.workerSecrets.map(parameterArn),
  };
}

export default class SitePlugin {
  #site;

  constructor(serverless, options, { log }) {
    const fail = (message) => {
      throw new serverless.classes.Error(message);
    };
    const inService = (path) => join(serverless.serviceDir, path);
    const given = process.env.JUJU_CHECK_CONFIG || (existsSync(inService(SETUP)) ? inService(SETUP) : undefined);
    const site = () => (this.#site ??= readSite(given ?? inService(EXAMPLE)).catch(({ message }) => fail(message)));

    this.configurationVariablesSources = {
      site: { resolve: async ({ address }) => ({ value: variablesOf(await site())[address] }) },
    };

    const regionGiven = Boolean(options.region ?? process.env.AWS_REGION);
    // Serverless would make the zips by walking the whole checkout once for each function.
    const bundle = async () => {
      await mkdir(inService('.serverless'), { recursive: true });
      for (const name of serverless.service.getAllFunctions()) {
        const { files } = await bundleHandler(name, (await site()).config);
        const artifact = `.serverless/${name}.zip`;
        await writeFile(inService(artifact), zipSync(files, ZIP_OPTIONS));
        serverless.service.getFunction(name).package = { artifact };
      }
    };
    this.hooks = {
      initialize: () => {
        const deploying = serverless.processedInput.commands[0] === 'deploy';
        if (deploying && !given) fail(`There is no ${SETUP}. Run "juju-check init", or set JUJU_CHECK_CONFIG.`);
        if (deploying && !regionGiven) fail('Set AWS_REGION to the region that holds the secrets.');
        if (!given) log.notice(`There is no ${SETUP}, so this uses ${EXAMPLE}.`);
      },
      'before:package:createDeploymentArtifacts': bundle,
      'before:deploy:function:packageFunction': bundle,
    };
  }
}
