// Making tests: BAPCtools' rules, included tests, and answers whose spacing has changed.
#include "prepare/respacing.hpp"
#include "support/fake_runner.hpp"

namespace judge::fixtures {
namespace {

Files with_secret_rules(const std::string& secret, const std::string& yaml = "") {
    return icpc_package(yaml, "") |
           Files{{"generators/generators.yaml",
                  "solution: /submissions/accepted/a.fake\ndata: {secret: " + secret + "}"},
                 {"generators/g.fake", "generator"},
                 {"submissions/accepted/a.fake", "echo"}};
}

std::string pair_of(const Test& test) {
    return std::string(read_file(test.input).view()) + "|" +
           std::string(read_file(test.answer).view());
}

FakeProgram writing(const Files& files, const std::string& printed = "") {
    return [files, printed](FakeRun& run) {
        for (const auto& [name, text] : files) write_file_at(run.scratch, name, text);
        run.output = printed;
    };
}

TEST_CASE("files that a generator writes win over its output and the solution", "[prepare]") {
    FakeHost host;
    host.runner.programs["generator"] = writing({{"testcase.in", "i"}, {"testcase.ans", "a"}}, "p");
    const auto problem =
        host.prepare(with_secret_rules("{data: {a: g.fake, b: {generate: g.fake, in: t}}}"));
    CHECK(pair_of(problem->tests.at(0)) == "i|a");
    CHECK(pair_of(problem->tests.at(1)) == "t\n|a");
    CHECK(host.runner.runs_of("echo") == 0);
}

TEST_CASE("a generator that fails or gives nothing is tried with the next seed", "[prepare]") {
    FakeHost host;
    Strings seeds;
    host.runner.programs["generator"] = [&seeds](FakeRun& run) {
        seeds.push_back(run.command.arguments.at(0));
        run.result.exit_code = seeds.size() == 1 ? 1 : 0;
        if (seeds.size() != 2) run.output = seeds.back();
    };
    const auto problem =
        host.prepare(with_secret_rules("{retries: 5, data: {a: 'g.fake {seed}'}}"));
    REQUIRE(seeds.size() == 3);
    CHECK(std::stol(seeds[2]) == std::stol(seeds[0]) + 2);
    CHECK(pair_of(problem->tests.at(0)) == seeds[2] + "|" + seeds[2]);
}

TEST_CASE("a generator that passes one of our limits is not tried again", "[prepare]") {
    FakeHost host;
    host.runner.programs["generator"] = [](FakeRun& run) { run.result.stop = exec::Stop::memory; };
    CHECK(host.prepare(with_secret_rules("{retries: 5, data: {a: g.fake}}"))->faults().size() == 1);
    CHECK(host.runner.runs_of("generator") == 1);
}

TEST_CASE("what a generator writes but grading cannot heed is a fault", "[prepare]") {
    FakeHost host;
    const Files package = with_secret_rules("{data: {a: g.fake}}");
    host.runner.programs["generator"] = writing({{"testcase.yaml", "args: [x]"}}, "1");
    CHECK_THAT(host.prepare(package)->faults().at(0).message.jury, contains("cannot set this"));
    host.runner.programs["generator"] = writing({{"testcase.yaml", "hint: x"}}, "1");
    CHECK(host.prepare(package)->faults().empty());
}

TEST_CASE("each test is answered by its own solution, and a multi-pass one by none", "[prepare]") {
    FakeHost host;
    const std::string rules = "{data: {a: {in: x}, b: {in: x, solution: /generators/w.fake}}}";
    const Files more{{"generators/w.fake", "wrong"}, {"output_validator/c.fake", "echo"}};
    const auto problem = host.prepare(with_secret_rules(rules) | more);
    CHECK(pair_of(problem->tests.at(0)) == "x\n|x\n");
    CHECK(pair_of(problem->tests.at(1)) == "x\n|wrong\n");
    CHECK(pair_of(host.prepare(with_secret_rules(rules, "type: multi-pass") | more)->tests.at(1)) ==
          "x\n|");
}

TEST_CASE("an included test is made once and run once, but counts twice", "[prepare]") {
    FakeHost host;
    host.runner.programs["generator"] = writing({}, "made\n");
    host.runner.programs["submission"] = host.runner.programs.at("echo");
    Files package = icpc_package() | generated_test("generator");
    package["generators/judge.yaml"] =
        replace_all(package["generators/judge.yaml"], "version: 1",
                    "version: 2\ninclude: {secret/more: [secret/1, secret/2]}");
    CHECK(host.grade(host.prepare(package), "submission").tests.size() == 4);
    CHECK(host.runner.runs_of("generator") == 1);
    CHECK(host.runner.runs_of("submission") == 2);
}

// The reference solution now prints `now`, where `pinned` was locked.
bool is_forgiven(const std::string& pinned, const std::string& now, const Files& more = {}) {
    FakeHost host;
    host.runner.programs["generator"] = writing({}, now);
    host.runner.programs["exact"] = [](FakeRun& run) {
        run.decide(run.input() == run.file("test.ans"));
    };
    host.runner.programs["lenient"] = [](FakeRun& run) { run.decide(true); };
    const Files package =
        icpc_package() | generated_test("generator") | more |
        Files{{"generators/judge.lock",
               "version: 1\ntests: {secret/2: {input_sha256: " + sha256(now) +
                   ", answer_sha256: " + sha256(pinned) +
                   ", answer_tokens_sha256: " + prepare::hash_of_tokens(pinned) + "}}"}};
    if (!host.prepare(package)->faults().empty()) return false;
    CHECK(host.prepare(package)->faults().empty());
    CHECK(host.runner.runs_of("generator") == 1);
    return true;
}

TEST_CASE("an answer's spacing may change where the checker accepts both", "[prepare]") {
    const auto with_flag = [](const std::string& flag) {
        return Files{{"data/secret/test_group.yaml", "output_validator_args: [" + flag + "]"}};
    };
    for (const char* pinned : {"1 2 \n3 \n", "1   2\n\n 3"}) {
        CAPTURE(pinned);
        CHECK(is_forgiven(pinned, "1 2\n3\n"));
        CHECK(is_forgiven(pinned, "1 2\n3\n", {{"output_validator/c.fake", "lenient"}}));
        CHECK_FALSE(is_forgiven(pinned, "1 2\n4\n", {{"output_validator/c.fake", "lenient"}}));
        CHECK_FALSE(is_forgiven(pinned, "1 2\n3\n", {{"output_validator/c.fake", "exact"}}));
        CHECK_FALSE(is_forgiven(pinned, "1 2\n3\n", with_flag("space_change_sensitive")));
    }
    CHECK(is_forgiven("1 2 \n3 \n", "1 2\n3\n", with_flag("by_line")));
    CHECK_FALSE(is_forgiven("1 2 3\n", "1 2\n3\n", with_flag("by_line")));
}

}  // namespace
}  // namespace judge::fixtures
