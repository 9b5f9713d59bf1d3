"""Follows fork_server.py in a module `sitecustomize`, to fork an interpreter for any script.

Each fork then finishes starting up, and runs and ends the script by the interpreter's own code.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType

    from fork_server import serve_forks


def finish_site() -> None:
    """Does what `site` would have done without this module."""
    import os
    import site
    import sys

    folder, *others = os.environ["PYTHONPATH"].split(":")
    if not all(map(os.path.isabs, others)):
        raise OSError("PYTHONPATH is relative")
    os.environ["PYTHONPATH"] = ":".join(others)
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


def plan_quick_exit() -> "Callable[[], None] | None":
    """Spares CPython the freeing of its own objects, which would copy every page of a fork.

    A run leaves early only if its script was seen to return, and once none of its objects has a
    finalizer left to run. In any other case or doubt, the interpreter ends as it always does.
    Gives what each fork must call as it starts.
    """
    import sys

    if sys.implementation.name != "cpython" or not (3, 11) <= sys.version_info < (3, 15):
        return None
    import atexit
    import ctypes
    import gc
    import opcode
    import os
    import site

    returns = {opcode.opmap.get(name) for name in ("RETURN_VALUE", "RETURN_CONST")}
    output, errors, leave = sys.stdout, sys.stderr, ctypes.CDLL(None).exit
    script: list[FrameType] = []
    ignored: list[None] = []

    class Exit:
        def __del__(self) -> None:
            try:
                # Frozen objects are not listed. Nor is `canary`, if the script has frozen its own.
                left = gc.get_objects()
                kinds = set(map(type, left)) - {Exit}
                finalizers = ("__del__" in vars(base) for kind in kinds for base in kind.__mro__)
                if any(item is canary for item in left) and not any(finalizers) and not ignored:
                    output.flush()
                    errors.flush()
                    leave(0)
            except Exception:
                pass  # The interpreter meets the same trouble in its own way.
            gc.unfreeze()

    def watch_last_flush() -> None:
        """If it fails, the exit code is 120. It may drop its text, so that a second succeeds."""
        report = sys.unraisablehook

        def note(failure: "sys.UnraisableHookArgs") -> None:
            ignored.append(None)
            report(failure)

        os.fstat(2)  # Only a failure on stdout is reported.
        sys.unraisablehook = note

    def after_other_handlers() -> None:
        try:
            frame = script.pop()
            has_returned = frame.f_code.co_code[frame.f_lasti] in returns
            if has_returned and sys.stdout is output and sys.stderr is errors:
                watch_last_flush()
                # Modules are cleared from the newest, and the start-up's newest is `site`.
                site.__dict__["_exit"] = Exit()
                return
        except Exception:
            pass
        gc.unfreeze()

    def catch_script(frame: "FrameType", event: str, _: object) -> None:
        if (
            event == "call"
            and frame.f_back is None
            and frame.f_globals.get("__name__") == "__main__"
        ):
            sys.setprofile(None)
            script.append(frame)

    atexit.register(after_other_handlers)
    gc.freeze()
    canary: list[None] = []
    # Frozen globals would outlast the modules, and always have finalizers left.
    main = type(sys)("__main__")
    vars(main).update(vars(sys.modules["__main__"]))
    sys.modules["__main__"] = main
    return lambda: sys.setprofile(catch_script)


serve_forks(finish_site, plan_quick_exit)
