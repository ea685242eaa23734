"""Runs a library's tests, and writes down the arguments with which they call its public functions.

    python capture.py MODULE FOLDER RUNNER [ARG...]

RUNNER is a module such as unittest or pytest. FOLDER gets a FUNCTION.jsonl for each function that was called, with
the arguments of one call, by name, on each line. Results are not kept: `invigil record` asks for them.
"""

import functools
import importlib
import inspect
import json
import runpy
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any

calls: defaultdict[str, list[str]] = defaultdict(list)
left_out: Counter[str] = Counter()
# What the library calls on its way is not part of what a port must do.
inside = ContextVar("inside", default=False)


def line_for(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> str | None:
    """None for a call that JSON would change, as it does a tuple or a key that is no string, or cannot hold."""
    try:
        arguments = dict(inspect.signature(function).bind(*args, **kwargs).arguments)
        line = json.dumps(arguments, allow_nan=False)
    except (TypeError, ValueError):
        return None
    return line if json.loads(line) == arguments else None


def watched(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if not inside.get():
            line = line_for(function, args, kwargs)
            if line is None:
                left_out[name] += 1
            else:
                calls[name].append(line)
        token = inside.set(True)
        try:
            return function(*args, **kwargs)
        finally:
            inside.reset(token)

    return call


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    _, module_name, folder, *sys.argv = sys.argv
    sys.path.insert(0, "")
    module = importlib.import_module(module_name)
    for name, function in inspect.getmembers(module, inspect.isfunction):
        if not name.startswith("_") and f"{function.__module__}.".startswith(f"{module_name}."):
            setattr(module, name, watched(name, function))
    try:
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    finally:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, lines in sorted(calls.items()):
            Path(folder, f"{name}.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")
        for name in sorted({*calls, *left_out}):
            print(f"{name}: {len(calls[name])} calls captured, {left_out[name]} left out", file=sys.stderr)


if __name__ == "__main__":
    main()
