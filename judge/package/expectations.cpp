#include "package/expectations.hpp"

#include <algorithm>

namespace judge::package {
namespace {

using enum Status;

struct Meaning {
    const char* names;
    Statuses permitted;
    Statuses required;
    Statuses overall;
};

// The older formats' own tools look only at the overall verdict, so that meets their expectations
// too.
const std::vector<Meaning> folder_meanings{
    {"accepted", {ac}, {}, {}},
    {"wrong_answer", {ac, wa}, {wa}, {wa}},
    {"time_limit_exceeded", {ac, wa, tle}, {tle}, {tle}},
    {"run_time_error", {}, {rte}, {rte}},
    {"rejected", {}, {wa, tle, rte}, {}},
    {"brute_force", {ac, tle, rte}, {tle, rte}, {}},
};

const std::vector<Meaning> polygon_meanings{
    {"main accepted", {ac}, {}, {}},
    {"wrong-answer presentation-error", {ac, wa}, {wa}, {wa}},
    {"time-limit-exceeded", {ac, tle}, {tle}, {tle}},
    {"memory-limit-exceeded", {ac, mle}, {mle}, {mle}},
    {"time-limit-exceeded-or-accepted", {ac, tle}, {}, {}},
    {"time-limit-exceeded-or-memory-limit-exceeded", {ac, tle, mle}, {tle, mle}, {tle, mle}},
    {"rejected", {}, {wa, tle, rte}, {}},
    {"failed", {}, {}, {wa, tle, rte, je}},
};

std::optional<Expectation> look_up(const std::vector<Meaning>& meanings, const std::string& name,
                                   const std::string& origin, const Problem& problem) {
    for (const Meaning& meaning : meanings) {
        if (!has(split_words(meaning.names), name)) continue;
        Expectation expectation = expectation_about_all(problem, origin);
        expectation.permitted = meaning.permitted;
        expectation.required = meaning.required;
        expectation.overall = meaning.overall;
        expectation.too_slow = meaning.required == Statuses{tle};
        return expectation;
    }
    return std::nullopt;
}

}  // namespace

Expectation expectation_about_all(const Problem& problem, std::string origin) {
    return expectation_about(problem, std::move(origin), [](const std::string&) { return true; });
}

Expectation expectation_of_verdicts(const Statuses& verdicts, const std::string& origin,
                                    const Problem& problem) {
    Expectation expectation = expectation_about_all(problem, origin);
    expectation.overall = verdicts;
    expectation.too_slow = verdicts == Statuses{tle};
    return expectation;
}

std::optional<Status> status_named(std::string_view name) {
    static const std::map<Status, Strings> names{
        {ac, {"ac", "accepted", "correct"}},
        {wa, {"wa", "wrong_answer", "no_output"}},
        {tle, {"tle", "time_limit_exceeded", "timelimit"}},
        {mle, {"mle", "memory_limit_exceeded", "memory_limit"}},
        {ole, {"ole", "output_limit_exceeded", "output_limit"}},
        {rte, {"rte", "run_time_error", "run_error"}},
        {ce, {"ce", "compiler_error", "compile_error"}}};
    for (const auto& [status, spellings] : names) {
        if (has(spellings, replace_all(to_lower(name), "-", "_"))) return status;
    }
    return std::nullopt;
}

std::optional<Expectation> expectation_of_folder(const std::string& folder,
                                                 const Problem& problem) {
    const std::string origin = "its folder";
    auto expectation = look_up(folder_meanings, folder, origin, problem);
    if (expectation && problem.format != Format::icpc_legacy) {
        if (!expectation->overall.empty())
            expectation->permitted = {ac, *expectation->required.begin()};
        expectation->overall.clear();
    }
    if (expectation) return expectation;
    if (const auto status = status_named(folder))
        return expectation_of_verdicts({*status}, origin, problem);
    return std::nullopt;
}

void apply_polygon_tags(const PolygonTags& tags, const Problem& problem, Solver& solver) {
    if (const auto expectation = look_up(polygon_meanings, tags.whole, "its tag", problem)) {
        solver.expectations.push_back(*expectation);
        solver.accepted = expectation->permitted == Statuses{ac};
        if (solver.accepted) solver.timed_tests = expectation->tests;
    }
    for (const Group& group : problem.root.subgroups) {
        const auto tag = tags.by_group.find(group.name);
        auto expectation = tag == tags.by_group.end()
                               ? std::nullopt
                               : look_up(polygon_meanings, tag->second, "its tag", problem);
        if (!expectation) continue;
        expectation->scope = group.name;
        expectation->groups = {group.name};
        std::erase_if(expectation->tests, [&group](std::size_t test) {
            return test < group.first_test || test >= group.end_test;
        });
        solver.expectations.push_back(*expectation);
    }
}

}  // namespace judge::package
