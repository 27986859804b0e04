// A large status has tens of thousands of objects whose keys are nearly all optional and mostly absent. zod, even
// compiled, pays for every key of the schema. This walks the same schema by the keys that are there, and copies nothing.
import * as z from 'zod';
import { isRecord } from './shape';

type Schema = z.core.$ZodType;
type Test = (value: unknown) => boolean;

const isTextOrNull: Test = (value) => typeof value === 'string' || value === null;

const isBare = (schema: Schema): boolean => !schema._zod.def.checks?.length;
const isText = (schema: Schema): boolean => schema instanceof z.ZodString && isBare(schema);

function ofObject(shape: Readonly<Record<string, Schema>>): Test {
  const tests = new Map(Object.entries(shape).map(([key, field]) => [key, testOf(field)]));
  const required = Object.keys(shape).filter((key) => !(shape[key] instanceof z.ZodOptional));
  return (value) => {
    if (!isRecord(value)) return false;
    for (const key in value) if (tests.get(key)?.(value[key]) === false) return false;
    return required.length === 0 || required.every((key) => key in value);
  };
}

function testOf(schema: Schema): Test {
  if (isBare(schema)) {
    if (schema instanceof z.ZodOptional) return testOf(schema.unwrap());
    if (schema instanceof z.ZodObject && !schema.def.catchall) return ofObject(schema.shape);
    if (schema instanceof z.ZodNullable) {
      if (isText(schema.unwrap())) return isTextOrNull;
      const test = testOf(schema.unwrap());
      return (value) => value === null || test(value);
    }
    if (schema instanceof z.ZodRecord && isText(schema.keyType)) {
      const test = testOf(schema.valueType);
      return (value) => isRecord(value) && Object.values(value).every(test);
    }
  }
  return (value) => z.validate(schema, value);
}

const tests = new WeakMap<Schema, Test>();

/** Whether parsed JSON or YAML can be used as it is. The schema must transform nothing. `false` leaves it to zod to say. */
export function fits<T>(schema: z.ZodType<T, T>, value: unknown): value is T {
  let test = tests.get(schema);
  if (!test) tests.set(schema, (test = testOf(schema)));
  return test(value);
}
