/** An error that Funora's contract names. Any other exception is a fault of the caller or of this program. */
export class Refusal extends Error {
  override readonly name: "ValidationError" | "UnsupportedCapabilityError" | "ExperimentalCapabilityError";

  constructor(name: Refusal["name"], message: string) {
    super(message);
    this.name = name;
  }
}
