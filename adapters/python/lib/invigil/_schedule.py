"""Decides where and when handlers run."""

import inspect
import os
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, Optional


class Scheduler:
    """Runs one job at a time on the calling thread, or several on a pool. All async code shares one event loop.

    `asyncio` and the pool are imported only when they are needed, since they double the start-up time.
    """

    def __init__(self, concurrency: int) -> None:
        self.pool: Any = None
        self.loop: Any = None
        self.lock = threading.Lock()
        self.latest: dict[int, Any] = {}
        if concurrency > 1:
            from concurrent.futures import ThreadPoolExecutor

            self.pool = ThreadPoolExecutor(concurrency)

    def submit(self, job: Callable[[], None], conversation: Optional[int], last: bool) -> None:
        if self.pool is None:
            job()
            return
        future = self.pool.submit(run_after, self.latest.pop(conversation, None), job)
        if not last:
            self.latest[conversation] = future

    def wait(self, value: Any) -> Any:
        """The value itself, or the result of awaiting it."""
        if not inspect.isawaitable(value):
            return value
        import asyncio

        async def settle() -> tuple[Any, Optional[BaseException]]:
            # A SystemExit that reached the loop would stop it, and leave every other handler waiting.
            try:
                return await value, None
            except BaseException as error:
                return None, error

        with self.lock:
            if self.loop is None:
                self.loop = asyncio.new_event_loop()
                if self.pool:
                    threading.Thread(target=run_after, args=(None, self.loop.run_forever), daemon=True).start()
        if self.pool:
            result, error = asyncio.run_coroutine_threadsafe(settle(), self.loop).result()
        else:
            result, error = self.loop.run_until_complete(settle())
        if error is not None:
            raise error
        return result

    def finish(self) -> None:
        if self.pool:
            self.pool.shutdown()


def run_after(earlier: Any, job: Callable[[], None]) -> None:
    """Runs a job off the main thread, where an exit would otherwise end only the thread."""
    try:
        if earlier:
            earlier.result()
        job()
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            os._exit(stop.code or 0)
        print(stop.code, file=sys.stderr, flush=True)
        os._exit(1)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
