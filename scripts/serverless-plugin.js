// Gives serverless.yml its `${site:…}` values and builds the bundles. At a deploy it also stores the site's secrets, and
// prints the Slack manifest.
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { stringify } from 'yaml';
import { stackOutputs, storeSecrets, warnOfLowConcurrency } from './account.js';
import { bundleHandler, importSource, readSite } from './lambda.js';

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
    // Without Slack the receiver is still deployed, and answers nothing.
    signingSecret: site.signingSecret ?? 'none',
    signingSecretArn: parameterArn(site.signingSecret ?? 'ssm:/juju-check/none'),
    workerSecretArns: site.workerSecrets.map(parameterArn),
  };
}

/** Every parameter that the site names, with the file in which `init` keeps its value, if it does. */
async function secretsOf({ config: { slack, proxies, heartbeat }, signingSecret, workerSecrets }, folder) {
  const { paths } = await importSource('cli/init/layout');
  const files = new Map([
    [slack?.botToken, paths.botToken],
    [signingSecret, paths.signingSecret],
    [heartbeat?.url, paths.heartbeat],
    [proxies[0].readToken, paths.readToken],
    [proxies[0].writeToken, paths.writeToken],
  ]);
  return [signingSecret ?? [], workerSecrets].flat().map((reference) => ({
    name: reference.slice('ssm:'.length),
    file: files.has(reference) ? join(folder, files.get(reference)) : undefined,
  }));
}

async function lastSteps({ SlackRequestUrl, TableName, AlarmTopic }, config, region, hasSlack) {
  const { slackManifest, shellLine } = await importSource('slack/manifest', 'text/shell');
  const subscribe = ['aws', 'sns', 'subscribe', '--region', region, '--topic-arn', AlarmTopic, '--protocol', 'email'];
  const inSlack = `At https://api.slack.com/apps, open the app's App Manifest page and save this in it:

${stringify(slackManifest(SlackRequestUrl))}
Then type /juju-check models in Slack. `;
  return `
${hasSlack ? inSlack : ''}To test each hop, and to hear of alarms:

  AWS_REGION=${region} ${shellLine('juju-check', 'doctor', '--config', config, '--table', TableName)}
  ${shellLine(...subscribe, '--notification-endpoint', 'YOUR_ADDRESS')}`;
}

export default class SitePlugin {
  #site;

  constructor(serverless, options, { log, writeText }) {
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
    const aws = serverless.getProvider('aws');
    const prepareAccount = async () => {
      const connection = await aws.getAwsSdkV3Config();
      const secrets = await secretsOf(await site(), dirname(given));
      const replace = options['replace-secrets'] === true;
      const missing = await storeSecrets(connection, secrets, { replace, log }).catch(({ message }) =>
        fail(`The secrets could not be stored in Parameter Store: ${message}`),
      );
      const lacks = missing.map(({ name, file }) => (file ? `${name} (save it in ${file})` : name));
      if (lacks.length > 0) fail(`Parameter Store lacks ${lacks.join(', ')}. Nothing was deployed.`);
      await warnOfLowConcurrency(connection, log);
    };
    const printLastSteps = async () => {
      const outputs = await stackOutputs(await aws.getAwsSdkV3Config(), aws.naming.getStackName());
      writeText(await lastSteps(outputs, given, aws.getRegion(), (await site()).config.slack !== undefined));
    };

    const usage = 'Store the secrets from their files even where Parameter Store has other values';
    this.commands = { deploy: { options: { 'replace-secrets': { usage, type: 'boolean' } } } };
    this.hooks = {
      'before:deploy:deploy': prepareAccount,
      finalize: async () => {
        if (serverless.processedInput.commands.join(' ') === 'deploy') await printLastSteps();
      },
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
