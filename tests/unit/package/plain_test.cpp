// Plain folders as people save them, and folders that were made for other judges.
#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

Files one_pair() {
    return {{"1.in", "1\n"}, {"1.out", "1\n"}};
}

/// Each test's input and answer, such as `1=1 2=2`.
std::string pairs_in(const Problem& problem) {
    Strings texts;
    for (const Test& test : problem.tests)
        texts.push_back(contents_of(test.input) + "=" + contents_of(test.answer));
    return join(texts, " ");
}

TEST_CASE("inputs find their answers, in natural order") {
    const std::vector<std::pair<const char*, const char*>> layouts{
        {"#.in", "#.ans"},
        {"#.in", "#.out"},
        {"#.in", "#.a"},
        {"#", "#.a"},
        {"Test#.IN", "test#.Out"},
        {"#.in.txt", "#.ans"},
        {"input#.txt", "output#.txt"},
        {"t_#_input.txt", "t_#_expected.txt"},
        {"input/input#.txt", "output/output#.txt"},
        {"Input/#.txt", "Output/#.txt"},
        {"in/#.in", "out/#.out"},
        {"sum.in.#a", "sum.out.#a"},
        {"Test#/SUM.INP", "Test#/SUM.OUT"},
        {"#/input.txt", "#/expected_output.txt"},
        {"fan-out #.in", "fan-out #.ans"}};
    for (const auto& layout : layouts) {
        CAPTURE(layout.first);
        Files files;
        for (const std::string number : {"10", "2", "1"}) {
            files[replace_all(layout.first, "#", number)] = "in" + number;
            files[replace_all(layout.second, "#", number)] = "out" + number;
        }
        const Problem problem = problem_of(files);
        CHECK(pairs_in(problem) == "in1=out1 in2=out2 in10=out10");
        std::string digits;
        for (const Test& test : problem.tests) digits += test.name + ",";
        std::erase_if(digits, [](char byte) { return !is_digit(byte) && byte != ','; });
        CHECK(digits == "1,2,10,");
        CHECK(remarks_on(problem).empty());
    }
}

TEST_CASE("names that differ only in letter case keep their own answers") {
    const Problem problem = problem_of(
        {{"a.in", "1"}, {"a.ans", "1"}, {"a.out", "stale"}, {"A.in", "2"}, {"A.ans", "2"}});
    CHECK(pairs_in(problem) == "2=2 1=1");
}

TEST_CASE("the names that contests publish are paired") {
    const Files names{
        {"a.in", "a.ok"},        {"b.in", "b.DIFF"},      {"a.inp", "a.cor"},
        {"001.dat", "001.ans"},  {"D.1.dat", "D.1.diff"}, {"I.1", "O.1"},
        {"a.in.1a", "a.out.1a"}, {"a.in1", "a.ou1"},      {"grader.in.1", "grader.expect.1"}};
    for (const auto& [input, answer] : names) {
        const Problem problem = problem_of({{input, "in"}, {answer, "out"}});
        CHECK(pairs_in(problem) + remarks_on(problem) == "in=out");
    }
}

TEST_CASE("a choice between two answers is said") {
    const Problem problem =
        problem_of({{"1.in", "1"}, {"1.dat", "3"}, {"1.ans", "1"}, {"1.out", "2"}});
    CHECK(pairs_in(problem) == "1=1");
    check_mentions(remarks_on(problem), {"1.out (for 1.ans)"});
}

TEST_CASE("stray files in a plain folder are warnings") {
    const Problem problem =
        problem_of(one_pair() | Files{{"2.ans", ""}, {"checker.py", ""}, {"input_format.txt", ""}});
    CHECK(names_in(problem.tests) == "1");
    check_mentions(join(problem.warnings, "\n"),
                   {"2.ans: an answer with no input", "--checker", "input_format.txt"});
}

TEST_CASE("a plain folder keeps DOMjudge's time limit, and skips self-tests") {
    const Problem problem =
        problem_of(one_pair() | Files{{"invalid_input/1.in", ""}, {".timelimit", "7"}});
    CHECK(to_seconds(problem.limits.time) == 7);
    CHECK(names_in(problem.tests) == "1");
}

TEST_CASE("inputs need no answers only if a checker is named") {
    const Files inputs{{"1.in", ""}};
    check_refusals(inputs, {{{}, {"1.in: has no answer", "--checker"}}});
    CHECK(problem_of(inputs, {.has_checker = true}).tests.at(0).answer.string() == no_answer);
}

TEST_CASE("what would mislead in a plain folder is refused by file, cause and remedy") {
    check_refusals(
        one_pair(),
        {{{{"2", ""}}, {"2: has no answer", "Add one"}},
         {{{"output_validators/check.py", ""}}, {"check.py", "no problem.yaml", "--plain"}},
         {{{"domjudge-problem.ini", "special_compare = float"}},
          {"domjudge-problem.ini", "special_compare"}},
         {{{"1.in", absent}, {"1.out", absent}, {"1.dat", ""}, {"1.ans", ""}, {"2.dat", ""}},
          {"2.dat: has no answer"}},
         {{{"1.in", absent}}, {"/p: has no tests", "Add pairs"}}});
}

TEST_CASE("a plain folder may be 32 folders deep and no more") {
    std::string deep;
    for (int depth = 0; depth < 32; ++depth) deep += "a/";
    const auto pair_in = [](const std::string& folder) {
        return Files{{folder + "1.in", ""}, {folder + "1.ans", ""}};
    };
    CHECK(problem_of(one_pair() | pair_in(deep)).tests.size() == 2);
    check_refusals(one_pair(), {{pair_in(deep + "a/"), {"32 folders deep"}}});
}

