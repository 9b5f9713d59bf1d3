"""How fast `verify --deep` gets through mutants, and how fast it answers again."""

import json
import time
from functools import partial

from rig import Rig, Word, ms, report

# The longest common subsequence, and the heaviest one, of two lists.
SOLVER = """#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, m;
    cin >> n >> m;
    vector<int> a(n), b(m);
    for (int i = 0; i < n; ++i) cin >> a[i];
    for (int j = 0; j < m; ++j) cin >> b[j];
    vector length(n + 1, vector<int>(m + 1)), weight = length;
    for (int i = 1; i <= n; ++i) {
        for (int j = 1; j <= m; ++j) {
            length[i][j] = max(length[i - 1][j], length[i][j - 1]);
            weight[i][j] = max(weight[i - 1][j], weight[i][j - 1]);
            if (a[i - 1] != b[j - 1]) continue;
            length[i][j] = max(length[i][j], length[i - 1][j - 1] + 1);
            weight[i][j] = max(weight[i][j], weight[i - 1][j - 1] + a[i - 1]);
        }
    }
    cout << length[n][m] << ' ' << weight[n][m] << endl;
}
"""


def mutants(rig: Rig) -> None:
    """The problem has no validator, so that no time goes on searching for witnesses."""
    rig.write(
        "lcs/problem.yaml", "problem_format_version: 2025-09\nname: L\nlimits: {time_limit: 1}\n"
    )
    solver = rig.write("lcs/submissions/accepted/lcs.cpp", SOLVER)
    for size in range(1, 21):
        rows = [" ".join(str(item * step % 7) for item in range(5 * size)) for step in (3, size)]
        rig.write(f"lcs/data/secret/{size}.in", f"{5 * size} {5 * size}\n" + "\n".join(rows) + "\n")
    rig.output(rig.judge, "generate", "lcs", "-q")
    verify: list[Word] = [rig.judge, "verify", "lcs", "-q", "--json"]
    made = []

    def after_edit(*options: Word) -> float:
        solver.write_text(f"{SOLVER}// {time.monotonic()}\n")
        started = time.monotonic()
        strength = json.loads(rig.output(*verify, *options))["problems"][0].get("strength")
        if strength:
            made.append(strength["mutants"]["made"])
        return time.monotonic() - started

    plain, deep = rig.medians(after_edit, partial(after_edit, "--deep"), rounds=min(rig.rounds, 5))
    detail = f"{made[-1]} mutants in {ms(deep)}, with the run-time checks"
    report("Mutants a minute, of a new C++ solver", f"{made[-1] * 60 / deep:.0f}", "", detail)
    detail = f"{ms(deep / made[-1])} against {ms(plain)}"
    report(
        "  one, against verifying it as a new solver",
        f"{plain * made[-1] / deep:.1f}x faster",
        "",
        detail,
    )
    (again,) = rig.medians(partial(rig.seconds, *verify, "--deep"))
    report("  verify --deep again, unchanged", f"{deep / again:.0f}x faster", "<= 1 s", ms(again))
