"""Stands between fork_server.py and the one script that all its forks run."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fork_server import serve_forks


def load_common_modules() -> None:
    # Each of these takes longer than most tests do.
    for module in "copy", "math", "random", "string", "typing":
        __import__(module)
    compile("", "", "exec")  # The first call sets up the types of syntax trees.


def freeze_objects() -> None:
    import gc

    # A collection in a run would otherwise copy every page that holds an object.
    getattr(gc, "freeze", gc.collect)()


serve_forks(load_common_modules, freeze_objects)
