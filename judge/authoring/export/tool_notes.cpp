// What the format allows, but the tool that reads it will refuse or judge otherwise. That tool is
// BAPCtools for 2025-09, and problemtools for the legacy format.
#include <algorithm>

#include "authoring/export/parts.hpp"
#include "package/names.hpp"

namespace judge::authoring {
namespace {

void note_for_bapctools(const Job& job) {
    const Problem& problem = job.problem;
    if (problem.scored) {
        job.contents.note(
            "problem.yaml: BAPCtools refuses scored problems. problemtools takes them with "
            "--format legacy, if that format can express the scoring.");
    }
    if (!problem.included.empty())
        job.contents.note("include: BAPCtools builds submissions without these files.");
    if (!std::ranges::all_of(problem.tests, [](const Test& test) { return test.files.empty(); }))
        job.contents.note("data: BAPCtools runs submissions without a test's .files.");
}

void note_for_problemtools(const Job& job, const Strings& names) {
    if (job.problem.checkers.size() > 1)
        job.contents.note("output_validators: problemtools uses only the first of them.");
    const auto is_too_slow = [](const Solver& solver) {
        return std::ranges::any_of(solver.expectations, &Expectation::too_slow);
    };
    if (!job.problem.time_rule && std::ranges::any_of(job.problem.solvers, is_too_slow)) {
        job.contents.note(
            "domjudge-problem.ini: problemtools derives a time limit of its own. To "
            "keep this one, run verifyproblem -t " +
            format_number(to_seconds(job.problem.limits.time)) + ".");
    }
    for (const std::string& name : names) {
        if (name.starts_with("attachments/") && std::ranges::count(name, '/') > 1)
            job.contents.note("attachments: problemtools allows no folder here.");
    }
}

void note_statements(const Job& job, const Strings& names, const std::string& tool) {
    const std::string start = job.legacy() ? "problem_statement/problem." : "statement/problem.";
    for (const std::string& name : names) {
        if (!name.starts_with(start) || !has({".md", ".pdf"}, suffix_of(name))) continue;
        if (job.contents.holds(fs::path(name).replace_extension(".tex"))) continue;
        job.contents.note(join({name + ":", tool,
                                "reads only LaTeX, so it reports this statement as missing. It "
                                "still runs the submissions."},
                               " "));
    }
}

void note_odd_names(const Job& job, const Strings& names, const std::string& tool) {
    const auto odd = std::ranges::find_if_not(names, [](const std::string& name) {
        return std::ranges::all_of(split(name, '/'), package::is_allowed_name);
    });
    if (odd == names.end()) return;
    job.contents.note(*odd + ": " + tool +
                      " may refuse or skip it. Use only a to z, A to Z, digits, '_', '.' and '-' "
                      "in names.");
}

}  // namespace

void add_tool_notes(const Job& job) {
    const Strings names = job.contents.names();
    const std::string tool = job.legacy() ? "problemtools" : "BAPCtools";
    if (job.legacy()) {
        note_for_problemtools(job, names);
    } else {
        note_for_bapctools(job);
    }
    if (job.legacy() || !job.problem.scored) note_statements(job, names, tool);
    note_odd_names(job, names, tool);
}

}  // namespace judge::authoring
