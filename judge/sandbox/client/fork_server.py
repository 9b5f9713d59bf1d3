"""Forks an interpreter that has started, once for each run.

site_hook.py or preloading.py follows this text, and calls it.
sandbox/supervisor/fork_server.hpp describes what it says to the supervisor.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def serve_forks(
    finish_start: "Callable[[], None]", prepare: "Callable[[], Callable[[], None] | None]"
) -> None:
    """Returns only in the forks, which first call what `prepare` gave, if anything.

    Of the modules that are imported here, the forks keep only those of `finish_start`.
    """
    import os
    import sys

    try:
        finish_start()
    except OSError as error:
        os.write(2, str(error).encode())
        os._exit(1)
    usual_modules = set(sys.modules)

    import _socket
    import ctypes
    import resource

    libc = ctypes.CDLL(None)
    control = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, 2)

    # The cycle keeps them alive, if it is frozen, and so spares each run their teardown.
    hidden: list[object] = [sys.modules["site"]] if "site" in sys.modules else []
    hidden.append(hidden)

    def hide_own_modules() -> None:
        """A program may have a struct.py of its own."""
        if len(sys.modules) != len(usual_modules):
            hidden.extend([sys.modules.pop(name) for name in set(sys.modules) - usual_modules])

    def set_dumpable(value: int) -> None:
        pr_set_dumpable = 4
        if libc.prctl(pr_set_dumpable, ctypes.c_ulong(value)) != 0:
            raise OSError("PR_SET_DUMPABLE")

    def require_fitness() -> None:
        if len(sys.argv) != 1 or sys.argv[0] in ("-c", "-m"):
            raise OSError("the command does not run the script directly")
        # The fourth descriptor is the listing's own.
        if len(os.listdir("/proc/self/fd")) > 4 or len(os.listdir("/proc/self/task")) > 1:
            raise OSError("the interpreter starts with an open file or a thread")
        with open("/proc/self/maps", "rb") as maps:
            if any(line.split()[1].endswith((b"w-s", b"wxs")) for line in maps):
                raise OSError("the interpreter starts with shared memory")

    def receive(socket: _socket.socket) -> "list[int]":
        rights = socket.recvmsg(1, 256)[1]
        if not rights:
            os._exit(0)
        return memoryview(rights[0][2]).cast("i").tolist()

    def reopen_piped_input() -> None:
        """The one that was made at start-up believes that it can seek."""
        try:
            os.lseek(0, 0, os.SEEK_CUR)
        except OSError:
            old = sys.stdin
            new = open(0, encoding=old.encoding, errors=old.errors, newline="\n", closefd=False)
            new.buffer.raw.name = "<stdin>"  # type: ignore[attr-defined]
            vars(sys).update(stdin=new, __stdin__=new)

    def copy_common_pages() -> None:
        """Nearly any run writes to these, if only to count references. Now it is still waiting."""
        exec("a, b = map(int, '1 2'.split()); '%s' % (a + b)", {})
        list(sys.modules.items()), list(vars(sys.modules["builtins"]).items())

    def become_run(line: _socket.socket, entrances: "list[int]") -> None:
        control.detach()
        os.setpgid(0, 0)
        set_dumpable(1)
        copy_common_pages()
        for entrance in entrances:
            os.write(entrance, b"0")
            os.close(entrance)
        line.send(b"%d" % os.getpid())

        for number, stream in enumerate(receive(line)):
            os.dup2(stream, number)
            os.close(stream)
        folder, seconds, *sys.argv = os.fsdecode(line.recv(1 << 16)).split("\0")
        getattr(sys, "orig_argv", []).extend(sys.argv[1:])
        os.chdir(folder)
        resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
        reopen_piped_input()
        hide_own_modules()
        line.send(b"started")
        line.close()

    try:
        require_fitness()
        # Keeps the runs, which have the same user, out of this process's memory and /proc entry.
        set_dumpable(0)
    except OSError as error:
        control.send(str(error).encode())
        os._exit(1)
    on_start = prepare()
    # PyPy's ctypes would import them again at every call.
    if sys.implementation.name == "cpython":
        hide_own_modules()
    control.send(b"%d" % os.getpid())
    while True:
        fds = receive(control)
        # The process in between only forks, so it skips the interpreter's handlers.
        if libc.fork() == 0:
            try:
                if os.fork() != 0:
                    os._exit(0)
                line = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, fds[0])
                become_run(line, fds[1:])
            except Exception:
                os._exit(1)  # The supervisor then starts the run in the usual way.
            if on_start:
                on_start()
            return
        libc.wait(None)
        os.write(fds[0], b"forked")
        os.closerange(3, max(fds) + 1)