TEST_CASE("a folder around one package is that problem, and one around two is refused") {
    const TestFolder folder;
    write_files(folder, "contest/a", icpc_package());
    CHECK(package::read_problem(folder / "contest").id == "a");
    write_files(folder, "contest/b", icpc_package());
    check_mentions(input_error_of([&] { package::read_problem(folder / "contest"); }),
                   {"is not one problem", "contest/a"});
}

TEST_CASE("another judge's folder is refused by name, unless it is called plain") {
    struct Foreign {
        std::string judge;
        Files files;
        std::string advice;
    };
    const std::vector<Foreign> folders{
        {"DMOJ",
         {{"init.yml", "checker: {name: floatsabs, args: {precision: 3}}\ntest_cases: []"}},
         "--checker-args 'float_absolute_tolerance 1e-3' --time-limit SECONDS"},
        {"DMOJ", {{"init.yml", "test_cases: [{in: 1.in"}}, "cannot be read"},
        {"DMOJ",
         {{"INIT.YML", "archive: a.zip\r\ninteractive: {files: i.cpp}\r\n"}},
         "its interactor"},
        {"DMOJ",
         {{"init.yml", "test_cases: [{in: 1.in, checker: floats}]"}},
         "checkers of its single"},
        {"Hydro",
         {{"config.yaml", "time: 1500ms\nmemory: 1g\nfilename: sum"}},
         "--time-limit 1.5 --memory-limit 1024 --input-file sum.in --output-file sum.out"},
        {"Hydro",
         {{"problem.yaml", "pid: P1\ntitle: Sum"}, {"testdata/2.in", "1"}, {"testdata/2.out", "1"}},
         "--checker-args by_line"},
        {"Hydro", {{"config.yaml", "type: interactive"}}, "its type, interactive"},
        {"Hydro",
         {{"config.yaml", "subtasks: [{time: 5s, cases: [{memory: 512m}]}]"}},
         "--time-limit 5 --memory-limit 512"},
        {"UOJ", {{"problem.conf", "n_tests 2\ntime_limit_2 5"}}, "--time-limit 5"},
        {"UOJ",
         {{"problem.conf", "n_tests 1\ntime_limit 3\nuse_builtin_checker rcmp6\n"}},
         "--time-limit 3 --memory-limit 256 --checker-args 'float_tolerance 1e-6'"},
        {"HUSTOJ", {{"interactor.cc", ""}}, "its interactor"},
        {"HUSTOJ", {{"spj.cc", ""}}, "--checker p/spj.cc --checker-protocol hustoj"},
        {"HUSTOJ", {{"input.name", "sum.in\n"}}, "--input-file sum.in"},
        {"FPS",
         {{"export.xml", "<?xml version='1.0'?>\n<fps version='1.2'></fps>"}},
         "<test_input>"},
        {"SYZOJ", {{"data.yml", "subtasks: []\ninputFile: '#.in'"}}, "its subtasks"},
        {"SYZOJ", {{"spj_cpp.cpp", ""}}, "its checker"},
        {"Luogu",
         {{"config.yml", "1.in: {timeLimit: 1500, memoryLimit: 131072, score: 100}"}},
         "--time-limit 1.5 --memory-limit 128"},
        {"task-maker", {{"task.toml", "time_limit = 2.0"}}, "until a task.yaml describes it"}};
    for (const Foreign& foreign : folders) {
        const TestFolder folder;
        const fs::path path = write_files(folder, "p", one_pair() | foreign.files);
        const std::string refusal = input_error_of([&] { package::read_problem(path); });
        check_mentions(replace_all(refusal, path.string(), "p"),
                       {foreign.judge, "--plain", foreign.advice});
        const Problem problem = package::read_problem(path, {.plain = true});
        check_mentions(remarks_on(problem), {foreign.judge});
        check_mentions(pairs_in(problem), {"1\n=1\n"});
    }
}

TEST_CASE("olympiad tasks are not read as plain pairs, unless --plain asks") {
    const Files tasks{{"task.yaml", "name: a\ntime_limit: 2"},
                      {"problem.json", R"({"type": "Batch"})"}};
    for (const auto& [name, settings] : tasks) {
        const TestFolder folder;
        const fs::path day = write_files(
            folder, "day", one_pair() | Files{{"a/" + name, settings}, {"b/" + name, settings}});
        check_mentions(input_error_of([&] { package::read_problem(day); }), {"holds packages"});
        const fs::path task = write_files(folder, "task", one_pair() | Files{{name, settings}});
        const Problem problem = package::read_problem(task, {.plain = true});
        check_mentions(remarks_on(problem), {name, "ignored, as --plain asks"});
        CHECK(names_in(problem.tests) == "1");
    }
}

TEST_CASE("an FPS file is refused by name") {
    const TestFolder folder;
    const fs::path file = folder.write("a.xml", "<fps></fps>");
    check_mentions(input_error_of([&] { package::read_problem(file); }), {"FPS"});
}

TEST_CASE("an unrelated file with the name of another judge's settings is only ignored") {
    for (const char* name : {"config.yaml", "task.yaml", "problem.json", "notes.xml"}) {
        const Problem problem =
            problem_of(one_pair() | Files{{name, "theme: dark  # To save time: keep it."}});
        CHECK(names_in(problem.tests) == "1");
        check_mentions(problem.warnings.at(0), {name});
    }
}

}  // namespace
}  // namespace judge::fixtures
