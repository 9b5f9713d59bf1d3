"""Stands before a script, and forks for each run of it. Only the forks go on to the script.

sandbox/supervisor/fork_server.hpp describes what it says to the supervisor.
"""


def serve_forks() -> None:
    import _socket
    import ctypes
    import gc
    import os
    import resource
    import sys

    # Each of these takes longer than most tests do.
    for module in "copy", "math", "random", "string", "typing":
        __import__(module)
    compile("", "", "exec")  # The first call sets up the types of syntax trees.

    libc = ctypes.CDLL(None)
    control = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, 2)

    def set_dumpable(value: int) -> None:
        pr_set_dumpable = 4
        if libc.prctl(pr_set_dumpable, ctypes.c_ulong(value)) != 0:
            raise OSError("PR_SET_DUMPABLE")

    def require_nothing_shared() -> None:
        # The fourth descriptor is the listing's own.
        if len(os.listdir("/proc/self/fd")) > 4 or len(os.listdir("/proc/self/task")) > 1:
            sys.exit("the interpreter starts with an open file or a thread")
        with open("/proc/self/maps", "rb") as maps:
            if any(line.split()[1].endswith((b"w-s", b"wxs")) for line in maps):
                sys.exit("the interpreter starts with shared memory")

    def become_run(line: int, streams: "list[int]", entrances: "list[int]") -> None:
        folder, seconds, *sys.argv = os.fsdecode(os.read(line, 1 << 18)).split("\0")
        control.detach()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        os.setpgid(0, 0)
        os.chdir(folder)
        resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
        set_dumpable(1)
        for entrance in entrances:
            os.write(entrance, b"0")
        os.write(line, b"%d" % os.getpid())
        os.read(line, 1)

    require_nothing_shared()
    # Keeps the runs, which have the same user, out of this process's memory and /proc entry.
    set_dumpable(0)
    # A collection in a run would otherwise copy every page that holds an object.
    getattr(gc, "freeze", gc.collect)()
    control.send(b"%d" % os.getpid())
    while True:
        rights = control.recvmsg(1, 256)[1]
        if not rights:
            os._exit(0)
        fds = memoryview(rights[0][2]).cast("i").tolist()
        # The process in between only forks, so it skips the interpreter's handlers.
        if libc.fork() == 0:
            try:
                if os.fork() != 0:
                    os._exit(0)
                become_run(fds[0], fds[1:4], fds[4:])
            except Exception:
                os._exit(1)  # The supervisor then starts the run in the usual way.
            os.closerange(3, max(fds) + 1)
            return
        libc.wait(None)
        os.write(fds[0], b"forked")
        os.closerange(3, max(fds) + 1)


serve_forks()
