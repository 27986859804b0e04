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

const INTERFACE_ACTIONS = [
  'ec2:AssignPrivateIpAddresses',
  'ec2:CreateNetworkInterface',
  'ec2:DeleteNetworkInterface',
  'ec2:DescribeNetworkInterfaces',
  'ec2:DescribeSubnets',
  'ec2:UnassignPrivateIpAddresses',
];

/** Lambda joins a VPC with the function's role. Only calls from the function's own code name a source function. */
const VPC_POLICY = {
  PolicyName: 'vpc',
  PolicyDocument: {
    Version: '2012-10-17',
    Statement: [
      { Effect: 'Allow', Action: INTERFACE_ACTIONS, Resource: '*' },
      {
        Effect: 'Deny',
        Action: INTERFACE_ACTIONS,
        Resource: '*',
        Condition: { ArnLike: { 'lambda:SourceFunctionArn': arn('lambda:*:*:function:*') } },
      },
    ],
  },
};

function variablesOf(site) {
  return {
    vpc: site.vpc ?? null,
    vpcPolicy: site.vpc ? VPC_POLICY : { Ref: 'AWS::NoValue' },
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
        const { artifact } = serverless.service.getFunction(name).package;
        await writeFile(inService(artifact), zipSync(files, ZIP_OPTIONS));
      }
    };
    this.hooks = {
      initialize: () => {
        const [command] = serverless.processedInput.commands;
        const deploying = command === 'deploy';
        if (deploying && !given) fail(`There is no ${SETUP}. Run "juju-check init", or set JUJU_CHECK_CONFIG.`);
        if (deploying && !regionGiven) fail('Set AWS_REGION to the region that holds the secrets.');
        if (command === 'remove' && !regionGiven) fail('Set AWS_REGION to the region of the stack.');
        if (!given) log.notice(`There is no ${SETUP}, so this uses ${EXAMPLE}.`);
      },
      'before:package:createDeploymentArtifacts': bundle,
      'before:deploy:function:packageFunction': bundle,
    };
  }
}
