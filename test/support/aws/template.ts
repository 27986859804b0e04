import { ACCOUNT, REGION } from './endpoint';

export const queueArn = (url) => `arn:aws:sqs:${REGION}:${ACCOUNT}:${url.split('/').at(-1)}`;
export const tableArn = (name) => `arn:aws:dynamodb:${REGION}:${ACCOUNT}:table/${name}`;

const pseudo = { Partition: 'aws', Region: REGION, AccountId: ACCOUNT };

/** Works out a template's `Ref`, `Fn::GetAtt` and `Fn::Sub`, from what was `made`: `{ Table: { Ref, Arn } }`. */
export function resolved(value, made) {
  if (Array.isArray(value)) return value.map((each) => resolved(each, made));
  if (typeof value !== 'object' || value === null) return value;
  if (value.Ref) return made[value.Ref]?.Ref ?? value.Ref;
  if (value['Fn::GetAtt']) return made[value['Fn::GetAtt'][0]]?.Arn ?? value['Fn::GetAtt'][0];
  if (value['Fn::Sub']) return value['Fn::Sub'].replace(/\$\{AWS::(\w+)\}/g, (_, name) => pseudo[name]);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, resolved(each, made)]));
}

/** Each `ACTION RESOURCE` that a resolved role allows. */
export function grantsOf({ Policies }) {
  const policies = Policies.filter((policy) => policy !== 'AWS::NoValue');
  return policies
    .flatMap(({ PolicyDocument }) => PolicyDocument.Statement)
    .flatMap(({ Action, Resource }) =>
      Action.flatMap((action) => [Resource].flat().map((resource) => `${action} ${resource}`)),
    );
}

/** The `ACTION RESOURCE` that a recorded call needs. */
export function grantFor({ service, operation, input }) {
  if (service === 'dynamodb') return `dynamodb:${operation} ${tableArn(input.TableName)}`;
  if (service === 'sqs') return `sqs:${operation.replace(/Batch$/, '')} ${queueArn(input.QueueUrl)}`;
  return `${service}:${operation} arn:aws:${service}:${REGION}:${ACCOUNT}:parameter${input.Name}`;
}
