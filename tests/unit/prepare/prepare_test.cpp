// From a package to a PreparedProblem.
#include "prepare/prepare.hpp"

#include "support/fake_runner.hpp"

namespace judge::fixtures {
namespace {

using namespace std::chrono_literals;

static_assert(!std::is_copy_constructible_v<grade::PreparedProblem> &&
              !std::is_constructible_v<grade::PreparedProblem, Problem>);

Files with_derived_limit() {
    return icpc_package() | Files{{"problem.yaml", "problem_format_version: 2025-09"},
                                  {"submissions/accepted/a.fake", "timed"}};
}

Files with_generated_test() {
    return icpc_package() | generated_test("generator");
}

FakeProgram echo_taking(Duration time) {
    return [time](FakeRun& run) {
        run.output = run.input();
        run.result.cpu_time = time;
    };
}

TEST_CASE("a time limit is derived once, and again when anything it rests on changes",
          "[prepare]") {
    FakeHost host;
    host.runner.programs["timed"] = echo_taking(400ms);
    const grade::Prepared first = host.prepare(with_derived_limit());
    CHECK(first->limits.time == 1s);
    CHECK(first->limits.time_is_derived);
    CHECK_FALSE(first->time_rule);

    host.runner.programs["timed"] = echo_taking(1400ms);
    CHECK(host.prepare(with_derived_limit())->limits.time == 1s);
    CHECK(host.runner.runs_of("timed") == 1);

    Files changed = with_derived_limit();
    SECTION("the compiler's flags") {
        host.set_flags("-O0");
    }
    SECTION("a test") {
        changed = changed | icpc_tests("secret/1", "2\n");
    }
    SECTION("a test's arguments") {
        changed["data/secret/test_group.yaml"] = "args: [x]";
    }
    SECTION("the limit on memory") {
        changed["problem.yaml"] += "\nlimits: {memory: 100}";
    }
    CHECK(host.prepare(changed)->limits.time == 3s);
}

TEST_CASE("a time limit cannot be derived from a solver that fails", "[prepare]") {
    FakeHost host;
    host.runner.programs["timed"] = host.runner.programs.at("wrong");
    CHECK_THROWS_WITH(host.prepare(with_derived_limit()), contains("Pass --time-limit"));
}

TEST_CASE("a generated test is made once, and graded like any other", "[prepare]") {
    FakeHost host;
    host.runner.programs["generator"] = [](FakeRun& run) { run.output = "made\n"; };
    for (int round = 0; round < 2; ++round) {
        const grade::Prepared problem = host.prepare(with_generated_test());
        CHECK(contents_of(problem->tests.at(1).input) == "made\n");
        CHECK(contents_of(problem->tests.at(1).answer) == "made\n");
        CHECK(host.grade(problem, "echo").status == Status::ac);
    }
    CHECK(host.runner.runs_of("generator") == 1);
    host.set_flags("-O0");
    host.prepare(with_generated_test());
    CHECK(host.runner.runs_of("generator") == 2);
}

TEST_CASE("only the jury is told the hash of a test that misses its pin", "[prepare]") {
    FakeHost host;
    Files package = icpc_package() | generated_test("echo");
    const std::string pin = sha256("YES\n");
    package["generators/judge.yaml"] =
        replace_all(package["generators/judge.yaml"], "g.fake", "g.fake, answer_sha256: " + pin);
    const Message fault = host.prepare(package)->faults().at(0).message;
    CHECK_THAT(fault.jury, contains(pin));
    CHECK(fault.anyone == "secret/2: it does not match its pinned hash");
    CHECK(fault.with_test == fault.anyone);
}

TEST_CASE("preparing stops after the stage that was asked for", "[prepare]") {
    FakeHost host;
    host.runner.programs["generator"] = host.runner.programs["timed"] = echo_taking({});
    const Files package = with_generated_test() | with_derived_limit();
    const auto built = host.prepare(package, {.until = prepare::Stage::build_programs});
    CHECK(built->tests.at(1).input.empty());
    const auto made = host.prepare(package, {.until = prepare::Stage::make_tests});
    CHECK_FALSE(made->tests.at(1).input.empty());
    CHECK(made->time_rule);
}

TEST_CASE("a broken program is the problem's fault, and every submission gets JE", "[prepare]") {
    FakeHost host;
    host.runner.programs["generator"] = host.runner.programs.at("crash");
    const Files package = with_generated_test() | Files{{"output_validator/c.fake", "nonsense"}};
    const grade::Prepared problem = host.prepare(package);
    REQUIRE(problem->faults().size() == 1);
    CHECK(problem->faults().front().is_lasting);
    CHECK(problem->faults().front().program_path == host.folder / "problem/output_validator");

    const Verdict verdict = host.grade(problem, "echo");
    CHECK(verdict.status == Status::je);
    CHECK_FALSE(verdict.our_fault);
    CHECK_THAT(verdict.message.jury, contains("cannot read nonsense"));
    CHECK(verdict.message.anyone == "the checker does not compile");
    CHECK(host.runner.runs_of("echo") == 0);

    const grade::Prepared probed = host.prepare(package, {.keep_going = true});
    REQUIRE(probed->faults().size() == 2);
    CHECK(probed->faults().back().message.anyone ==
          "secret/2: the generator g.fake ended with exit code 7");
    CHECK_FALSE(probed->faults().back().is_lasting);
}

TEST_CASE("the fingerprint changes with all that can change a verdict", "[prepare]") {
    const Files package =
        icpc_package("", "sample/1 secret/1 secret/2") | Files{{"output_validator/c.fake", "echo"}};
    const auto whole_of = [&package](const Files& changes, const std::string& flags = "") {
        FakeHost host;
        host.set_flags(flags);
        return host.prepare(package | changes)->fingerprint().whole();
    };
    std::set<std::string> seen{whole_of({})};
    CHECK(seen.contains(whole_of({{"statement/problem.en.md", "Words."}})));
    CHECK(seen.insert(whole_of({}, "-O0")).second);
    for (const auto& change :
         Files{{"data/secret/1.in", "2\n"},
               {"data/secret/1.ans", "1\r\n"},
               {"data/secret/1.files/extra", ""},
               {"data/secret/1.yaml", "full_feedback: true"},
               {"data/secret/2.yaml", "output_validator_args: [x]"},
               {"include/default/lib.txt", ""},
               {"output_validator/c.fake", "wrong"},
               {"problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 2}"}}) {
        CAPTURE(change.first);
        CHECK(seen.insert(whole_of({change})).second);
    }
}

TEST_CASE("a change to one test leaves the other parts of the fingerprint", "[prepare]") {
    FakeHost host;
    const Files package = icpc_package("", "secret/1 secret/2");
    const auto parts_of = [&host](const Files& files) {
        const grade::Prepared problem = host.prepare(files);
        const grade::Fingerprint& fingerprint = problem->fingerprint();
        return Strings{fingerprint.of_checking(), fingerprint.of_test(problem->tests[0]),
                       fingerprint.of_test(problem->tests[1])};
    };
    const Strings before = parts_of(package);
    const Strings after = parts_of(package | icpc_tests("secret/2", "2\n"));
    CHECK(before[0] == after[0]);
    CHECK(before[1] == after[1]);
    CHECK(before[2] != after[2]);
}

TEST_CASE("other limits or tests give another problem, and leave the first", "[prepare]") {
    FakeHost host;
    const grade::Prepared first = host.prepare(icpc_package());
    const grade::Prepared slower = prepare::with_limits(*first, {.time = 5s});
    const grade::Prepared other =
        prepare::with_tests(*first, "other", {{.name = "1", .given = {{Bytes("a"), Bytes("b")}}}});
    CHECK(first->limits.time == 1s);
    CHECK(slower->fingerprint().whole() != first->fingerprint().whole());
    CHECK(host.grade(slower, "echo").limits.time == 5s);
    CHECK(host.grade(other, "echo").status == Status::wa);
    CHECK(host.grade(first, "echo").status == Status::ac);
}

}  // namespace
}  // namespace judge::fixtures
