// From a package's YAML and each test's result to the verdict, the score and the skipped tests.
#include "support/packages.hpp"
#include "support/scripted_results.hpp"

namespace judge::fixtures {
namespace {

/// `settings` maps a folder of `data` to the text of its `file`.
Files settings_files(const std::string& file, const Files& settings) {
    Files files;
    for (const auto& [folder, yaml] : settings) files[fs::path("data") / folder / file] = yaml;
    return files;
}

Files with_subtasks(const std::string& tests, const Files& settings = {}) {
    return icpc_package("type: scoring", tests) | settings_files("test_group.yaml", settings);
}

Files with_scorers(const std::string& tests, const Files& settings, const std::string& yaml = "") {
    return legacy_package("type: scoring\n" + yaml, tests) |
           settings_files("testdata.yaml", settings);
}

constexpr const char* three_tests = "secret/1 secret/2 secret/3";
constexpr const char* four_tests = "secret/1 secret/2 secret/3 secret/4";

TEST_CASE("without scores the first failure decides, and later tests are skipped") {
    const Problem problem = problem_of(icpc_package("", "sample/1 secret/1 secret/2"));
    check_scenarios(problem, {{"AC AC AC", "AC -/-", "AC AC AC"},
                              {"AC TLE WA", "TLE -/-", "AC TLE SKIP", "secret/1: "},
                              {"WA AC RTE", "WA -/-", "WA SKIP SKIP", "sample/1: "},
                              {"AC JE WA", "JE -/-", "AC JE SKIP", "secret/1: "},
                              {"WA JE AC", "WA -/-", "WA SKIP SKIP"}});
    CHECK(group_standings(play_script(problem, "WA AC AC")) == "sample WA -/-, secret SKIP -/-");
}

TEST_CASE("by default secret tests share 100 points, and samples do not count") {
    check_scenarios(problem_of(with_subtasks("sample/1 secret/1 secret/2 secret/3")),
                    {{"WA AC AC AC", "AC 100/100"}});
    const Problem problem = problem_of(with_subtasks("sample/1 " + std::string(four_tests)));
    check_scenarios(problem, {{"AC AC RTE WA AC", "RTE 50/100", "", "secret/2"}});
    std::vector<double> scores;
    for (const TestResult& test : play_script(problem, "AC AC RTE WA AC").tests)
        scores.push_back(test.score.value_or(-1));
    CHECK(scores == std::vector<double>{-1, 25, 0, 0, 25});
}

TEST_CASE("each subtask is scored by its aggregation, unless one that it requires has failed") {
    const Problem problem = problem_of(with_subtasks(
        "secret/a/1 secret/a/2 secret/a/3 secret/b/1 secret/b/2 secret/c/1 secret/c/2 secret/c/3 "
        "secret/d/1",
        {{"secret/a", "max_score: 10"},
         {"secret/b", "max_score: 20\nscore_aggregation: min"},
         {"secret/c", "max_score: 30\nscore_aggregation: sum"},
         {"secret/d", "max_score: 40\nrequire_pass: secret/a"}}));
    CHECK(group_standings(play_script(problem, "AC WA AC AC:0.5x AC:15 AC:0.5x WA AC:1.5 AC")) ==
          "secret WA 16.5/100, secret/a WA 0/10, secret/b AC 10/20, secret/c WA 6.5/30, "
          "secret/d SKIP 0/40");
    check_scenarios(problem,
                    {{"AC WA AC AC AC AC WA AC AC", "WA 40/100", "AC WA SKIP AC AC AC WA AC SKIP"},
                     {"AC AC AC TLE AC AC AC AC AC", "TLE 80/100", "AC AC AC TLE SKIP AC AC AC AC"},
                     {"AC AC AC AC AC AC AC AC AC", "AC 100/100"}});
}

TEST_CASE("a required sample that fails leaves no score") {
    check_scenarios(
        problem_of(with_subtasks("sample/1 secret/1", {{"secret", "require_pass: sample"}})),
        {{"WA AC", "WA 0/100", "WA SKIP", "sample/1"}, {"AC AC", "AC 100/100"}});
}

TEST_CASE("unbounded scores add up") {
    check_scenarios(
        problem_of(with_subtasks("secret/1 secret/2", {{"secret", "max_score: unbounded"}})),
        {{"AC:150 AC:0.25", "AC 150.25/-"}});
}

TEST_CASE("a draft's scoring map is honoured") {
    const Files settings =
        settings_files("testdata.yaml", {{"secret/a", "scoring: {score: 30, aggregation: min}"},
                                         {"secret/b", "scoring: {score: 70}"}});
    check_scenarios(problem_of(with_subtasks("secret/a/1 secret/b/1") | settings),
                    {{"AC RTE", "RTE 30/100"}});
}

TEST_CASE("a score that breaks a subtask's rules is a judge error") {
    const auto under = [](const char* rules) {
        return problem_of(with_subtasks("secret/1", {{"secret", rules}}));
    };
    check_scenarios(under(""), {{"AC:101", "JE -/100", "JE", "worth 100"},
                                {"AC:-1", "JE -/100", "JE", "negative"},
                                {"AC:?", "JE -/100", "JE", "wrote no number"},
                                {"WA:1", "JE -/100", "JE", "rejected"}});
    check_scenarios(under("score_aggregation: pass-fail"),
                    {{"AC:1", "JE -/100", "JE", "pass-fail group"}});
    check_scenarios(under("max_score: unbounded"), {{"AC", "JE -/-", "JE", "no score.txt"}});
    check_scenarios(problem_of(with_subtasks("secret/a/1", {{"secret/a", "max_score: 101"}})),
                    {{"AC", "JE -/100", "AC", "above its max_score"}});
}

TEST_CASE("rules that leave a score undefined are refused") {
    const auto group = [](const char* rules, const char* tests = "secret/a/1") {
        return with_subtasks(tests, {{"secret/a", rules}});
    };
    const auto secret = [](const char* rules) {
        return with_scorers("secret/1", {{"secret", rules}});
    };
    check_refusals({},
                   {{group(""), {"data/secret/a", "no max_score", "Add it"}},
                    {group("max_score: 1", "secret/a/1 secret/1"),
                     {"data/secret/1", "outside every scored group", "Move it"}},
                    {group("max_score: 1\nrequire_pass: secret/a"),
                     {"test_group.yaml", "not an earlier group"}},
                    {secret("grader_flags: mni"), {"testdata.yaml", "Did you mean 'min'?"}},
                    {secret("range: 5"), {"testdata.yaml", "is not a range", "Give two numbers"}},
                    {secret("grading: custom"), {"testdata.yaml", "no grader", "Add one"}}});
}

TEST_CASE("the keys in use choose the scoring rules, whatever the version") {
    const Files files = with_scorers("secret/a/1 secret/b/1", {}) |
                        Files{{"data/secret/a/test_group.yml", "max_score: 30"},
                              {"data/secret/b/test_group.yaml", "max_score: 70\ngrading: default"}};
    check_scenarios(problem_of(files), {{"AC RTE", "RTE 30/100"}});
    check_refusals(files, {{{{"data/testdata.yaml", "grader_flags: min"}}, {"one set of keys"}}});
}

TEST_CASE("the default legacy scorer has a mode for the verdict and one for the score") {
    const Files standings{{"", "RTE 0/-"},
                          {"first_error max", "WA 0/-"},
                          {"max always_accept", "AC 4/-"},
                          {"min always_accept avg", "AC 1.25/-"},
                          {"accept_if_any_accepted min", "AC 0/-"}};
    for (const auto& [flags, standing] : standings) {
        const Files settings{{"secret", "on_reject: continue\ngrader_flags: " + flags}};
        check_scenarios(problem_of(with_scorers(four_tests, settings)),
                        {{"AC:4 WA RTE AC", standing}});
    }
}

TEST_CASE("legacy subtasks stop at their own first failure, and may ignore the sample") {
    const Problem problem = problem_of(with_scorers(
        "sample/1 secret/a/1 secret/a/2 secret/b/1 secret/b/2",
        {{"", "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100"},
         {"secret", "grader_flags: first_error accept_if_any_accepted"},
         {"secret/a", "on_reject: break\ngrader_flags: min\naccept_score: 30\nrange: 0 30"},
         {"secret/b", "on_reject: break\ngrader_flags: min\naccept_score: 70\nrange: 0 70"}}));
    check_scenarios(problem, {{"WA AC AC WA AC", "AC 30/100", "WA AC AC WA SKIP"},
                              {"AC TLE AC AC AC", "AC 70/100", "AC TLE SKIP AC AC"}});
    check_mentions(group_standings(play_script(problem, "WA AC AC WA AC")), {"secret/b WA 0/70"});
}

TEST_CASE("a rejected legacy group earns nothing toward an accepted result") {
    check_scenarios(problem_of(with_scorers(
                        "secret/a/1 secret/a/2 secret/b/1",
                        {{"secret", "on_reject: continue\ngrader_flags: accept_if_any_accepted"},
                         {"secret/a", "grader_flags: sum"},
                         {"secret/b", "grader_flags: sum"}})),
                    {{"AC WA AC:5", "AC 5/-"}});
}

TEST_CASE("a rejected legacy submission earns nothing") {
    const auto aiming_at = [](const std::string& objective) {
        return problem_of(with_scorers(three_tests, {{"secret", "accept_score: 10"}},
                                       "grading: {objective: " + objective + "}"));
    };
    check_scenarios(aiming_at("max"), {{"AC AC WA", "WA 0/-"}, {"AC AC AC", "AC 30/-"}});
    check_scenarios(aiming_at("min"), {{"AC AC WA", "WA -/-"}});
}

TEST_CASE("a legacy score outside its range is a judge error") {
    check_scenarios(problem_of(with_scorers("secret/1", {{"", "range: 0 10"}})),
                    {{"AC:11", "JE -/10", "", "range"},
                     {"AC:-1", "JE -/10", "", "range"},
                     {"AC:10", "AC 10/10"}});
}

TEST_CASE("on_reject holds in a legacy pass-fail problem, but no flag excuses a failure") {
    const auto check = [](const char* settings, const char* standing, const char* statuses) {
        const Files files =
            legacy_package("", three_tests) | Files{{"data/testdata.yaml", settings}};
        check_scenarios(problem_of(files), {{"WA RTE AC", standing, statuses}});
    };
    check("on_reject: break", "WA -/-", "WA SKIP SKIP");
    check("on_reject: continue", "RTE -/-", "WA RTE AC");
    check("on_reject: continue\ngrader_flags: first_error", "WA -/-", "WA RTE AC");
    check("on_reject: continue\ngrader_flags: always_accept", "RTE -/-", "WA RTE AC");
}

TEST_CASE("scorers have no say in a pass-fail package") {
    const Problem problem =
        problem_of(legacy_package() | Files{{"data/testdata.yaml", "grader_flags: always_accept"}});
    check_scenarios(problem, {{"WA", "WA -/-"}});
    check_mentions(remarks_on(problem), {"type: scoring"});
}

TEST_CASE("a custom scorer sees the sample whatever its flags, in the verdicts that it knows") {
    const Problem problem = problem_of(
        with_scorers("sample/1 secret/1",
                     {{"", "grading: custom\ngrader_flags: ignore_sample\non_reject: continue"},
                      {"sample", "grading: default"},
                      {"secret", "grading: default"}}) |
        Files{{"graders/a.py", ""}});
    std::string asked;
    std::string reply = "AC 50\n";
    const grade::Scorer scorer = [&](const Strings& flags, const std::string& input) {
        asked = join(flags, " ") + ": " + input;
        return reply;
    };
    CHECK(standing_of(play_script(problem, "AC:1 AC:50", scorer)) == "AC 50/-");
    CHECK(asked == "ignore_sample: AC 1\nAC 50\n");

    reply = "RTE 7";
    CHECK(standing_of(play_script(problem, "OLE MLE", scorer)) == "MLE 0/-");
    CHECK(asked == "ignore_sample: WA 0\nRTE 0\n");

    for (const char* nonsense : {"MAYBE 1", "AC", "AC many", ""}) {
        reply = nonsense;
        const Verdict verdict = play_script(problem, "AC AC", scorer);
        CHECK(standing_of(verdict) == "JE -/-");
        check_mentions(verdict.message.jury, {"printed '" + reply + "'"});
    }
}

}  // namespace
}  // namespace judge::fixtures
