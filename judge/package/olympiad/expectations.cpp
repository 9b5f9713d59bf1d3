#include "package/olympiad/expectations.hpp"

#include "package/expectations.hpp"

namespace judge::package {

void add_promise(const Promise& promise, const std::string& origin, const Strings& groups,
                 const Problem& problem, Solver& solver) {
    const bool is_whole = groups.empty() || groups.size() == problem.root.subgroups.size();
    Expectation expectation = expectation_about(problem, origin, [&](const std::string& test) {
        return is_whole || has(groups, test.substr(0, test.find('/')));
    });
    if (!is_whole) expectation.scope = join(groups, ", ");
    switch (promise.kind) {
        case Promise::Kind::correct:
            expectation.permitted = {Status::ac};
            expectation.flawless = !is_whole;  // An accepted solver is held to its total.
            solver.accepted |= is_whole;
            std::ranges::copy(expectation.tests, std::back_inserter(solver.timed_tests));
            break;
        case Promise::Kind::partial:
            // Across subtasks, a solver earns a part by solving some of them too.
            (groups.size() == 1 ? expectation.permitted : expectation.required) = {Status::ac};
            expectation.partial = true;
            break;
        case Promise::Kind::short_of_full:
            expectation.partial = true;
            break;
        case Promise::Kind::failure:
            expectation.required = promise.statuses;
            expectation.too_slow = promise.statuses == Statuses{Status::tle};
            break;
    }
    solver.expectations.push_back(std::move(expectation));
}

}  // namespace judge::package
