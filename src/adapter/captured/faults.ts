/** An error of ours and not of the library, so `refuses` cannot make it a refusal. */
export class Fault extends Error {
  readonly invigilFault = true;
}

/** An input does not describe a call. */
export class BadInput extends Fault {
  constructor(cause: string, kind = "it") {
    super(`${kind} cannot take this input: ${cause}`);
  }
}

/** A call that changes a setting, or changes it back, threw. That is not the answer to the input's own call. */
export class FailedSetting extends Fault {
  constructor(error: unknown) {
    super(`a call of its setup or teardown failed: ${String(error)}`);
  }
}

/** A call that builds an object of the input threw. If that was a refusal, the answer is this value, which no call gives. */
export class Unbuilt extends Error {
  readonly invigilUnbuilt: object;

  constructor(kind: string, cause: unknown) {
    super(`${kind} could not build an object of the input`, { cause });
    this.invigilUnbuilt = { "invigil.unbuilt": kind };
  }
}

/** A call was stopped before it could act. */
export class SideEffect extends Fault {
  readonly effect: string;

  constructor(effect: string) {
    super(`it ${effect}. kindsOf stops that: to allow it, give this kind a handler of your own`);
    this.effect = effect;
  }
}
