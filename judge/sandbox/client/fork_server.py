"""Forks an interpreter that has started, once for each run. Only the forks get past its end.

It stands before the script that they all run, or else is imported as `sitecustomize`. Each fork
then finishes starting up, and runs and ends the program by the interpreter's own code.
sandbox/supervisor/fork_server.hpp describes what it says to the supervisor.
"""


def serve_forks(is_site_hook: bool) -> None:
    import os
    import site
    import sys

    def finish_site() -> None:
        """Does what `site` would have done without this module."""
        folder, _, others = os.environ["PYTHONPATH"].partition(":")
        os.environ["PYTHONPATH"] = others
        if not others:
            del os.environ["PYTHONPATH"]
        sys.path.remove(folder)
        sys.path_importer_cache.pop(folder, None)
        own = sys.modules.pop(__name__)
        site.execsitecustomize()
        sys.modules.setdefault(__name__, own)  # The import that is under way expects one.
        if site.ENABLE_USER_SITE:
            site.execusercustomize()
            site.ENABLE_USER_SITE = False

    if is_site_hook:
        finish_site()
    else:
        # Each of these takes longer than most tests do.
        for module in "copy", "math", "random", "string", "typing":
            __import__(module)
        compile("", "", "exec")  # The first call sets up the types of syntax trees.
    usual_modules = set(sys.modules)

    import _socket
    import _weakref
    import atexit
    import ctypes
    import gc
    import resource

    libc = ctypes.CDLL(None)
    control = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, 2)

    def hide_own_modules() -> None:
        """A program may have a struct.py of its own. The cycle spares each run their teardown."""
        hidden: list[object] = [sys.modules.pop(name) for name in set(sys.modules) - usual_modules]
        hidden += [hidden, site]

    def freeze() -> None:
        """A collection in a run would otherwise copy every page that holds an object."""
        if not hasattr(gc, "freeze"):
            gc.collect()
            return
        gc.freeze()
        if is_site_hook:
            # Frozen globals would never be collected, so a file among them would not be flushed.
            main = type(sys)("__main__")
            vars(main).update(vars(sys.modules["__main__"]))
            sys.modules["__main__"] = main
            # It depends on the order in which CPython ends, which is known for these versions.
            if sys.implementation.name == "cpython" and sys.version_info < (3, 15):
                skip_own_teardown()

    def skip_own_teardown() -> None:
        """Freeing the start-up's objects would copy every page, and take half of a short run."""
        output, errors, leave = sys.stdout, sys.stderr, libc.exit
        main = _weakref.ref(sys.modules["__main__"])

        class Exit:
            def __del__(self) -> None:
                try:
                    # Frozen objects are not listed, so these are what is left of the program.
                    kinds = set(map(type, gc.get_objects())) - {Exit}
                    if any("__del__" in vars(base) for kind in kinds for base in kind.__mro__):
                        return
                    output.flush()
                    errors.flush()
                except Exception:
                    return  # The interpreter goes on, and meets the same trouble in its own way.
                leave(0)

        def after_other_handlers() -> None:
            try:
                # The interpreter removes the last two, unless the script raised SystemExit.
                left = {"__name__", "__cached__", "__file__"} & main().__dict__.keys()
                has_ended_well = left == {"__name__"} and "last_value" not in sys.__dict__
                if has_ended_well and sys.stdout is output and sys.stderr is errors:
                    # Modules are cleared from the newest, and the start-up's newest is `site`.
                    site.__dict__["_exit"] = Exit()
            except Exception:
                return

        atexit.register(after_other_handlers)

    def set_dumpable(value: int) -> None:
        pr_set_dumpable = 4
        if libc.prctl(pr_set_dumpable, ctypes.c_ulong(value)) != 0:
            raise OSError("PR_SET_DUMPABLE")

    def require_nothing_shared() -> None:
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

    def become_run(line: _socket.socket, entrances: "list[int]") -> None:
        control.detach()
        os.setpgid(0, 0)
        set_dumpable(1)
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
        line.send(b"started")
        line.close()

    try:
        require_nothing_shared()
        # Keeps the runs, which have the same user, out of this process's memory and /proc entry.
        set_dumpable(0)
    except OSError as error:
        control.send(str(error).encode())
        os._exit(1)
    hide_own_modules()
    freeze()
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
            return
        libc.wait(None)
        os.write(fds[0], b"forked")
        os.closerange(3, max(fds) + 1)


serve_forks(__name__ == "sitecustomize")
