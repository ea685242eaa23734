"""What `invigil serve FILE.py` starts: it runs FILE as Python would, with the package beside this file importable.

`invigil capture` starts it with --capture or --try, and the arguments of `capture` or `serve_trials`.
"""

import sys

if sys.version_info < (3, 9):
    sys.stderr.write("The adapter stops: it needs Python 3.9 or later, and %s is older.\n" % sys.executable)
    sys.exit(2)

import os
import re
import runpy
import signal


def main() -> None:
    del sys.argv[0]
    file = os.path.abspath(sys.argv[0])
    here = os.path.dirname(os.path.realpath(__file__))
    others = [folder for folder in sys.path if folder != here]
    # The package is loaded before the user's folders are on the path, so that nothing in them can stand in for it.
    sys.path[:] = [here, *others]
    from invigil._streams import stop, take_stdout

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.argv[0] in ("--capture", "--try"):
        from invigil._capture import capture
        from invigil._trial import serve_trials

        sys.path[:] = [os.getcwd(), *others, here]
        return (capture if sys.argv[0] == "--capture" else serve_trials)(*sys.argv[1:])
    sys.path[:] = [os.path.dirname(os.path.realpath(file)), os.getcwd(), *others, here]
    with open(file, "rb") as source:
        uses_package = re.search(rb"(?m)^(\xef\xbb\xbf)?[ \t]*(from|import) +invigil\b", source.read())
    # Imports may print too. An adapter that speaks the protocol itself keeps its stdout.
    if uses_package:
        take_stdout()
    runpy.run_path(file, run_name="__main__")
    if uses_package:
        stop(sys.argv[0] + " ended without calling serve()")


if __name__ == "__main__":
    main()
