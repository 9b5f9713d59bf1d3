// ICPC packages, legacy and 2025-09, with DOMjudge's extras.
#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

std::string checker_arguments_in(const Problem& problem) {
    Strings texts;
    for (const Test& test : problem.tests)
        texts.push_back(test.name + ": " + join(test.checker_arguments, " "));
    return join(texts, ", ");
}

TEST_CASE("every ICPC version ignores letter case and has the typical limits") {
    const std::string version = GENERATE("legacy", "legacy-icpc", "2023-07-draft", "2025-09");
    const Problem problem = problem_of(legacy_package("problem_format_version: " + version) |
                                       Files{{".timelimit", "1.5\n"}});
    CHECK(problem.format == (version.starts_with("legacy") ? Format::icpc_legacy : Format::icpc));
    CHECK(to_seconds(problem.limits.time) == 1.5);
    CHECK(problem.limits.memory_bytes == 2048 * mib);
    CHECK(problem.limits.output_bytes == 8 * mib);
    CHECK(problem.compares_by_default());
    CHECK_FALSE(problem.case_sensitive);
    CHECK_FALSE(problem.time_rule);
}

TEST_CASE("each of an ICPC package's limits is read in its own unit") {
    const Limits limits =
        problem_of(legacy_package("limits: {memory: 3, output: 4, code: 5, compilation_time: 6, "
                                  "compilation_memory: 7, validation_time: 0.5, "
                                  "validation_memory: 9, validation_output: 10}"))
            .limits;
    CHECK(join({size_text(limits.memory_bytes), size_text(limits.output_bytes),
                size_text(limits.source_bytes), seconds_text(limits.compile_time),
                size_text(limits.compile_memory_bytes), seconds_text(limits.checker_time),
                size_text(limits.checker_memory_bytes), size_text(limits.checker_output_bytes)},
               ", ") == "3 MiB, 4 MiB, 5 KiB, 6 s, 7 MiB, 0.5 s, 9 MiB, 10 MiB");
}

TEST_CASE("a time limit that is not stated is left to a rule that depends on the version") {
    const auto rule_of = [](const std::string& yaml) {
        const TimeRule rule =
            problem_of(icpc_package() | Files{{"problem.yaml", yaml}}).time_rule.value();
        return format_number(rule.multiplier) + " times, in steps of " +
               seconds_text(rule.resolution);
    };
    CHECK(rule_of("") == "5 times, in steps of 1 s");
    CHECK(rule_of("limits: {time_multiplier: 3}") == "3 times, in steps of 1 s");
    CHECK(rule_of("problem_format_version: 2025-09\nlimits: {time_resolution: 0.25}") ==
          "2 times, in steps of 0.25 s");
}

TEST_CASE("problem.yaml's time limit beats DOMjudge's ini file, which beats .timelimit") {
    const Files extras{{"domjudge-problem.ini", "name = x\ntimelimit = '3'\n"},
                       {".timelimit", "4"}};
    CHECK(to_seconds(problem_of(legacy_package() | extras).limits.time) == 3);
    const Problem stated = problem_of(icpc_package() | extras);
    CHECK(to_seconds(stated.limits.time) == 1);
    check_mentions(remarks_on(stated), {".timelimit: its time limit yields"});
}

TEST_CASE("legacy flags are inherited key by key, and follow validator_flags") {
    const Problem problem =
        problem_of(legacy_package("validation: custom\nvalidator_flags: all",
                                  "secret/1 secret/a/b/1 secret/a/c sample/1") |
                   Files{{"output_validators/show.py", ""},
                         {"data/testdata.yaml", "output_validator_flags: root"},
                         {"data/secret/a/testdata.yaml", "output_validator_flags: a1 a2"},
                         {"data/secret/a/b/testdata.yaml", "on_reject: continue"}});
    CHECK(checker_arguments_in(problem) ==
          "sample/1: all root, secret/1: all root, secret/a/b/1: all a1 a2, secret/a/c: all a1 a2");
}

TEST_CASE("a test's own settings override its group's") {
    const Problem problem =
        problem_of(icpc_package("constants: {n: 5}", "secret/1 secret/2") |
                   Files{{"output_validator/show.py", ""},
                         {"data/secret/test_group.yaml", "output_validator_args: [group, '{{n}}']"},
                         {"data/secret/2.yaml", "output_validator_args: [own]\nargs: [a, b]"},
                         {"data/secret/2.files/sub/x.txt", "x"}});
    CHECK(checker_arguments_in(problem) == "secret/1: group 5, secret/2: own");
    CHECK(join(problem.tests.at(1).arguments, " ") == "a b");
    CHECK(contents_of(problem.tests.at(1).files.at("sub/x.txt")) == "x");
}

TEST_CASE("a legacy validator is used only if problem.yaml or DOMjudge's ini file asks for it") {
    const Files validator{{"output_validators/a.py", ""}};
    const Problem unasked = problem_of(legacy_package() | validator);
    CHECK(unasked.compares_by_default());
    check_mentions(remarks_on(unasked), {"validation: custom"});
    for (const Files& asking : {Files{{"problem.yaml", "validation: custom"}},
                                Files{{"domjudge-problem.ini", "special_compare=a"}}})
        CHECK(names_in(problem_of(legacy_package() | validator | asking).checkers) == "a.py");
}

TEST_CASE("an interactive problem's validator is its interactor") {
    for (const Files& kind :
         {icpc_package("type: interactive"), legacy_package("validation: custom interactive"),
          legacy_package() | Files{{"domjudge-problem.ini", "special_run=a"}}}) {
        const Problem problem = problem_of(kind | Files{{"output_validators/talk.py", ""}});
        CHECK(task_of(problem) == "interactor talk.py");
        CHECK(problem.checkers.empty());
    }
}

