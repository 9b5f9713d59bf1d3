#include "package/cms/solvers.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/error.hpp"
#include "package/olympiad/expectations.hpp"
#include "package/package.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace {

bool is_official(const fs::path& file) {
    return has({"solution", "soluzione"}, to_lower(file.stem().native()));
}

bool may_be_solver(const fs::path& file) {
    static const Strings others =
        split_words(".txt .md .yaml .o .ppu .exe .class .pyc .pdf .zip .in .out");
    return file.has_extension() && !has(others, suffix_of(file)) && !is_part_of_grader(file) &&
           !file.native().ends_with('~');
}

// Any of several official solutions will do, so take the one that most hosts can run.
std::size_t rank_of_official(const Solver& solver) {
    const Strings suffixes = split_words(".cpp .cc .c .py .java .pas");
    return static_cast<std::size_t>(std::ranges::find(suffixes, suffix_of(solver.name)) -
                                    suffixes.begin());
}

std::optional<Promise> promise_of_check(const std::string& name) {
    using enum Status;
    using enum Promise::Kind;
    static const std::map<std::string, Promise> checks{
        {"accepted", {correct}},
        {"partial-score", {partial}},
        {"wrong-answer", {failure, {wa}}},
        {"time-limit-exceeded", {failure, {tle}}},
        {"wall-time-limit-exceeded", {failure, {tle}}},
        {"memory-limit-exceeded", {failure, {mle}}},
        {"runtime-error", {failure, {rte}}},
        {"zero", {failure, {wa, tle, rte}}}};
    return checks.contains(name) ? std::optional(checks.at(name)) : std::nullopt;
}

Strings groups_matching(const std::string& pattern, const Problem& problem) {
    Strings names;
    for (const Group& group : problem.root.subgroups) {
        if (::fnmatch(pattern.c_str(), group.name.c_str(), 0) == 0) names.push_back(group.name);
    }
    return names;
}

void read_check(std::string_view comment, const std::string& place, Solver& solver,
                Problem& problem) {
    const std::size_t colon = comment.find(':');
    const std::string name(comment.substr(0, colon));
    const auto promise = promise_of_check(name);
    if (!promise || colon == comment.npos) {
        throw InputError(
            place, "'@check-" + shorten(name, 40) + "' is not a check",
            "Write it as '@check-KIND: SUBTASKS', with accepted, partial-score, wrong-answer, "
            "time-limit-exceeded, memory-limit-exceeded, runtime-error or zero");
    }
    const std::string origin = "its @check-" + name;
    Strings groups;
    for (const std::string& pattern : split_words(comment.substr(colon + 1))) {
        if (pattern == "*/") break;
        const Strings more = groups_matching(pattern, problem);
        if (pattern == "*" && more.empty())
            return add_promise(*promise, origin, {}, problem, solver);
        if (more.empty())
            problem.warnings.push_back(place + ": '" + pattern +
                                       "' matches no subtask. Mend the pattern, or remove it.");
        for (const std::string& group : more) {
            if (!has(groups, group)) groups.push_back(group);
        }
    }
    if (promise->kind == Promise::Kind::correct && !groups.empty())
        return add_promise(*promise, origin, groups, problem, solver);
    for (const std::string& group : groups) add_promise(*promise, origin, {group}, problem, solver);
}

}  // namespace

void find_cms_solvers(const TaskFolder& folder, Problem& problem) {
    for (const fs::path& file : folder.list("sol")) {
        const fs::path path = folder.root() / file;
        std::error_code ignored;
        if (!may_be_solver(file) || fs::is_directory(path, ignored)) continue;
        Solver solver{.name = file, .path = path, .accepted = is_official(file)};
        try {
            solver.path = folder.require(file);
            Source source = read_source(solver.path);
            solver.language = language_by_first_line(file, source.files.front().contents.view());
            // A grader brings the headers, and wants the solver as one file.
            if (!problem.grader) folder.add_named_files("sol", source);
            if (source.files.size() > 1) {
                solver.files = std::move(source.files);
                solver.entry_point = source.name;
            }
        } catch (const InputError& error) {
            if (solver.accepted) throw;
            problem.warnings.push_back(error.what());
            continue;
        }
        problem.solvers.push_back(std::move(solver));
    }
    const Solver* best = nullptr;
    for (const Solver& solver : problem.solvers) {
        if (solver.accepted &&
            (best == nullptr || rank_of_official(solver) < rank_of_official(*best)))
            best = &solver;
    }
    if (best == nullptr) return;
    problem.answer_maker = read_solver(*best, problem);
    // The official solution is often a link to another, which need not run twice.
    const Solver official = *best;
    std::erase_if(problem.solvers, [&official](const Solver& solver) {
        return !solver.accepted && suffix_of(solver.name) == suffix_of(official.name) &&
               fs::equivalent(solver.path, official.path);
    });
}

void read_cms_checks(Problem& problem) {
    constexpr std::string_view mark = "@check-";
    for (Solver& solver : problem.solvers) {
        const bool is_official = solver.accepted;
        std::size_t number = 0;
        for (const std::string& line : split(read_text(solver.path, 64 * mib).view(), '\n')) {
            const std::string place = solver.path.string() + ":" + std::to_string(++number);
            if (const std::size_t start = line.find(mark); start != line.npos)
                read_check(std::string_view(line).substr(start + mark.size()), place, solver,
                           problem);
        }
        if (is_official) add_promise({}, "its name", {}, problem, solver);
    }
}

}  // namespace judge::package
