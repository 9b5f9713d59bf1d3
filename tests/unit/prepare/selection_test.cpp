// Grading only some of a problem's tests.
#include "prepare/selection.hpp"

#include "base/error.hpp"
#include "support/fake_runner.hpp"

namespace judge::fixtures {
namespace {

Verdict graded_on(FakeHost& host, const Files& package, const prepare::TestChoice& choice,
                  const std::string& source = "echo") {
    return host.grade(prepare::prepare_chosen_tests(host.read(package), choice, host.context()),
                      source);
}

TEST_CASE("a pattern fits a test's name, its folder, or the end of its name", "[selection]") {
    const auto fits = [](const char* pattern) {
        return prepare::is_meant_by(pattern, "secret/big/[1]-max", "");
    };
    for (const char* pattern :
         {"*", "secret", "secret/", "big", "secret/*max", "*max", "[1]-max", "s*/b??"})
        CHECK(fits(pattern));
    for (const char* pattern : {"", "/", "max", "secre", "sample/*", "big/1", "ig"})
        CHECK_FALSE(fits(pattern));
}

TEST_CASE("chosen tests keep their order and their worth, and have no total", "[selection]") {
    FakeHost host;
    const Files package =
        icpc_package("type: scoring", "sample/1 secret/1 secret/2 secret/3 secret/4");
    const Verdict verdict = graded_on(host, package, {{"4", "secret/2"}, true});
    REQUIRE(verdict.tests.size() == 3);
    CHECK(verdict.tests[1].name == "secret/2");
    CHECK((verdict.tests[1].score == 25 && verdict.tests[1].max_score == 25));
    CHECK((!verdict.score && !verdict.max_score && verdict.groups.empty()));
    CHECK(verdict.tests_left_out == 2U);
    CHECK(host.runner.runs_of("echo") == 3);
    CHECK_FALSE(graded_on(host, package, {{"*"}}, "nonsense").score);
}

TEST_CASE("a chosen sample decides the verdict, though it counts for no score", "[selection]") {
    FakeHost host;
    const Verdict verdict = graded_on(host, icpc_package("type: scoring", "sample/1 secret/1"),
                                      {.samples = true}, "wrong");
    CHECK(verdict.status == Status::wa);
    CHECK(verdict.deciding_test == 0U);
}

TEST_CASE("only the chosen tests are generated", "[selection]") {
    FakeHost host;
    host.runner.programs["generator"] = [](FakeRun& run) { run.output = "5\n"; };
    const Files package = icpc_package() | generated_test("generator");
    CHECK(graded_on(host, package, {{"1"}}).status == Status::ac);
    CHECK(host.runner.runs_of("generator") == 0);
    CHECK(graded_on(host, package, {{"2"}}, "wrong").tests.at(0).excerpts->input->text == "5\n");
}

TEST_CASE("a choice that fits no test is refused", "[selection]") {
    FakeHost host;
    CHECK_THROWS_WITH(graded_on(host, icpc_package(), {{"secret/1", "secert/1"}}),
                      contains("Did you mean 'secret/1'?"));
    CHECK_THROWS_WITH(graded_on(host, icpc_package(), {.samples = true}),
                      contains("has no samples"));
}

}  // namespace
}  // namespace judge::fixtures
