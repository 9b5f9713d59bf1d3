"""Loads a source as a module, and tests it. report.hpp describes what it says to the judge.

With the source's path alone it runs the test code. Given two FIFOs and a function's name as well,
it serves calls. It starts for every submission, so it imports as little as it can.
"""

import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FrameType, TracebackType
    from typing import Any

SCRATCH = os.environ["HOME"]
SOURCE = sys.argv[1]
TEST = "test_code"
# The compiler's flag for `from __future__ import annotations`.
LAZY_ANNOTATIONS = 0x1000000


def take(name: str) -> bytes:
    path = os.path.join(SCRATCH, name)
    with open(path, "rb") as file:
        text = file.read()
    os.unlink(path)
    return text


def reporter(path: str) -> "Callable[..., None]":
    token = take("token").decode()
    channel = open(path, "ab")

    def report(event: str, detail: str = "") -> None:
        line = f"{token} {event} " + detail.replace("\n", " ")
        channel.write(line.encode(errors="backslashreplace") + b"\n")
        channel.flush()

    report("started")
    return report


def new_module(name: str) -> "dict[str, Any]":
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = SOURCE
    sys.path[0] = os.path.dirname(SOURCE)
    del sys.argv[0], sys.argv[1:]
    return module.__dict__


def compile_source(flags: int) -> "CodeType":
    with open(SOURCE, "rb") as file:
        code: CodeType = compile(file.read(), SOURCE, "exec", flags)
    return code


def describe(error: BaseException) -> str:
    try:
        text = str(error)[:1000]
    except Exception:
        text = ""
    return type(error).__name__ + (": " + text if text else "")


def last_place(error: BaseException) -> "tuple[str, int]":
    place = ("source", 0)
    frame = error.__traceback__
    while frame:
        name = frame.tb_frame.f_code.co_filename
        if name in (SOURCE, TEST):
            place = ("test" if name == TEST else "source", frame.tb_lineno)
        frame = frame.tb_next
    return place


def in_test(frame: "TracebackType | None") -> bool:
    while frame and frame.tb_frame.f_code.co_filename != TEST:
        frame = frame.tb_next
    return frame is not None


def without_own(frame: "TracebackType | None") -> "TracebackType | None":
    kept = []
    while frame:
        if frame.tb_frame.f_code.co_filename != __file__:
            kept.append(frame)
        frame = frame.tb_next
    while kept:
        if kept[-1].tb_next is not frame:  # Setting it walks the whole chain.
            kept[-1].tb_next = frame
        frame = kept.pop()
    return frame


def trace_of(error: BaseException) -> str:
    frames = without_own(error.__traceback__)
    errors, text = sys.stderr, io.StringIO()
    sys.stderr = text
    sys.__excepthook__(type(error), error.with_traceback(frames), frames)
    sys.stderr = errors
    return "\n" + text.getvalue()


def heed_unittest() -> "list[object]":
    """Makes its runs raise where they would print a failure. Gives the list that they will join."""
    import unittest

    results: list[object] = []
    run = unittest.TextTestRunner.run

    def run_or_raise(runner: "Any", tests: "Any") -> "Any":
        result = run(runner, tests)
        results.append(result)
        for kind, faults in (AssertionError, result.failures), (RuntimeError, result.errors):
            for case, trace in faults:
                lines = [line for line in trace.splitlines()[1:] if not line.startswith(" ")]
                raise kind(f"{case}: {lines[0] if lines else ''}")
        return result

    def main_without_exit(*given: "Any", **named: "Any") -> "Any":
        return unittest.TestProgram(*given, **{**named, "exit": False})

    unittest.TextTestRunner.run = run_or_raise  # type: ignore[assignment, method-assign]
    unittest.main = main_without_exit  # type: ignore[assignment]
    return results


def call_uncalled_tests(names: "dict[str, Any]", text: bytes) -> None:
    """As pytest would. A name that stands in the text only once is never called there."""
    for name, value in list(names.items()):
        if not name.startswith(("test", "Test")) or text.count(name.encode()) != 1:
            continue
        if f"def {name}()".encode() in text:
            value()
        elif f"class {name}:".encode() in text:
            for method in [method for method in vars(value) if method.startswith("test")]:
                getattr(value(), method)()


def needs_pytest(text: bytes) -> bool:
    return any(b"pytest." + word in text for word in (b"main", b"fixture", b"mark.parametrize"))


