/** The kind of a refusal. The names are stable, and later releases may add to them. */
export type Code =
  | "out-of-range"
  | "missing"
  | "not-applicable"
  | "unknown"
  | "repeated"
  | "invalid"
  | "syntax"
  | "forbidden"
  | "bad-answer"
  | "out-of-turn"
  | "over-budget"
  | "newer-save"
  | "locked"
  | "io"
  | "usage"
  | "script";

/** The serialized form of a `Refusal`, as the library returns it and a worker posts it. */
export interface RefusalData {
  code: Code;
  place?: string;
  field?: string;
  message: string;
  key?: string;
  arguments?: Readonly<Record<string, string>>;
}

/** The error that a failed call throws. The package throws no other type. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly code: Code;
  /** The scenario's label, or a script's name and line, such as `pact.rhai:12`. May be empty. */
  readonly place: string;
  /** The path of the field at fault, such as `summoner.bound[2].pow`. May be empty. */
  readonly field: string;
  /** The message, without the place and the field. */
  readonly reason: string;
  /** The stable key of the message, such as `engine.out_of_range`. May be empty. */
  readonly key: string;
  /** The text of each of the message's arguments, by name, such as `min`. May be empty. */
  readonly arguments: Readonly<Record<string, string>>;

  constructor(data: RefusalData) {
    const { code, place = "", field = "", message, key = "" } = data;
    super([place, field, message].filter(Boolean).join(": "));
    this.code = code;
    this.place = place;
    this.field = field;
    this.reason = message;
    this.key = key;
    this.arguments = data.arguments ?? {};
  }

  toJSON(): RefusalData {
    const { code, place, field, reason, key } = this;
    return { code, place, field, message: reason, key, arguments: this.arguments };
  }
}
