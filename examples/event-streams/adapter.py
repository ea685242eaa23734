"""PyPI's launchdarkly-eventsource as a subject."""

from collections.abc import Generator
from contextlib import closing
from itertools import takewhile
from typing import Optional

from invigil import Context, serve
from ld_eventsource import SSEClient
from ld_eventsource.actions import Event, Fault
from ld_eventsource.config import ErrorStrategy
from ld_eventsource.errors import HTTPContentTypeError, HTTPStatusError

Item = dict[str, str]

# The library leaves it to its user when to reconnect. These are the replies that it rejects.
REJECTED = (HTTPStatusError, HTTPContentTypeError)
RECONNECT = ErrorStrategy.from_lambda(lambda error: (isinstance(error, REJECTED), None))


def listen(url: str) -> Generator[Optional[Item], None, None]:
    """Yields each event, and None whenever the client loses its connection, until the client gives up."""
    with SSEClient(url, initial_retry_delay=0.01, error_strategy=RECONNECT) as client:
        try:
            for action in client.all:
                if isinstance(action, Event):
                    yield {"type": action.event, "data": action.data, "id": action.last_event_id or ""}
                elif isinstance(action, Fault):
                    yield None
        except REJECTED:
            return


def read(_: None, context: Context) -> list[Item]:
    with closing(listen(context.url)) as items:
        return list(takewhile(bool, items))


def follow(_: None, context: Context) -> list[Item]:
    return [item for item in listen(context.url) if item]


def next_event(_: None, context: Context) -> Optional[Item]:
    items = context.state.setdefault("items", listen(context.url))
    item = next(items, None)
    if context.last:
        items.close()
    return item


serve(name="launchdarkly-eventsource", concurrency=8, kinds={"read": read, "follow": follow, "next": next_event})
