#include "authoring/generate/stale_answers.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "cache/record_cache.hpp"
#include "grade/test_run.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/prepare.hpp"
#include "prepare/reference.hpp"
#include "prepare/test_parts.hpp"

namespace judge::authoring {
namespace {

cache::RecordCache records_of(const Problem& problem, const cache::Cache& cache) {
    return {cache, Key().add("answers").add(fs::canonical(problem.folder).native()).hex(), true};
}

std::string hash_of(const fs::path& file) {
    return sha256(read_text(file).view());
}

// A checkout writes an input just after its answer, which shows nothing.
bool has_newer_input(const Test& test) {
    return fs::last_write_time(test.input) >
           fs::last_write_time(test.answer) + std::chrono::seconds(2);
}

// Writing through a link could change another problem's test.
bool has_own_answer(const Test& test, const Problem& problem) {
    const fs::path real = fs::canonical(test.answer);
    return !fs::is_symlink(test.answer) &&
           std::ranges::none_of(problem.contest_links, [&real](const ContestLink& link) {
               return is_within(real, link.target);
           });
}

// Leaves those on which every accepted solver gets WA. One that fails any other test shows nothing.
void keep_contradicted(std::vector<std::size_t>& tests, const std::vector<std::size_t>& untouched,
                       const Problem& problem, grade::Context& context) {
    if (tests.empty()) return;
    const std::vector<Source> solvers = prepare::find_accepted_solvers(problem, context);
    if (!traits_of(problem.task).has_model_outputs || solvers.empty()) return tests.clear();
    const grade::Prepared prepared =
        prepare::prepare_problem(problem, context, {.until = prepare::Stage::build_programs});
    prepared->require_sound();
    for (const Source& source : solvers) {
        const grade::Runnable solver =
            prepare::build_solver(source, "the accepted solver", problem, context);
        const auto status_on = [&](std::size_t test) {
            return grade::run_test({*prepared, problem.tests[test], solver,
                                    prepare::making_limits(problem.limits), context})
                .status;
        };
        std::erase_if(tests, [&](std::size_t test) { return status_on(test) != Status::wa; });
        const auto fails = [&](std::size_t test) { return status_on(test) != Status::ac; };
        if (tests.empty() || std::ranges::any_of(untouched, fails)) return tests.clear();
    }
}

}  // namespace

std::vector<Staleness> find_stale_answers(const Problem& problem, grade::Context& context) {
    cache::RecordCache records = records_of(problem, context.cache());
    std::vector<Staleness> staleness(problem.tests.size(), Staleness::none);
    std::vector<std::size_t> doubtful;
    std::vector<std::size_t> untouched;
    for (std::size_t index = 0; index < problem.tests.size(); ++index) {
        const Test& test = problem.tests[index];
        if (test.recipe || test.is_repeat || test.answer == no_answer ||
            !has_own_answer(test, problem))
            continue;
        const auto record = records.find(test.name);
        if (record && record->fields.at(1) == hash_of(test.answer)) {
            if (record->fields.at(0) != hash_of(test.input))
                staleness[index] = Staleness::made_for_another_input;
        } else if (has_newer_input(test)) {
            doubtful.push_back(index);
        } else {
            untouched.push_back(index);
        }
    }
    keep_contradicted(doubtful, untouched, problem, context);
    for (const std::size_t index : doubtful) staleness[index] = Staleness::contradicted;
    return staleness;
}

void remember_answers(const std::vector<Test>& tests, const Problem& problem,
                      const cache::Cache& cache) {
    cache::RecordCache records = records_of(problem, cache);
    for (const Test& test : tests)
        records.write(test.name, {hash_of(test.input), hash_of(test.answer)});
    records.save();
}

}  // namespace judge::authoring
