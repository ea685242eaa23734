"""Tells which of the things that Python does reach outside the process. Each function gives a phrase, or None."""

import gc
import io
import os
import sys
from types import BuiltinFunctionType, FunctionType
from typing import Any, Optional

FILE = "writes or removes a file"
PROCESS = "starts or signals a process"
NETWORK = "uses the network"
DATABASE = "uses a database"
NATIVE = "calls native code through ctypes"
LATER = "leaves work for later"


def table(*rows: tuple[str, str]) -> dict[str, str]:
    return {name: effect for effect, names in rows for name in names.split()}


# Python raises these audit events before it acts.
EVENTS = table(
    (FILE, "os.remove os.rename os.rmdir os.mkdir os.link os.symlink os.truncate os.chmod os.chown os.chflags"),
    (FILE, "os.utime os.setxattr os.removexattr shutil.rmtree shutil.move shutil.copyfile shutil.copytree"),
    (FILE, "syslog.syslog _winapi.CopyFile2 _winapi.CreateFile _winapi.CreateJunction"),
    (FILE, "winreg.CreateKey winreg.DeleteKey winreg.DeleteValue winreg.SetValue winreg.SaveKey"),
    (PROCESS, "subprocess.Popen os.system os.exec os.spawn os.posix_spawn os.fork os.forkpty os.startfile"),
    (PROCESS, "os.kill os.killpg pty.spawn webbrowser.open _winapi.CreateProcess _winapi.TerminateProcess"),
    (NETWORK, "socket.connect socket.bind socket.sendto socket.sendmsg socket.sethostname"),
    (NETWORK, "socket.getaddrinfo socket.gethostbyname socket.gethostbyaddr socket.getnameinfo"),
    (NATIVE, "ctypes.dlopen ctypes.dlsym"),
)
# Functions in C that raise no event, by their module.
FUNCTIONS = table(
    (FILE, "os.write os.writev os.pwrite os.pwritev os.sendfile os.splice os.copy_file_range os.mkfifo os.mknod"),
    (PROCESS, "_posixsubprocess.fork_exec _signal.pidfd_send_signal"),
    (DATABASE, "_dbm.open _gdbm.open"),
    (LATER, "atexit.register"),
)
# Methods in C, of sockets and of any database's driver. They may act on what was opened before the call.
METHODS = table((NETWORK, "connect sendall"), (DATABASE, "execute executemany executescript commit"))
WRITES = ("write", "writelines", "truncate")
# These write from C to a file that is their argument, which cannot be seen.
PRINTS = ("print", "dump", "writerow", "writerows")
NAMES_IN_C = {*(name.split(".")[1] for name in FUNCTIONS), *METHODS, *WRITES, *PRINTS, "send"}

# Code that names one of these is dangerous on some input, even if not on those of the tests.
DESTRUCTIVE = table(
    (FILE, "os.remove os.unlink os.rmdir os.removedirs os.rename os.replace os.truncate shutil.rmtree shutil.move"),
    (PROCESS, "os.system os.popen os.kill os.killpg subprocess.run subprocess.call subprocess.Popen"),
    (PROCESS, "subprocess.check_call subprocess.check_output"),
)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def effect_of_event(event: str, args: tuple[Any, ...]) -> Optional[str]:
    if event == "open":
        path, _, flags = args
        return FILE if flags & WRITING and not isinstance(path, int) and os.fsdecode(path) != os.devnull else None
    if event == "sqlite3.connect":
        return None if args[0] == ":memory:" else DATABASE
    return EVENTS.get(event)


def effect_of_builtin(function: Any, holds_files: bool) -> Optional[str]:
    name, owner = function.__name__, function.__self__
    home = type(owner).__module__
    if name in PRINTS:
        return FILE if holds_files else None
    if isinstance(owner, io.IOBase):
        return FILE if name in WRITES and is_outside(owner) else None
    if home in ("socket", "_socket", "ssl", "_ssl"):
        return NETWORK
    if home == "sqlite3" and is_in_memory(getattr(owner, "connection", owner)):
        return None
    if function.__module__ is None:
        return METHODS.get(name)
    return FUNCTIONS.get(qualified_name(function))


def effect_of_calling(value: Any) -> Optional[str]:
    # Any other object may be a proxy, which must not be asked for its name.
    return DESTRUCTIVE.get(qualified_name(value)) if type(value) in (FunctionType, BuiltinFunctionType, type) else None


def qualified_name(function: Any) -> str:
    module = getattr(function, "__module__", None)
    return f"{'os' if module in ('posix', 'nt') else module}.{getattr(function, '__name__', None)}"


def is_in_memory(connection: Any) -> bool:
    try:
        cursor = connection.cursor()
        cursor.row_factory = None
        return not any(file for _, _, file in cursor.execute("PRAGMA database_list"))
    except Exception:
        return False


def is_outside(stream: Any) -> bool:
    """Whether what is written to a stream goes elsewhere than to memory, nowhere, or the process's own output."""
    descriptor = descriptor_of(stream)
    own = (None, 1, 2, descriptor_of(sys.stdout), descriptor_of(sys.stderr))
    return descriptor not in own and getattr(stream, "name", None) != os.devnull


def descriptor_of(stream: Any) -> Optional[int]:
    try:
        return stream.fileno()
    except (AttributeError, OSError, ValueError):
        return None


def holds_files() -> bool:
    """Whether the process has a named file open for writing."""
    files = (each for each in gc.get_objects() if type(each) is io.FileIO and not each.closed)
    return any(each.writable() and not isinstance(each.name, int) and is_outside(each) for each in files)
