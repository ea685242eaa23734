"""A clock that a test froze with freezegun is no mock: its time goes into the input, and is set again for the call."""

import sys
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from functools import cache
from typing import Any, Optional

from ._tags import tagged

NOW = "invigil.now"
FREEZER = "freezegun.api"


def frozen_time() -> Optional[dict[str, Any]]:
    """As a tag, if the clock stands still, and in UTC."""
    api = sys.modules.get(FREEZER)
    if api is None or not api.freeze_factories or api.tz_offsets[-1]:
        return None
    clock = api.freeze_factories[-1]
    is_still = type(clock) is api.FrozenDateTimeFactory
    return tagged("date", f"{clock().replace(tzinfo=None).isoformat()}Z") if is_still else None


def is_freezers(value: Any) -> bool:
    return getattr(value, "__module__", None) == FREEZER


def frozen_at(now: datetime) -> AbstractContextManager[Any]:
    # Only a suite whose tests used it needs it.
    from freezegun import freeze_time

    return freeze_time(now)


@cache
def prepare_clock() -> None:
    """The first freeze searches every module, which a process that forks need do only once."""
    with suppress(ImportError), frozen_at(datetime(2000, 1, 1)):
        pass
