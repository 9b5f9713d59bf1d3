#include "batch/problem_set.hpp"

#include "base/error.hpp"
#include "base/log.hpp"
#include "package/locate.hpp"
#include "package/names.hpp"
#include "package/sources.hpp"

namespace judge::batch {
namespace {

grade::Prepared as_stated_by(const Entry& entry, grade::Prepared problem) {
    const package::InlineSettings& stated = entry.settings;
    if (stated.checker_arguments)
        problem = prepare::with_checker_arguments(*problem, *stated.checker_arguments);
    if (!entry.given.tests.empty()) {
        problem = prepare::with_inline_tests(
            *problem, entry.problem.empty() ? problem->id : entry.problem, entry.given);
    }
    if (!stated.time_limit && !stated.memory_bytes) return problem;
    Limits limits = problem->limits;
    limits.time = stated.time_limit.value_or(limits.time);
    limits.time_is_derived = limits.time_is_derived && !stated.time_limit;
    limits.memory_bytes = stated.memory_bytes.value_or(limits.memory_bytes);
    return prepare::with_limits(*problem, limits);
}

void log_faults(const grade::PreparedProblem& problem) {
    for (const grade::Fault& fault : problem.faults())
        log::error(problem.id + ": " + fault.message.jury);
}

}  // namespace

fs::path locate_only_problem(const std::string& name, const package::Catalogue& catalogue) {
    std::error_code ignored;
    const bool is_id = catalogue.find(name) != nullptr && !fs::exists(name, ignored);
    return is_id ? catalogue.require(name).path : package::locate_problem(name);
}

ProblemSet::ProblemSet(Sources sources, const prepare::Overrides& overrides,
                       grade::Context& context)
    : sources_(std::move(sources)), overrides_(overrides), context_(context) {
    if (sources_.only_problem.empty()) {
        if (overrides.checker) package::read_source(*overrides.checker);
        return;
    }
    only_.untimed = prepared(
        prepare::load(locate_only_problem(sources_.only_problem, sources_.catalogue), overrides));
}

grade::Prepared ProblemSet::prepared(Problem problem) const {
    grade::Prepared prepared =
        prepare::prepare_problem(std::move(problem), context_,
                                 {.until = prepare::Stage::make_tests, .hidden = sources_.hidden});
    log_faults(*prepared);
    prepared->fingerprint().whole();  // Pins its files before any submission is graded.
    return prepared;
}

void ProblemSet::add_time_limit(Slot& slot) const {
    if (slot.timed) return;
    slot.timed = prepare::with_time_limit(slot.untimed, context_);
    if (slot.timed != slot.untimed) log_faults(*slot.timed);
}

fs::path ProblemSet::locate(const std::string& name) const {
    std::error_code ignored;
    if (sources_.catalogue.find(name) == nullptr && sources_.base) {
        for (const fs::path& path : {*sources_.base / name, fs::path(name)}) {
            if (fs::exists(path, ignored)) return path;
        }
    }
    if (sources_.catalogue.find(name) == nullptr && package::is_allowed_name(name) &&
        fs::is_directory(name, ignored))
        throw InputError("'" + name + "'", "is a folder here, but not among the problems",
                         "Add --problems . to use it");
    return sources_.catalogue.require(name).path;
}

void ProblemSet::prepare_for(const Entry& entry) {
    if (!entry.error.empty()) return;
    if (!entry.given.tests.empty()) {
        if (!for_inline_tests_) for_inline_tests_ = prepared(prepare::for_inline_tests(overrides_));
        return;
    }
    if (only_.untimed && !entry.settings.time_limit) add_time_limit(only_);
    if (only_.untimed || entry.problem.empty()) return;
    Slot* slot = nullptr;
    try {
        const auto [found, is_new] = by_path_.try_emplace(locate(entry.problem));
        slot = &found->second;
        if (is_new) slot->untimed = prepared(prepare::load(found->first, overrides_));
        if (slot->error.empty() && !entry.settings.time_limit) add_time_limit(*slot);
    } catch (const InputError& error) {
        if (slot != nullptr) slot->error = error.what();
    }
}

grade::Prepared ProblemSet::find(const Entry& entry) const {
    const auto changed = [&entry] {
        return InputError(entry.id, "changed while the batch ran", "Run it again");
    };
    grade::Prepared found;
    if (!entry.given.tests.empty()) {
        found = for_inline_tests_;
    } else if (only_.untimed) {
        const auto* named = sources_.catalogue.find(entry.problem);
        if (!entry.problem.empty() &&
            to_lower(named != nullptr ? named->id : entry.problem) != to_lower(only_.untimed->id) &&
            entry.problem != sources_.only_problem)
            throw InputError(entry.id,
                             "is for the problem '" + entry.problem + "', not " + only_.untimed->id,
                             "Leave out --problem");
        found = only_.problem_for(entry);
    } else if (entry.problem.empty()) {
        throw InputError(entry.id, "names no problem and has no tests",
                         "Add 'problem', 'tests', 'test_code' or 'calls', or pass --problem");
    } else {
        const auto slot = by_path_.find(locate(entry.problem));
        if (slot == by_path_.end()) throw changed();
        found = slot->second.problem_for(entry);
        if (!found && !slot->second.error.empty()) throw InputError(slot->second.error);
    }
    if (!found) throw changed();
    return as_stated_by(entry, std::move(found));
}

}  // namespace judge::batch
