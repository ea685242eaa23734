"""The Python side of `invigil capture`: runs a library's tests, and writes what it saw to a file, as JSON."""

import importlib
import os
import runpy
import signal
import sys
from functools import partial
from importlib.util import find_spec
from typing import Any

from ._library import Library
from ._values import encode
from ._watch import Watcher


def capture(result_file: str, module_name: str, runner: str, *args: str) -> None:
    report = partial(write, result_file)
    is_script = runner.lower().endswith(".py")
    if is_script:
        sys.path.insert(0, os.path.dirname(os.path.realpath(runner)))
    sys.argv[:] = [runner, *args]
    name = module_name
    try:
        module = importlib.import_module(name)
        watcher = Watcher(Library(module))
        watcher.install()
        name = runner
        if not is_script and find_spec(runner) is None:
            raise ModuleNotFoundError(f"No module named {runner!r}")
    except (Exception, SystemExit) as error:
        return report({"failure": f"{sys.executable} cannot import {name}: {type(error).__name__}: {error}"})

    process = os.getpid()

    def report_calls() -> None:
        # A test may have forked.
        if os.getpid() == process:
            report({"source": getattr(module, "__file__", None) or module_name, **findings_of(watcher)})

    def report_and_die(number: int, _frame: object) -> None:
        try:
            report_calls()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, report_and_die)
    try:
        if is_script:
            runpy.run_path(runner, run_name="__main__")
        else:
            runpy.run_module(runner, run_name="__main__", alter_sys=True)
    finally:
        report_calls()


def findings_of(watcher: Watcher) -> dict[str, Any]:
    library = watcher.library
    seen = {call: tested for call, tested in dict(watcher.tested).items() if watcher.calls[call] > 0}
    positions = {call: at for at, call in enumerate(seen)}
    calls = [
        {
            "kind": call.kind,
            "line": call.timed_line if tested.read_clock else call.line,
            "calls": watcher.calls[call],
            "why": tested.mock,
            "effect": tested.effect,
        }
        for call, tested in seen.items()
    ]
    for kind, reasons in watcher.left_out.items():
        calls += [{"kind": kind, "calls": count, "why": why} for why, count in reasons.items()]
    return {
        "kinds": sorted(library.members.keys() - library.unwatched.keys()),
        "calls": calls,
        "orders": [[positions[call] for call in watcher.order if call in positions]],
        "unwatched": [{"name": name, "why": why} for name, why in sorted(library.unwatched.items())],
    }


def write(result_file: str, result: dict[str, Any]) -> None:
    # A signal may end the process halfway.
    with open(f"{result_file}.part", "w", encoding="utf-8") as file:
        file.write(encode(result))
    os.replace(file.name, result_file)
