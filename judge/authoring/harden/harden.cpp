#include "authoring/harden/harden.hpp"

#include <algorithm>
#include <utility>

#include "authoring/harden/choice.hpp"
#include "authoring/harden/new_files.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "package/icpc/layout.hpp"
#include "report/phrases.hpp"

namespace judge::authoring {
namespace {

ProblemReport verified(const fs::path& path, const verify::Options& options,
                       grade::Context& context) {
    ProblemReport report = verify::verify_problem(path, options, context);
    const auto fault = std::ranges::find(report.findings, judge_error_code, &Finding::code);
    if (fault != report.findings.end()) throw JudgeError(fault->message);
    return report;
}

void leave_out(verify::ProposedTest& test, const std::string& reason, Hardened& hardened) {
    for (const std::string& purpose : std::exchange(test.purposes, {}))
        hardened.left.push_back({purpose, reason});
}

void note_new_time_limit(const ProblemReport& before, const ProblemReport& after,
                         Hardened& hardened) {
    if (after.solvers.empty()) return;
    const Duration old = before.solvers.front().verdict.limits.time;
    const Duration now = after.solvers.front().verdict.limits.time;
    if (old == now) return;
    hardened.notes.push_back("With the new tests, the derived time limit is " + seconds_text(now) +
                             " in place of " + seconds_text(old) + ".");
}

void add_notes(const ProblemReport& before, const Problem& problem, bool is_in_place,
               Hardened& hardened) {
    if (const std::size_t errors = before.count(Severity::error); errors > 0) {
        hardened.notes.push_back("The problem has " + report::counted(errors, "error") +
                                 " that no test mends. 'judge verify --deep' shows why.");
    }
    const auto is_taken_back = [](const Hardened::Left& left) {
        return left.reason.starts_with(taken_back);
    };
    if (std::ranges::any_of(hardened.left, is_taken_back)) {
        hardened.notes.emplace_back(
            "A solver that fails a valid test may be filed wrongly. Mend it or its expected "
            "result, and run this again. With --out, those tests are written too.");
    }
    if (hardened.added.empty()) return;
    if (!is_in_place) {
        hardened.notes.emplace_back(
            "Add these files to the problem in its own way, and then run 'judge verify'.");
    } else if (const package::IcpcLayout layout(problem);
               layout.tree().find_yaml(layout.root(), "generators/generators")) {
        hardened.notes.emplace_back(
            "List the new tests in generators.yaml, or 'bt generate' will remove them.");
    }
}

}  // namespace

Hardened harden(const fs::path& path, const verify::Options& options, const fs::path& out,
                grade::Context& context) {
    const Problem problem = prepare::load_quietly(path, options.overrides, Reading::whole);
    if (out.empty()) require_extensible(problem);
    if (fs::exists(out) && !fs::is_directory(out))
        throw InputError(out.string(), "is not a folder", "Give --out another name");
    if (problem.validators.empty()) {
        throw InputError(problem.id,
                         "has no input validator, so no new test can be shown to be valid",
                         hints_for(problem.format).add_validator);
    }
    verify::Options deep = options;
    std::optional<verify::StoredMeasurement> measurement;
    deep.on_measured = [&measurement](const verify::StoredMeasurement& made) {
        measurement = made;
    };
    const ProblemReport before = verified(path, deep, context);
    if (!measurement || !measurement->obstacle.empty()) {
        throw InputError(problem.id,
                         "cannot be hardened, as " +
                             (measurement ? measurement->obstacle : "it does not verify"),
                         "See what 'judge verify --deep' says");
    }

    Hardened hardened{.problem = before.problem, .strength = *before.strength};
    for (const std::string& purpose : measurement->unmet) {
        hardened.left.push_back(
            {purpose, "no such input was found, or an accepted solver fails on it"});
    }
    // Each round takes the tests back, and leaves out those that did harm.
    std::vector<verify::ProposedTest> candidates = measurement->tests;
    for (verify::ProposedTest& test : candidates) {
        if (!test.objection.empty()) leave_out(test, test.objection, hardened);
    }
    while (true) {
        NewTestFiles files(problem, out);
        std::map<std::string, std::size_t> index_of;
        Strings names;
        hardened.added.clear();
        hardened.notes.clear();
        for (const std::size_t index : choose_cover(candidates)) {
            names.push_back(hardened.added.emplace_back(files.add(candidates[index])).name);
            index_of[names.back()] = index;
            if (const std::string& groups = candidates[index].guessed_among; !groups.empty()) {
                hardened.notes.push_back("No validator tells " + groups + " apart. Check that " +
                                         names.back() + " keeps the limits of its group.");
            }
        }
        std::map<std::string, std::string> blamed;
        if (out.empty() && !names.empty()) {
            log::info("verifying the problem with the new tests");
            const ProblemReport after = verified(path, {.overrides = options.overrides}, context);
            blamed = blame_tests(before, after, names);
            note_new_time_limit(before, after, hardened);
        }
        if (blamed.empty()) {
            files.keep();
            break;
        }
        for (const auto& [name, harm] : blamed)
            leave_out(candidates[index_of.at(name)], harm, hardened);
    }
    std::set<std::string> settled;
    for (const AddedTest& test : hardened.added)
        settled.insert(test.purposes.begin(), test.purposes.end());
    std::erase_if(hardened.left, [&settled](const Hardened::Left& left) {
        return !settled.insert(left.purpose).second;
    });
    std::ranges::sort(hardened.added, {}, &AddedTest::name);
    add_notes(before, problem, out.empty(), hardened);
    return hardened;
}

}  // namespace judge::authoring
