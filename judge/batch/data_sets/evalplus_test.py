# HumanEval+ stores no outputs, so its test runs the canonical solution too, by EvalPlus's rules.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def compare_with_reference(
    candidate: "Any", name: str, reference: str, inputs: str, tolerance: float
) -> None:
    from json import loads

    def has_floats(value: "Any") -> bool:
        items = value if type(value) in (list, tuple) else [value]
        return len(items) > 0 and all(isinstance(item, float) for item in items)

    def is_close(found: "Any", expected: "Any", allowed: float) -> bool:
        if type(expected) in (list, tuple):
            return len(found) == len(expected) and all(
                is_close(found[index], item, allowed) for index, item in enumerate(expected)
            )
        return hasattr(found, "real") and bool(
            abs(found - expected) <= allowed + 1e-7 * abs(expected)
        )

    def read_inputs() -> "list[Any]":
        base, plus = loads(inputs)
        return [*base, *plus]

    canonical: dict[str, Any] = {}
    exec(reference, canonical)
    # Read twice, since either function may change its arguments.
    theirs = read_inputs()
    for number, ours in enumerate(read_inputs()):
        found = candidate(*theirs[number])
        if name == "find_zero":  # Any root will do.
            expected = "a root"
            passed = abs(canonical["poly"](*ours, found)) <= tolerance
        else:
            expected = canonical[name](*ours)
            allowed = tolerance or (1e-6 if has_floats(expected) else 0)
            passed = found == expected or (
                allowed and type(found) is type(expected) and is_close(found, expected, allowed)
            )
        if not passed:
            given = read_inputs()[number]
            fault = f"on {given!r:.100}: expected {expected!r:.80}, found {found!r:.80}"
            raise AssertionError(fault)


def apart_from_source(function: "Any") -> "Any":
    """The source may have an `abs` or a `len` of its own."""
    return function.__class__(function.__code__, {"__builtins__": __import__("builtins")})
