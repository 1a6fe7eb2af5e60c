/** The API's answers. `npm run check` generates their types from the OpenAPI schema, so a build needs none. */

import type { components } from "../../generated/api";
import type { TreeDocument } from "../tree/model";

type Schemas = components["schemas"];

/** The schema says only that a tree is an object and that an interval is a list. */
type Field<Name, T> = [Name, Record<string, unknown>] extends ["tree", T]
  ? TreeDocument | Extract<T, null>
  : Name extends "interval"
    ? [low: number, high: number] | Extract<T, null>
    : Answer<T>;

/** An answer has every field, also those that a request may leave out. */
type Answer<T> = T extends (infer Item)[]
  ? Answer<Item>[]
  : T extends object
    ? { [Name in keyof T]-?: Field<Name, Required<T>[Name]> }
    : T;

/** A component of the schema. `Finer` gives the types of fields that it leaves open. */
export type Api<
  Name extends keyof Schemas,
  Finer extends Record<Exclude<keyof Finer, keyof Schemas[Name]>, never> = Record<never, never>,
> = Omit<Answer<Schemas[Name]>, keyof Finer> & Finer;
