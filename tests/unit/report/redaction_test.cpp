// What a contestant is shown of a verdict.
#include "report/redaction.hpp"

#include "model/json.hpp"
#include "model/result_reading.hpp"
#include "support/fake_runner.hpp"

namespace judge::fixtures {
namespace {

using report::SecretTests;

Verdict from_json(const std::string& text) {
    return read_verdict(JsonValue::parse(text, "a verdict", "Write it again"));
}

// Through its stored form, as reports and the service get it.
Verdict shown(const Verdict& verdict, SecretTests secret_tests) {
    Verdict stored = from_json(to_json(verdict));
    report::make_public(stored, secret_tests);
    Verdict direct = verdict;
    report::make_public(direct, secret_tests);
    CHECK(to_json(direct) == to_json(stored));
    return stored;
}

Verdict checked_by(const FakeProgram& checker, const Files& package) {
    FakeHost host;
    host.runner.programs["checker"] = checker;
    return host.grade(host.prepare(package | Files{{"output_validator/c.fake", "checker"}}),
                      "echo");
}

TEST_CASE("the jury's feedback is never public, and the team's always is", "[redaction]") {
    const auto [test, secret_tests, message] =
        GENERATE(table<std::string, SecretTests, std::string>(
            {{"sample/1", SecretTests::numbered, "sample/1: for the team"},
             {"sample/1", SecretTests::named, "sample/1: for the team"},
             {"secret/1", SecretTests::numbered, "WA on test 1: for the team"},
             {"secret/1", SecretTests::named, "secret/1: for the team"}}));
    const auto checker = [](FakeRun& run) {
        run.errors = "PRIVATE";
        run.decide(false, {{"judgemessage.txt", "PRIVATE"},
                           {"judgeimage.svg", "<j>"},
                           {"teammessage.txt", "for the team"},
                           {"teamimage.svg", "<t>"}});
    };
    const Verdict verdict = checked_by(checker, icpc_package("", test));
    CHECK(verdict.tests[0].message.jury == "PRIVATE");
    CHECK(verdict.tests[0].team_message == "for the team");

    const Verdict seen = shown(verdict, secret_tests);
    CHECK(seen.message.jury == message);
    CHECK(seen.tests[0].team_message == "for the team");
    CHECK(seen.tests[0].image == "data:image/svg+xml;base64,PHQ+");
    CHECK_THAT(to_json(seen), !contains("PRIVATE") && !contains("PGo+"));
}

TEST_CASE("nothing that a jury's program wrote is public, however it failed", "[redaction]") {
    const std::string secret = "PRIVATE: the checker : solver ";
    const auto [exit_code, file, status] =
        GENERATE(table<int, std::string, Status>({{42, "score.txt", Status::je},
                                                  {42, "score_multiplier.txt", Status::je},
                                                  {42, "judgemessage.txt", Status::ac},
                                                  {43, "judgeerror.txt", Status::wa},
                                                  {43, "other.txt", Status::wa},
                                                  {1, "judgemessage.txt", Status::je},
                                                  {1, "teammessage.txt", Status::je}}));
    const auto checker = [&secret, code = exit_code, name = file](FakeRun& run) {
        run.decide(true, {{name, secret}});
        run.errors = run.output = secret;
        run.result.exit_code = code;
    };
    const Verdict verdict = checked_by(checker, icpc_package("type: scoring", "sample/1 secret/1"));
    CHECK(verdict.status == status);
    CHECK_THAT(to_json(verdict), contains("PRIVATE"));
    for (const SecretTests secret_tests : {SecretTests::numbered, SecretTests::named})
        CHECK_THAT(to_json(shown(verdict, secret_tests)), !contains("PRIVATE"));
}

TEST_CASE("the service says how a checker failed in the judge's own words", "[redaction]") {
    const Verdict verdict = checked_by([](FakeRun& run) { run.decide(true, {{"score.txt", "x"}}); },
                                       icpc_package("type: scoring"));
    CHECK(verdict.message.jury ==
          "secret/1: the checker wrote 'x' to score.txt, which takes a number");
    CHECK(shown(verdict, SecretTests::named).message.jury ==
          "secret/1: the checker wrote an unusable score to score.txt, which takes a number");
    CHECK(shown(verdict, SecretTests::numbered).message.jury ==
          "the judge failed, through no fault of the submission");
}

TEST_CASE("a score that is out of range is not public", "[redaction]") {
    const std::string score = GENERATE("7700222", "-7700222");
    const Files format =
        GENERATE(Files{}, Files{{"problem.yaml", "type: scoring\nvalidation: custom score"},
                                {".timelimit", "1"},
                                {"data/testdata.yaml", "range: 0 100"}});
    const Verdict verdict =
        checked_by([&score](FakeRun& run) { run.decide(true, {{"score.txt", score}}); },
                   icpc_package("type: scoring") | format);
    CHECK(verdict.status == Status::je);
    CHECK_THAT(verdict.message.jury, contains(score));
    for (const SecretTests secret_tests : {SecretTests::numbered, SecretTests::named})
        CHECK_THAT(to_json(shown(verdict, secret_tests)), !contains("7700222"));
}

TEST_CASE("full_feedback decides which failed tests are shown", "[redaction]") {
    const auto [test, settings, is_shown] = GENERATE(table<std::string, Files, bool>(
        {{"sample/1", {}, true},
         {"secret/1", {}, false},
         {"sample/1", {{"data/sample/test_group.yaml", "full_feedback: false"}}, false},
         {"secret/1", {{"data/secret/1.yaml", "full_feedback: true"}}, true},
         {"secret/a/1", {{"data/secret/test_group.yaml", "full_feedback: true"}}, true},
         {"secret/1",
          {{"data/secret/test_group.yaml", "full_feedback: true"},
           {"data/secret/1.yaml", "full_feedback: false"}},
          false},
         {"secret/1",
          {{"data/secret/1.yaml", "full_feedback: true"}, {"data/secret/1.ans.statement", "1"}},
          false}}));
    const SecretTests secret_tests = GENERATE(SecretTests::numbered, SecretTests::named);
    FakeHost host;
    const auto problem =
        host.prepare(icpc_package("", test) | icpc_tests(test, "ANSWER\n") | settings);
    const Verdict seen = shown(host.grade(problem, "wrong"), secret_tests);
    CHECK(seen.tests[0].excerpts.has_value() == is_shown);
    CHECK((seen.message.jury.find("ANSWER") != std::string::npos) == is_shown);
    CHECK((to_json(seen).find("ANSWER") != std::string::npos) == is_shown);
}

TEST_CASE("a full_feedback test stays secret until it is failed", "[redaction]") {
    const Verdict verdict =
        checked_by([](FakeRun& run) { run.decide(true, {{"metrics.json", R"({"PRIVATE":1})"}}); },
                   icpc_package() | Files{{"data/secret/1.yaml", "full_feedback: true"}});
    CHECK_THAT(to_json(shown(verdict, SecretTests::numbered)),
               !contains("PRIVATE") && !contains("secret/1"));
}

TEST_CASE("only named secret tests say how the program ended", "[redaction]") {
    FakeHost host;
    const Verdict verdict = host.grade(host.prepare(icpc_package("", "secret/trap")), "crash");
    const Verdict named = shown(verdict, SecretTests::named);
    CHECK(named.message.jury == "secret/trap: the program ended with exit code 7");
    CHECK(named.tests[0].exit_code == 7);
    const Verdict numbered = shown(verdict, SecretTests::numbered);
    CHECK(numbered.message.jury == "RTE on test 1");
    CHECK_FALSE(numbered.tests[0].exit_code);
    CHECK_THAT(to_json(numbered), !contains("trap") && !contains("code 7"));
}

TEST_CASE("a result of the first release shows no word that a checker may have said",
          "[redaction]") {
    const auto [name, status, message] = GENERATE(table<std::string, std::string, std::string>(
        {{"sample/1", "WA", "sample/1: wrong answer"},
         {"secret/1", "WA", "secret/1: wrong answer"},
         {"secret/1", "JE", "secret/1: the judge failed, through no fault of the submission"},
         {"secret/1", "TLE", "secret/1: WORDS"}}));
    const Verdict old =
        from_json(R"({"schema":1,"verdict":")" + status + R"(","message":")" + name +
                  R"(: WORDS","tests":[{"name":")" + name + R"(","verdict":")" + status +
                  R"(","message":"WORDS","image":"data:image/WORDS"}]})");
    CHECK(old.message.jury == name + ": WORDS");
    const Verdict seen = shown(old, SecretTests::named);
    CHECK(seen.message.jury == message);
    CHECK(seen.tests[0].image.empty());
    CHECK_THAT(to_json(shown(old, SecretTests::numbered)), !contains("WORDS"));
}

}  // namespace
}  // namespace judge::fixtures
