#include <set>

#include "model/json.hpp"
#include "model/result_reading.hpp"
#include "support/catch.hpp"
#include "verify/audit/output_mutation.hpp"
#include "verify/result_records.hpp"

namespace judge::verify {
namespace {

TestResult full_result() {
    TestResult result{{Status::wa,
                       {"a \"message\"\non two lines", "with the test", "for anyone"},
                       1.0 / 3,
                       R"({"K":16})"}};
    result.time = Duration(1234);
    result.wall_time = Duration(5678);
    result.memory_bytes = 3 * mib;
    result.exit_code = 0;
    result.excerpts = {Excerpt{"in"},
                       {"3:4", 7, 9000, Mark{1, 2}},
                       {"", 1},
                       "errors",
                       Dialogue{{Speaker::interactor, "a\n"}, {Speaker::submission, "b", 4}}};
    result.crash = {"a.py", 3, "why"};
    return result;
}

std::string as_json(const TestResult& result) {
    return to_json(Verdict{.tests = {result}});
}

TEST_CASE("a result comes back whole from its record") {
    TestResult result = full_result();
    result.score_is_share = true;
    result.score_fault = for_anyone("fault");
    result.team_message = "for the team";
    result.image = "data:image/png;base64,";
    const TestResult back = from_fields(as_fields(result));
    CHECK(as_json(back) == as_json(result));
    CHECK(back.score_is_share);
    CHECK(back.score_fault == result.score_fault);
    CHECK(back.message == result.message);
    CHECK(back.image == result.image);
    CHECK(as_json(from_fields(as_fields({}))) == as_json({}));
}

TEST_CASE("a verification comes back whole from its JSON") {
    const Verdict verdict{.problem = "p",
                          .submission = "a.py",
                          .status = Status::wa,
                          .score = 2.5,
                          .compile = {true, true, Duration(10), "a warning"},
                          .groups = {{"secret", Status::wa, 2.5, 10, Duration(1234)}},
                          .tests = {full_result()}};
    const std::string json = to_json(Verification{
        {.problem = "p",
         .findings = {{Severity::warning, "code", "subject", "file", "message"}},
         .solvers = {{"accepted/a.py", "AC", false, verdict}},
         .time_range = {.fastest_too_slow = SolverTime{"slow.py", Duration(9000), true}},
         .changes = {{"accepted/a.py", "AC", "WA"}}}});
    CHECK(to_json(read_verification(JsonValue::parse(json, "file", "remedy"))) == json);
}

TEST_CASE("a mutation always changes an answer's tokens, each time in another way") {
    const std::string answer =
        GENERATE("", "\n", "7", "YES\n", "-0.5\n", "nan\n", "1 1\n1 1\n", "#.\n.#\n", "9 z 7\n");
    std::set<Strings> seen{split_words(answer)};
    for (const OutputMutation& mutation : mutations_of(answer)) {
        CAPTURE(answer, mutation.output);
        CHECK(seen.insert(split_words(mutation.output)).second);
    }
    CHECK(seen.size() >= 3);
}

TEST_CASE("an answer of numbers gets every kind of mutation") {
    std::set<std::string> kinds;
    for (const OutputMutation& mutation : mutations_of("2\n0.25 10\n"))
        kinds.insert(mutation.kind->name);
    CHECK(kinds == std::set<std::string>{"changed_token", "cut_short", "empty", "extra_token",
                                         "huge_number", "junk", "nan"});
}

}  // namespace
}  // namespace judge::verify