def report_failure(report: "Callable[..., None]", error: BaseException) -> int:
    """Gives the exit code."""
    where, line = last_place(error)
    if isinstance(error, ModuleNotFoundError) and where == "test" and error.name:
        report("broken-test", f"imports {error.name}, which {sys.executable} lacks")
        return 0
    os.write(2, trace_of(error).encode(errors="backslashreplace"))
    if not isinstance(error, AssertionError):
        report("raised", describe(error))
        return 1
    report("assertion", f"{where} {line} " + describe(error).partition(": ")[2])
    return 0


def run_test_code(report: "Callable[..., None]", leave: "Callable[[int], None]") -> int:
    """Gives the exit code."""
    text = take(TEST)
    try:
        test = compile(text, TEST, "exec")
    except (SyntaxError, ValueError) as error:
        report("broken-test", f"does not compile: {error}")
        return 0
    if needs_pytest(text):
        report("broken-test", "needs pytest's runner. Write plain assertions, or use unittest")
        return 0
    code = compile_source(0)
    report("compiled")
    names = new_module("solution")

    def watch_calls(frame: "FrameType", event: str, _: object) -> None:
        if event == "call" and frame.f_code.co_filename.startswith(sys.path[0]):
            sys.setprofile(None)

    def end_with_thread(failure: "Any") -> None:
        # A thread of the source's own may die, as it may in any program.
        if in_test(failure.exc_traceback):
            leave(report_failure(report, failure.exc_value))

    # `threading` takes its hook from there when it is imported, which would cost every run.
    for module, hook in ("_thread", "_excepthook"), ("threading", "excepthook"):
        if module in sys.modules:
            setattr(sys.modules[module], hook, end_with_thread)
    try:
        unittest_runs = heed_unittest() if b"unittest" in text else None
        exec(code, names)
        # A guard in the test must fire, or its assertions would be passed over.
        names["__name__"] = "__main__"
        sys.modules["__main__"] = sys.modules["solution"]
        sys.setprofile(watch_calls)
        exec(test, names)
        call_uncalled_tests(names, text)
        if unittest_runs == [] and b"TestCase" in text:
            sys.modules["unittest"].main()
    except SystemExit:
        raise
    except BaseException as error:
        sys.setprofile(None)
        return report_failure(report, error)
    if sys.getprofile() is watch_calls and b"Thread" not in text:
        report("warning", "called no function of the source, so it may have tested nothing.")
    report("done")
    return 0


def find_function(names: "dict[str, Any]", name: str) -> "Callable[..., Any]":
    solution = names.get("Solution")
    if isinstance(solution, type) and hasattr(solution, name):
        return lambda *arguments: getattr(solution(), name)(*arguments)
    if not callable(names.get(name)):
        raise NameError(f"the source has no function '{name}', and no Solution.{name}")
    function: Callable[..., Any] = names[name]
    return function


def as_data(value: "Any") -> "Any":
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    if type(value).__name__ == "deque":
        return list(value)
    raise TypeError(f"it is or holds a value of the type {type(value).__name__}")


def serve_calls(report: "Callable[..., None]", requests_path: str, name: str) -> None:
    from json import dumps, loads

    def report_exception(error: BaseException) -> None:
        for line in trace_of(error)[-100_000:].split("\n"):
            report("trace", line)
        report("raised", describe(error))

    requests = open(requests_path, "rb")
    # Starter code names `List` and the like without importing them.
    code = compile_source(LAZY_ANNOTATIONS)
    report("compiled")
    names = new_module("solution")
    try:
        exec(code, names)
        function = find_function(names, name)
        report("done")
    except Exception as error:
        report_exception(error)
    for request in requests:
        try:
            result = function(*loads(request))
            if type(result).__name__ == "coroutine":
                result = __import__("asyncio").run(result)
        except Exception as error:
            report_exception(error)
            continue
        try:
            report("done", dumps(result, default=as_data, separators=(",", ":")))
        except (TypeError, ValueError, RecursionError) as error:
            report("rejected", f"the result is not JSON data: {error}")


def main() -> None:
    # So that the source's threads and exit handlers cannot hold up or undo the result.
    leave = os._exit
    if len(sys.argv) > 2:
        serve_calls(reporter(sys.argv[3]), sys.argv[2], sys.argv[4])
    else:
        leave(run_test_code(reporter(os.path.join(SCRATCH, "report")), leave))


main()
