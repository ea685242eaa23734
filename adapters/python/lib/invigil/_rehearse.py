"""Finds the captured calls that cannot be cases: those whose answers are not a matter of their input alone."""

import math
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Optional

from ._trial import Call, Outcome

UNSTEADY = "its answer changes from one run to the next"
DISTURBS = "it changes what later calls answer"
# Each search for a call that disturbs another takes many processes, so after this many its whole kind goes.
MAX_SEARCHES = 3
# Where one input of a kind answers by chance, the others may have agreed by luck, so they are asked many times.
DOUBTED_ROUNDS, DOUBTED_SECONDS = (2, 8, 32, 128), 10


def for_effect(effect: str) -> str:
    return f"it has side effects: on some input it {effect}"


class Rehearsal:
    def __init__(self, try_calls: Callable[[Sequence[Call]], list[Outcome]], processes: int) -> None:
        """`processes` is about how many may be started to ask each call alone."""
        self.try_calls, self.processes = try_calls, processes
        self.kept: dict[Call, Optional[bytes]] = {}
        self.left_out: dict[Call, str] = {}
        self.searches: Counter[str] = Counter()

    def sift(self, calls: Sequence[Call]) -> dict[Call, str]:
        """Why each call must be left out, for those that must. The calls are in the tests' order."""
        self.kept = dict.fromkeys(calls)
        for call, outcome in self.alone(calls):
            if outcome.effect is not None:
                self.drop_kind(call.kind, for_effect(outcome.effect))
            elif outcome.answer is None:
                self.drop(call, "without its tests it hangs, or ends the process")
            elif call in self.kept:
                self.kept[call] = outcome.answer
        by_kind = sorted(calls, key=lambda call: call.kind)
        # A call may disturb itself, and `run --repeat` and `compare` make it more than once.
        twice = [call for call in by_kind for _ in range(2)]
        orders = [calls, twice, by_kind[::-1], random.Random(0).sample(calls, len(calls))]
        # A call that is dropped may have been undoing what another did, so all the orders are tried again.
        while not all(self.holds_in([call for call in order if call in self.kept]) for order in orders):
            pass
        for kind in {call.kind for call, why in self.left_out.items() if why == UNSTEADY}:
            self.drop_lucky(kind)
        return self.left_out

    def drop_lucky(self, kind: str) -> None:
        end = time.monotonic() + DOUBTED_SECONDS
        for rounds in DOUBTED_ROUNDS:
            order = [call for call in self.kept if call.kind == kind] * rounds
            if not order or time.monotonic() > end:
                return
            for call, outcome in zip(order, self.try_calls(order)):  # noqa: B905
                if outcome.answer != self.kept.get(call):
                    self.drop(call, UNSTEADY)

    def alone(self, calls: Sequence[Call]) -> Iterator[tuple[Call, Outcome]]:
        """If there are too many calls for a process each, some of one kind share one."""
        size = math.ceil(len(calls) / self.processes)
        by_kind: dict[str, list[Call]] = {}
        for call in calls:
            by_kind.setdefault(call.kind, []).append(call)
        for waiting in by_kind.values():
            at = 0
            while at < len(waiting) and waiting[at] in self.kept:
                batch = waiting[at : at + size]
                outcomes = self.try_calls(batch)
                at += len(outcomes)
                yield from zip(batch, outcomes)  # noqa: B905

    def holds_in(self, order: list[Call]) -> bool:
        """Whether each call answers as it did alone. If not, at least one is dropped."""
        outcomes = self.try_calls(order) if order else []
        places = [at for at, outcome in enumerate(outcomes) if outcome.answer != self.kept[order[at]]]
        if not places:
            return True
        wrong = list(dict.fromkeys(order[at] for at in places))
        unsteady = [call for call, outcome in self.alone(wrong) if outcome.answer != self.kept[call]]
        for call in unsteady:
            self.drop(call, UNSTEADY)
        if unsteady:
            return False
        culprit = self.culprit_for(wrong[0], order[: places[0]])
        call, why = (wrong[0], UNSTEADY) if culprit is None else (culprit, DISTURBS)
        self.drop(call, why)
        self.searches[call.kind] += 1
        if self.searches[call.kind] >= MAX_SEARCHES:
            self.drop_kind(call.kind, why)
        return False

    def culprit_for(self, call: Call, earlier: list[Call]) -> Optional[Call]:
        """The earlier call after which this one answers otherwise. None if that is chance."""

        def differs_after(count: int) -> bool:
            return self.try_calls([*earlier[:count], call])[-1].answer != self.kept[call]

        low, high = 0, len(earlier)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if differs_after(middle) else (middle, high)
        is_repeatable = high > low and all(differs_after(high) and not differs_after(low) for _ in range(4))
        return earlier[low] if is_repeatable else None

    def drop(self, call: Call, why: str) -> None:
        self.kept.pop(call, None)
        self.left_out.setdefault(call, why)

    def drop_kind(self, kind: str, why: str) -> None:
        for call in [each for each in self.kept if each.kind == kind]:
            self.drop(call, why)
