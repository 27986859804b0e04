import * as z from 'zod';
import { applicationName, endpointName, machineId, message, storageId, unitName, word } from './fields';

/** Every time in a snapshot is ISO 8601 in UTC. */
export const timeSchema = z.iso.datetime();

/** `value` is an open set of words, since Juju adds to it. It is empty when the input gives none. */
export const stateSchema = z.object({ value: z.string(), message, since: timeSchema.optional() });

const lifeSchema = z.enum(['alive', 'dying', 'dead']);

const unitSchema = z.object({
  name: unitName,
  workload: stateSchema,
  /** For a running hook the message is `running NAME hook`, whatever the input's format. */
  agent: stateSchema,
  /** Absent where the input does not say. */
  life: lifeSchema.optional(),
  leader: z.boolean(),
  /** A subordinate has its principal's machine. */
  machine: machineId.optional(),
  principal: unitName.optional(),
  /** The pod's name, or its UID where no StatefulSet owns it. */
  providerId: word.optional(),
  address: word.optional(),
  /** The charm that the unit still runs while its application has moved to another. */
  upgradingFrom: z.string().optional(),
  agentVersion: z.string().optional(),
});

const applicationSchema = z.object({
  name: applicationName,
  /** The bare name, such as `kubernetes-master`. Absent in a paste with no App section. */
  charm: word.optional(),
  /** Only where it can be given to `Charms.CharmInfo`. */
  charmUrl: z.string().optional(),
  channel: word.optional(),
  revision: z.number().optional(),
  status: stateSchema,
  life: lifeSchema.optional(),
  /** The wanted number of pods, on Kubernetes only. */
  scale: z.number().optional(),
  /** The charm's endpoint names, from its bindings. */
  endpoints: z.array(endpointName).optional(),
  /** A subordinate's units are here, not under their principals. */
  units: z.array(unitSchema),
});

export const votes = ['has-vote', 'no-vote', 'adding-vote', 'removing-vote'] as const;

/** Containers are listed beside their hosts, with ids such as `0/lxd/1`. */
const machineSchema = z.object({
  id: machineId,
  agent: stateSchema,
  instance: stateSchema.optional(),
  /** The cloud's name for it, once it has an instance. */
  instanceId: word.optional(),
  life: lifeSchema.optional(),
  address: word.optional(),
  agentVersion: z.string().optional(),
  /** Such as `ubuntu@22.04`, or `jammy` before Juju 3. */
  base: word.optional().catch(undefined),
  zone: word.optional().catch(undefined),
  /** On a controller's machines only, in the client's words. `adding-vote` wants a vote and has none. */
  vote: z.enum(votes).optional(),
});

/** A storage instance, such as `pgdata/0`, with the status of its filesystem or volume. */
const storageSchema = z.object({
  id: storageId,
  unit: unitName.optional(),
  status: stateSchema,
  life: lifeSchema.optional(),
});

const relationSchema = z.object({
  interface: z.string().optional(),
  /** One for a peer relation, otherwise two. */
  endpoints: z.array(
    z.object({
      application: applicationName,
      name: endpointName.optional(),
      role: z.enum(['provider', 'requirer', 'peer']).optional(),
    }),
  ),
  status: stateSchema.optional(),
});

const endpointSchema = z.object({
  name: endpointName,
  role: z.enum(['provider', 'requirer', 'peer']),
  interface: z.string(),
});

/** A consumed offer (SAAS). */
const remoteApplicationSchema = z.object({
  name: applicationName,
  url: word.optional(),
  status: stateSchema,
  endpoints: z.array(endpointSchema).optional(),
});

/** An offer that this model makes. */
const offerSchema = z.object({ name: word, application: applicationName, endpoints: z.array(endpointSchema) });

/** What Juju says of a model. An absent list is unknown, which is not the same as empty. */
export const statusSchema = z.object({
  model: z.object({
    name: word.optional(),
    controller: word.optional(),
    type: z.enum(['iaas', 'caas']).optional(),
    /** The model's agent version, which can lag behind its controller's. */
    version: word.optional(),
    /** Known only over Juju's API. */
    controllerVersion: word.optional(),
    status: stateSchema.optional(),
    /** When a migration that has not ended began. The status's own time moves at every step. */
    migratingSince: timeSchema.optional(),
  }),
  /** When the status was taken, as far as its own timestamps tell. */
  takenAt: timeSchema.optional(),
  applications: z.array(applicationSchema),
  machines: z.array(machineSchema).optional(),
  relations: z.array(relationSchema).optional(),
  remoteApplications: z.array(remoteApplicationSchema),
  /** Juju shows them only to the model's admins, so an empty list is known only of a status that an admin read. */
  offers: z.array(offerSchema).optional(),
  storage: z.array(storageSchema).optional(),
  /** What an input that looks cut or damaged lacks, a sentence each. A status with any is never healthy. */
  gaps: z.array(z.string()).optional(),
  /** Set for a paste that lacks some units or all, so that a unit that is not there may yet exist. */
  unitsOmitted: z.boolean().optional(),
  /** The command above a paste asked for only part of the model. */
  isFiltered: z.boolean().optional(),
  /** There was no status, and this stands in for one with what a log shows. Its first gap says so. */
  isFromLog: z.boolean().optional(),
});

/** Each action's parameters, by its name. */
export const actionsSchema = z.record(word, z.array(z.object({ name: word, required: z.boolean() })));

export const charmSchema = z.object({
  subordinate: z.boolean(),
  endpoints: z.array(endpointSchema.extend({ optional: z.boolean() })),
  /** The names of its configuration options, and of its actions. */
  options: z.array(word).optional(),
  actions: z.array(word).optional(),
  parameters: actionsSchema.optional(),
});

export type State = z.infer<typeof stateSchema>;
export type Unit = z.infer<typeof unitSchema>;
export type Application = z.infer<typeof applicationSchema>;
export type Machine = z.infer<typeof machineSchema>;
export type Storage = z.infer<typeof storageSchema>;
export type Relation = z.infer<typeof relationSchema>;
export type RemoteApplication = z.infer<typeof remoteApplicationSchema>;
export type Offer = z.infer<typeof offerSchema>;
export type Status = z.infer<typeof statusSchema>;
export type Actions = z.infer<typeof actionsSchema>;
export type Charm = z.infer<typeof charmSchema>;