TEST_CASE("what is odd about an ICPC package is a warning") {
    const Problem problem = problem_of(
        icpc_package("nmae: x\nauthor: y") |
        Files{{"data/secret/old copy.in", ""}, {"data/secret/9.ans", ""}, {"data/extra/1.in", ""}});
    CHECK(names_in(problem.tests) == "secret/1");
    check_mentions(join(problem.warnings, "\n"),
                   {"Did you mean 'name'?", "author", "old copy.in", "9.ans", "extra"});
}

TEST_CASE(
    "an ICPC package that cannot be graded as it means is refused by file, cause and remedy") {
    const auto with = [](const char* yaml) { return icpc_package(yaml); };
    const auto file = [](const char* name, const std::string& text) { return Files{{name, text}}; };
    const char* settings = "data/secret/test_group.yaml";
    check_refusals(
        icpc_package(),
        {{with("type: [submit-answer, interactive]"),
          {"problem.yaml", "submit-answer", "Keep one"}},
         {with("type: interactve"), {"problem.yaml", "Did you mean 'interactive'?"}},
         {with("type: interactive"), {"/p: needs an output validator", "Add output_validator/"}},
         {with("type: interactive") | file("output_validators/a.py", "") |
              file("output_validators/b.py", ""),
          {"/p: has several output validators", "Keep one"}},
         {file(settings, "static_validation_score: 5"), {settings, "static validators"}},
         {file("domjudge-problem.ini", "special_compare=float"),
          {"domjudge-problem.ini: special_compare", "Export the problem"}},
         {file("domjudge-problem.ini", "time_limit = 3"),
          {"domjudge-problem.ini: 'time_limit = 3' sets nothing", "timelimit = SECONDS"}},
         {file(".timelimit", "soon"), {".timelimit: 'soon' is not a time limit", "such as 1.5"}},
         {file("problem.yaml", "problem_format_version: 2099-01"), {"problem.yaml", "2099-01"}},
         {file("problem.yaml", "limits: {memory: 0}"), {"problem.yaml", "memory"}},
         {file("problem.yaml", "a: " + std::string(100, '[') + std::string(100, ']')),
          {"problem.yaml", "64 levels"}},
         {file("output_validator/my check.py", ""),
          {"my check.py: is ignored for its name", "Use only letters"}},
         {file("graders/a.py", "") | file("graders/b.py", ""),
          {"graders: holds several graders", "Keep one"}},
         {file("data/secret/1.ans", absent), {"data/secret/1.in: has no answer"}},
         {icpc_tests("secret/1", absent), {"/p: has no tests", "Add pairs"}}});
}

TEST_CASE("a YAML file may have 4 MiB and no more") {
    Files files = icpc_package();
    files["problem.yaml"].resize(4 * mib, '#');
    CHECK(to_seconds(problem_of(files).limits.time) == 1);
    check_refusals(files, {{{{"problem.yaml", files["problem.yaml"] + "#"}}, {"4 MiB"}}});
}

TEST_CASE("only the jury's solvers get constants and their listed entry point") {
    const Problem problem = problem_of(
        icpc_package("constants: {n: 1}") |
        Files{{"submissions/accepted/two/b.py", "{{n}}"},
              {"submissions/submissions.yaml", "'accepted/{one,two}': {entrypoint: b.py}"},
              {"attachments/two/b.py", "{{n}}"},
              {"attachments/b.py", "{{n}}"}});
    const auto read = [&](const char* path) {
        const Source source = package::read_submission(problem.folder / path, problem);
        return source.entry_point + ":" + std::string(source.files.at(0).contents.view());
    };
    CHECK(read("submissions/accepted/two") == "b.py:1");
    CHECK(read("attachments/two") == "b.py:1");
    CHECK(read("attachments/b.py") == ":{{n}}");
}

TEST_CASE("a solver may link to another in its package") {
    const Problem problem =
        problem_of(icpc_package() |
                   Files{{"submissions/accepted/a.py", "A"}, {"submissions/accepted/b/x.txt", ""}});
    const fs::path solver = problem.folder / "submissions/accepted/b";
    fs::create_symlink("../a.py", solver / "b.py");
    const Source source = package::read_submission(solver, problem);
    CHECK(names_in(source.files) == "b.py x.txt");
    CHECK(std::string(source.files.at(0).contents.view()) == "A");
}

TEST_CASE("an opt-out from the time limit that another rule undoes is said") {
    const auto [rules, remedy] = GENERATE(table<std::string, std::string>(
        {{"accepted/a.py: {use_for_time_limit: false}", "for accepted too"},
         {"accepted: {use_for_time_limit: false}\naccepted/a.py: {use_for_time_limit: lower}",
          "for accepted/a.py too"}}));
    const Problem problem =
        problem_of(icpc_package() | Files{{"problem.yaml", "problem_format_version: 2025-09"},
                                          {"submissions/accepted/a.py", ""},
                                          {"submissions/submissions.yaml", rules}});
    check_mentions(remarks_on(problem), {"accepted/a.py: still counts", remedy});
}

TEST_CASE("grading does not read the parts that only the jury needs") {
    const Files files =
        icpc_package() | Files{{"input_validators/a.py", ""}, {"data/invalid_input/1.in", ""}};
    const auto count = [](const Problem& problem) {
        return problem.validators.size() + problem.self_tests.invalid_inputs.size();
    };
    CHECK(count(problem_of(files)) == 0);
    CHECK(count(whole_problem_of(files)) == 2);
}

}  // namespace
}  // namespace judge::fixtures
