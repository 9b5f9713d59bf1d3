#include "authoring/harden/choice.hpp"
#include "support/catch.hpp"

namespace judge::authoring {
namespace {

TEST_CASE("few and small tests are chosen, and each group gets its own") {
    const std::vector<verify::ProposedTest> tests{
        {"g1", Bytes("1"), {}, {"a"}},   {"g1", Bytes("22"), {}, {"a", "b"}},
        {"g1", Bytes("333"), {}, {"c"}}, {"g1", Bytes("4"), {}, {"c"}},
        {"g2", Bytes("55"), {}, {"a"}},  {"g2", Bytes("6"), {}, {}}};
    CHECK(choose_cover(tests) == std::vector<std::size_t>{1, 3, 4});
}

ProblemReport report_with(const Finding& finding) {
    Verdict verdict;
    for (const auto& [name, status] : {std::pair("old", Status::wa),
                                       {"new-1", Status::wa},
                                       {"new-2", Status::rte},
                                       {"new-3", Status::ac}})
        verdict.tests.push_back({{status}, name});
    verdict.tests.front().time = Duration(5);
    return {.findings = {finding}, .solvers = {{.solver = "wrong.py", .verdict = verdict}}};
}

Strings blamed_for(const Finding& finding, const ProblemReport& before = {}) {
    Strings names;
    for (const auto& [name, harm] :
         blame_tests(before, report_with(finding), {"new-1", "new-2", "new-3"}))
        names.push_back(name);
    return names;
}

TEST_CASE("a new finding is blamed on the test that brought it") {
    const Finding unexpected{Severity::error, "unexpected-verdict", "wrong.py"};
    CHECK(blamed_for(unexpected) == Strings{"new-2"});
    CHECK(blamed_for(unexpected, report_with(unexpected)).empty());
    CHECK(blamed_for({Severity::warning, "duplicate-test", "new-1"}) == Strings{"new-1"});
    CHECK(blamed_for({Severity::error, "package-invalid", "problem"}) == Strings{"new-3"});
    CHECK(blamed_for({Severity::warning, "time-margin", "wrong.py"}).empty());
}

}  // namespace
}  // namespace judge::authoring
