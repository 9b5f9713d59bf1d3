// A result belongs to the bytes that it was graded on.
#include "support/fake_runner.hpp"

namespace judge::fixtures {
namespace {

// The larger is mapped, and the smaller copied.
std::string contents_of_size(bool large, char letter = 'a') {
    return std::string(large ? 300 * kib : 10, letter) + "\n";
}

void rewrite_in_place(const fs::path& file, const std::string& contents) {
    write_all(open_path(file, O_WRONLY | O_TRUNC).get(), contents);
}

TEST_CASE("an edited answer is not used, until it is put back", "[changed files]") {
    const bool large = GENERATE(false, true);
    FakeHost host;
    const grade::Prepared problem =
        host.prepare(icpc_package() | icpc_tests("secret/1", contents_of_size(large)));
    const std::string fingerprint = problem->fingerprint().whole();
    const fs::path answer = problem->tests.front().answer;

    SECTION("rewritten") {
        rewrite_in_place(answer, contents_of_size(large, 'b'));
    }
    SECTION("cut short") {
        rewrite_in_place(answer, "");
    }
    SECTION("removed") {
        fs::remove(answer);
    }
    const Verdict verdict = host.grade(problem, "echo");
    CHECK(verdict.status == Status::je);
    CHECK(verdict.tests.front().our_fault);
    CHECK_THAT(verdict.message.jury, contains("1.ans changed while it was in use"));

    host.folder.write("problem/data/secret/1.ans", contents_of_size(large));
    CHECK(host.grade(problem, "echo").status == Status::ac);
    CHECK(problem->fingerprint().whole() == fingerprint);
}

TEST_CASE("an answer that changes while the submission runs never gives WA", "[changed files]") {
    const bool large = GENERATE(false, true);
    const bool cut_short = GENERATE(false, true);
    const bool has_fingerprint = GENERATE(false, true);
    FakeHost host;
    const grade::Prepared problem =
        host.prepare(icpc_package() | icpc_tests("secret/1", contents_of_size(large)));
    if (has_fingerprint) problem->fingerprint().whole();
    host.runner.programs["slow"] = [&](FakeRun& run) {
        rewrite_in_place(problem->tests.front().answer,
                         cut_short ? "" : contents_of_size(large, 'b'));
        run.output = run.input();
    };
    CHECK(host.grade(problem, "slow").status == (large ? Status::je : Status::ac));
}

TEST_CASE("a test is run again if its file was touched but still has its bytes",
          "[changed files]") {
    FakeHost host;
    const grade::Prepared problem =
        host.prepare(icpc_package() | icpc_tests("secret/1", contents_of_size(true)));
    problem->fingerprint().whole();
    host.runner.programs["slow"] = [&](FakeRun& run) {
        if (host.runner.runs_of("slow") == 1)
            rewrite_in_place(problem->tests.front().answer, contents_of_size(true));
        run.output = run.input();
    };
    CHECK(host.grade(problem, "slow").status == Status::ac);
    CHECK(host.runner.runs_of("slow") == 2);
}

TEST_CASE("a test that becomes a link to another does not take its result", "[changed files]") {
    FakeHost host;
    const grade::Prepared problem = host.prepare(
        icpc_package() | Files{{"data/secret/2.in", "2\n"}, {"data/secret/2.ans", "3\n"}});
    problem->fingerprint().whole();
    CHECK(host.grade(problem, "echo").status == Status::wa);
    for (const auto file : {&Test::input, &Test::answer}) {
        fs::remove(problem->tests.at(1).*file);
        fs::create_symlink(problem->tests.at(0).*file, problem->tests.at(1).*file);
    }
    CHECK(host.grade(problem, "echo").status == Status::je);
}

TEST_CASE("a program's source is a copy, however large", "[changed files]") {
    const FakeHost host;
    const Problem problem =
        host.read(icpc_package() | Files{{"output_validator/c.fake", contents_of_size(true)}});
    rewrite_in_place(host.folder / "problem/output_validator/c.fake", contents_of_size(true, 'b'));
    CHECK(problem.checkers.front().files.front().contents.view().front() == 'a');
}

TEST_CASE("what stands in for a test is refused once it is reached", "[changed files]") {
    const auto [contents, phrase] = GENERATE(table<std::string, std::string>(
        {{"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
         {"1.in", "a link that was saved as a text file"}}));
    FakeHost host;
    const grade::Prepared problem =
        host.prepare(icpc_package("", "secret/1 secret/2") | Files{{"data/secret/2.in", contents}});
    CHECK(host.grade(problem, "wrong").status == Status::wa);
    CHECK_THROWS_WITH(host.grade(problem, "echo"), contains(phrase));
}

}  // namespace
}  // namespace judge::fixtures
