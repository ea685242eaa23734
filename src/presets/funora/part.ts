import type { Document, Json, Path, Place } from "../../suite/module-api.ts";
import { InvigilError, isArray, isNumber, isObject, valueAt } from "../../suite/module-api.ts";

/** A position in a document, which may hold nothing. Asking for the wrong type is an error at its line. */
export class SpecPart {
  readonly value: Json | undefined;
  private readonly document: Document;
  private readonly path: Path;

  constructor(document: Document, path: Path = []) {
    this.document = document;
    this.path = path;
    this.value = valueAt(document.value, path);
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  /** As the protocol spells it: `serialize.accept[7]`. */
  get reference(): string {
    return this.path.map((step, at) => (typeof step === "number" ? `[${step}]` : at > 0 ? `.${step}` : step)).join("");
  }

  readonly place = (): Place => this.document.at(this.path);

  at(step: string | number): SpecPart {
    return new SpecPart(this.document, [...this.path, step]);
  }

  reject(message: string, hint?: string): never {
    throw new InvigilError(`${this.reference || "the file"} ${message}`, { place: this.place(), hint });
  }

  present(): Json {
    return this.value === undefined ? this.reject("is missing") : this.value;
  }

  text(): string {
    const value = this.present();
    return typeof value === "string" && value !== "" ? value : this.reject("must be text, and not empty");
  }

  flag(): boolean {
    const value = this.present();
    return typeof value === "boolean" ? value : this.reject("must be true or false");
  }

  number(): number {
    const value = this.present();
    return isNumber(value) && +value >= 0 && +value < Infinity ? +value : this.reject("must be a number, 0 or more");
  }

  count(): number {
    return Number.isSafeInteger(this.number()) ? this.number() : this.reject("must be a whole number");
  }

  items(): SpecPart[] {
    const value = this.present();
    return isArray(value) ? value.map((_, index) => this.at(index)) : this.reject("must be a list");
  }

  nonEmptyItems(): SpecPart[] {
    const items = this.items();
    return items.length > 0 ? items : this.reject("is empty");
  }

  /** A map's keys, except `_`, which holds a comment. */
  keys(known?: readonly string[]): string[] {
    const value = this.present();
    if (!isObject(value)) this.reject("must be a map");
    const keys = Object.keys(value).filter((key) => key !== "_");
    const unknown = keys.find((key) => known && !known.includes(key));
    if (unknown !== undefined) this.at(unknown).reject("is an unknown key", `The keys are ${known?.join(", ")}.`);
    return keys;
  }
}
