// CMS and task-maker tasks: task.yaml, gen/GEN, gen/cases.gen and the checks in solvers.
#include "support/packages.hpp"
#include "support/scripted_results.hpp"

namespace judge::fixtures {
namespace {

const std::string cms_settings = "name: add\ntime_limit: 1.5\nmemory_limit: 64\n";

Files cms_task(const std::string& yaml = "",
               const std::string& gen = "#ST: 40\n1\n2\n#ST: 60\n3\n") {
    return {{"task.yaml", cms_settings + yaml},
            {"gen/GEN", gen},
            {"gen/generator.py", ""},
            {"sol/solution.cpp", ""}};
}

Files with_cases_gen(const std::string& text) {
    return cms_task() |
           Files{{"gen/cases.gen", text}, {"gen/a.py", ""}, {"gen/b.py", ""}, {"gen/v.py", ""}};
}

Files with_score_type(const std::string& type, const std::string& parameters) {
    return cms_task("n_input: 3\nscore_type: " + type + "\nscore_type_parameters: " + parameters);
}

TEST_CASE("task.yaml gives the name, the limits and the files, under old keys too") {
    const Problem problem = problem_of(
        cms_task() | Files{{"task.yaml", "nome_breve: old\ntimeout: 3\nmemlimit: 32\noutfile:"}});
    CHECK(join({problem.id, seconds_text(problem.limits.time),
                size_text(problem.limits.memory_bytes), task_of(problem)},
               ", ") == "old, 3 s, 32 MiB, input.txt > ");
    CHECK(problem.tests.at(0).checker_arguments == Strings{"white_diff"});
    CHECK(task_of(problem_of(cms_task() | Files{{"task.yaml.orig", cms_settings}})) ==
          "standard streams");
}

TEST_CASE("GEN's subtasks take in the tests of those that they depend on, through others too") {
    const Problem problem =
        whole_problem_of(cms_task("",
                                  "\xEF\xBB\xBF# ST: 0\r\n#STNAME: a\r\n#COPY: testo/e.txt\r\n#ST: "
                                  "30 # b\n#STNAME: b\n#STDEP: a\n7  8 # c\n"
                                  "#ST:70\n#STDEP: b\n#9\n9\n") |
                         Files{{"testo/e.txt", "1"}, {"gen/valida.py", ""}});
    CHECK(names_in(problem.tests) == "a/000 b/000 b/001 subtask3/000 subtask3/001 subtask3/002");
    CHECK(problem.tests.at(2).recipe->arguments == Strings{"7", "8"});
    CHECK(problem.tests.at(0).sample);
    CHECK_FALSE(problem.tests.at(1).sample);
    CHECK(problem.tests.at(4).validator_arguments.calls->at(0).arguments.back() == "3");
    check_mentions(remarks_on(problem), {"GEN:6: dependencies are applied"});
    const Problem commented = problem_of(cms_task("", "#st: 10\n# STDEP: a\n1"));
    CHECK(names_in(commented.tests) == "000");
    check_mentions(remarks_on(commented), {"GEN:1: is only a comment", "GEN:2: is only a comment"});
}

TEST_CASE("without subtasks the tests share total_value") {
    const Problem problem = problem_of(cms_task("total_value: 30", "1\n2\n3\n"));
    CHECK(names_in(problem.tests) == "000 001 002");
    CHECK(problem.tests.at(0).points == 10);
    CHECK(problem.root.subtask.max_score == 30);
}

TEST_CASE("a score type names tests by count, by pattern or by list") {
    const auto tests = [](const char* parameters) {
        return names_in(problem_of(with_score_type("GroupMin", parameters)).tests);
    };
    CHECK(tests("[[1, 1], [2, 2]]") == "subtask1/000 subtask2/001 subtask2/002");
    CHECK(tests("[[1, '002'], [2, '00[01]|2']]") == "subtask1/002 subtask2/000 subtask2/001");
    CHECK(tests("[[1, "
                "'(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)"
                "(|)(|)(|)(|)(|)(|)(|)x|\\d\\d1']]") == "subtask1/001");
    CHECK(tests("[[1, '\\d{2}1']]") == "subtask1/001");
    check_mentions(input_error_of([&] { tests("[[1, '(0{99}){99}']]"); }), {"too intricate"});
    CHECK(tests("[[1, '0']]") == "subtask1/000 subtask1/001 subtask1/002");
    CHECK(tests("[{max_score: 1, testcases: ['002', '000']}]") == "subtask1/000 subtask1/002");
}

TEST_CASE("each score type turns outcomes into points as CMS does") {
    const auto task = [](const char* type, const char* parameters) {
        return problem_of(with_score_type(type, parameters));
    };
    check_scenarios(task("Sum", "10"), {{"AC:0.5x WA AC", "WA 15/30"}});
    check_scenarios(
        task("GroupMin", "[[40, 2], [60, 1]]"),
        {{"AC:0.5x AC:0.25x AC", "AC 70/100"}, {"TLE AC AC:0.5x", "TLE 30/100", "TLE SKIP AC"}});
    check_scenarios(task("GroupMul", "[[40, 2], [0, 1]]"),
                    {{"AC:0.5x AC:0.25x AC:0.5x", "AC 5/40"}, {"AC WA AC", "WA 0/40"}});
    check_scenarios(task("GroupThreshold", "[[40, 2, 7], [60, 1, 0.5]]"),
                    {{"AC:7x AC:0.1x AC:0.5x", "AC 100/100"},
                     {"AC:7.5x AC:1x AC:0.5x", "WA 60/100", "WA SKIP AC"},
                     {"AC AC AC", "WA 40/100"}});
}

TEST_CASE("cases.gen chooses generators and validators for each subtask") {
    const Problem problem = whole_problem_of(with_cases_gen(
        ": GEN a gen/a.py N\n: GEN default gen/b.py\n: VAL v gen/v.py $ST_NAME $ST_NUM\n: "
        "CONSTRAINT 1<=$N<=9\n"
        ": SUBTASK 40 N is small\n'x y' \\'z\n: RUN a 9\n: SUBTASK 60 b\n: GEN a\n1\n"));
    CHECK(names_in(problem.tests) == "Nissmall/000 Nissmall/001 b/002");
    CHECK(names_in(problem.generators) == "b.py a.py");
    CHECK(problem.tests.at(0).recipe->arguments == Strings{"x y", "'z"});
    CHECK(problem.tests.at(2).recipe->generator == 1U);
    CHECK(problem.tests.at(2).validator_arguments.calls->at(0).arguments == Strings{"b", "1"});
}

TEST_CASE("a manager makes it a communication task, on FIFOs if there is a stub") {
    const auto task = [](const std::string& yaml, const Files& more) {
        return std::get<CommunicationTask>(
            problem_of(cms_task(yaml) | more | Files{{"cor/manager.cpp", ""}}).task);
    };
    CHECK(task("", {}).standard_streams);
    CHECK_FALSE(task("", {{"sol/stub.cpp", ""}}).standard_streams);
    CHECK(task("user_io: std_io", {{"sol/stub.cpp", ""}}).standard_streams);
    CHECK(task("num_processes: 3", {}).processes == 3);
}

TEST_CASE("a program comes with the modules that it imports, and is Python 2 if it says so") {
    const Problem problem =
        problem_of(cms_task() | Files{{"gen/generator.py", "#!/usr/bin/env pypy\nimport sys, a"},
                                      {"gen/a.py", "from b import *"},
                                      {"gen/b.py", "# c"},
                                      {"gen/c.py", ""}});
    CHECK(names_in(problem.generators.at(0).files) == "generator.py a.py b.py");
    CHECK(problem.generators.at(0).language == "python2");
    const auto language = [](const std::string& text) {
        return problem_of(cms_task() | Files{{"gen/generator.py", "#!/usr/bin/python\n" + text}})
            .generators.at(0)
            .language;
    };
    CHECK(language("  print 1") == "python2");
    CHECK(language("for i in xrange(2): pass") == "python2");
    CHECK(language("xrange = range\nxrange(2)") == "python3");
    CHECK(language("print (1)") == "python3");
}

TEST_CASE("a checker and a solver come with what they include, from folders below too") {
    const Problem problem = problem_of(
        cms_task() | Files{{"cor/correttore.cpp", "#include \"lib/a.h\"\n#include \"c.cpp\""},
                           {"cor/lib/a.h", "#include \"b.h\"\n#include \"../../task.yaml\""},
                           {"cor/lib/b.h", ""},
                           {"cor/c.cpp", ""},
                           {"sol/solution.cpp", "#include \"util.hpp\""},
                           {"sol/util.hpp", ""}});
    CHECK(names_in(problem.checkers.at(0).files) == "correttore.cpp lib/a.h lib/b.h");
    CHECK(names_in(problem.library) == "c.cpp");
    CHECK(names_in(problem.answer_maker->files) == "solution.cpp util.hpp");
}

TEST_CASE("a check on subtasks expects one failure in each, but acceptance on all") {
    const Problem problem = whole_problem_of(
        cms_task() |
        Files{{"sol/a.cpp", "/* @check-zero: sub* */\n// @check-accepted: subtask1 other"},
              {"sol/grader.cpp", ""}});
    CHECK(names_in(problem.solvers) == "sol/a.cpp sol/solution.cpp");
    const Solver& solver = problem.solvers.at(0);
    REQUIRE(solver.expectations.size() == 3);
    CHECK(solver.expectations.at(1).tests == std::vector<std::size_t>{2});
    CHECK(solver.timed_tests == std::vector<std::size_t>{0, 1});
    CHECK_FALSE(solver.accepted);
    check_mentions(remarks_on(problem), {"a.cpp:2: 'other' matches no subtask"});
}

TEST_CASE("a malformed CMS task is refused with the file, the line and the remedy") {
    check_refusals(
        cms_task(),
        {{{{"task.yaml", "name: a\ntime_limit: soon\nmemory_limit: 1"}},
          {"task.yaml:2", "time_limit"}},
         {{{"task.yaml", "time_limit: 1"}}, {"memory_limit", "is missing"}},
         {cms_task("n_input: 4"), {"task.yaml:4", "describes 3 tests"}},
         {cms_task("infile: ../x"), {"task.yaml:4", "plain file name"}},
         {cms_task("output_only_testcases: 1"), {"BatchAndOutput"}},
         {cms_task("", "1\n#ST: 100\n2"), {"GEN:2", "before this first subtask"}},
         {cms_task("", "\n#ST: many"), {"GEN:2", "many"}},
         {cms_task("", "#ST: 50\n#ST: 50\n1"), {"GEN:1", "has no tests"}},
         {cms_task("", "1 #ST: 100"), {"GEN:1", "line of its own"}},
         {cms_task("", "#COPY: gone.txt"), {"GEN:1", "no file gone.txt"}},
         {cms_task("", "#COPY: ../outside"), {"GEN:1", "outside the package"}},
         {cms_task("", "#ST: 100\n#STDEP: subtask2\n1"), {"GEN:2", "no subtask 'subtask2'"}},
         {{{"gen/generator.py", absent}}, {"GEN:2", "input/input0.txt", "no generator"}},
         {{{"gen/generator.cpp", ""}}, {"same job", "Keep one"}},
         {{{"sol/solution.cpp", absent}}, {"GEN:2", "no solution"}},
         {{{"check/checker", "\177ELF"}}, {"check/checker", "is compiled", "checker.cpp"}},
         {{{"check/controller.cpp", ""}}, {"controller", "not supported"}},
         {{{"sol/a.py", "\n# @check-fast: *"}}, {"a.py:2", "is not a check"}},
         {with_score_type("GroupMax", "1"), {"task.yaml:5", "groupmin"}},
         {with_score_type("GroupMin", "[[1, 4]]"), {"task.yaml:6", "more than the 3 tests"}},
         {with_score_type("GroupMin", "[[1, 1], [1, '.*']]"), {"another way"}},
         {with_score_type("GroupMin", "[[1, '(']]"), {"regular expression"}},
         {with_score_type("GroupThreshold", "[[1, 3]]"), {"no threshold"}},
         {with_cases_gen(": GEN a gen/a.py\n1"), {"cases.gen:2", "no subtask yet"}},
         {with_cases_gen(": SUBTASK 1\n: RUN c 1"), {"cases.gen:2", "no generator 'c'"}},
         {with_cases_gen(": GEN a gen/gone.py\n: SUBTASK 1\n1"), {"cases.gen:1", "gen/gone.py"}},
         {with_cases_gen(": GEN a gen/a.py N\n: SUBTASK 1\n: CONSTRAINT $N < 5\n5"),
          {"cases.gen:4", "breaks", "cases.gen:3"}},
         {with_cases_gen(": CONSTRAINT 1 <"), {"cases.gen:1", "not a constraint"}},
         {with_cases_gen(": GEN a gen/a.py\n: SUBTASK 1\n'1"), {"cases.gen:3", "never closed"}},
         {with_cases_gen(": MAKE x"), {"cases.gen:1", "not a command"}}},
        {.reading = Reading::whole});
}

}  // namespace
}  // namespace judge::fixtures
