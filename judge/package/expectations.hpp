// What the names of folders and Polygon's tags say to expect of a solver.
#pragma once

#include "model/problem.hpp"

namespace judge::package {

/// An expectation about the tests that `covers` picks by name, which as yet asks for nothing.
template <typename Covers>
Expectation expectation_about(const Problem& problem, std::string origin, const Covers& covers) {
    Expectation expectation{.origin = std::move(origin)};
    for (std::size_t test = 0; test < problem.tests.size(); ++test) {
        if (covers(problem.tests[test].name)) expectation.tests.push_back(test);
    }
    return expectation;
}
Expectation expectation_about_all(const Problem& problem, std::string origin);

/// The submission as a whole is to get one of these.
Expectation expectation_of_verdicts(const Statuses& verdicts, const std::string& origin,
                                    const Problem& problem);

/// By any of the names that the ICPC format, DOMjudge and our verdicts use, in any letter case.
std::optional<Status> status_named(std::string_view name);

/// For a folder of `submissions/`. Nothing if its name has no meaning.
std::optional<Expectation> expectation_of_folder(const std::string& folder, const Problem& problem);

struct PolygonTags {
    std::string whole;
    std::map<std::string, std::string> by_group;
};

/// A tag that we do not know states nothing.
void apply_polygon_tags(const PolygonTags& tags, const Problem& problem, Solver& solver);

}  // namespace judge::package
