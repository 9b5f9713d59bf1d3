// TPS tasks, in the working layout and as exported.
#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

Files tps_task(const std::string& type = "Batch", const std::string& more = "") {
    return {{"problem.json", "{\"name\": \"add\",\n\t\"type\": \"" + type +
                                 R"(", "time_limit": 1, "memory_limit": 64)" + more + "}"},
            {"subtasks.json",
             R"({"global_validators": ["v.py"], "subtask_sensitive_validators": ["v.py {subtask}"],
                "subtasks": {"full": {"index": 1, "score": 100}, "samples": {"index": 0, "score": 0}}})"},
            {"solutions.json", R"({"a.cpp": {"verdict": "model_solution"}})"},
            {"gen/data",
             "@subtask samples\nmanual 1.in\n@testset big\ng 'a b'\n@subtask full\n@include "
             "samples big\ng 2\n"},
            {"gen/manual/1.in", "1\n"},
            {"gen/g.cpp", ""},
            {"gen/Makefile", "# -std=c++11\n\tg++ -std=gnu++1y $<"},
            {"validator/v.py", ""},
            {"checker/checker.cpp", "#include \"testlib.h\""},
            {"checker/testlib.h", ""},
            {"grader/cpp/grader.cpp", ""},
            {"grader/cpp/add.h", ""},
            {"grader/manager.cpp", ""},
            {"solution/a.cpp", ""}};
}

Files tps_export(const std::string& type, const std::string& parameters) {
    return {{"problem.json",
             R"({"code": "add", "time_limit": 1, "memory_limit": 67108864, "task_type": ")" + type +
                 R"(", "task_type_params": )" + parameters + "}"},
            {"subtasks/00-samples.json", R"({"score": 0, "testcases": ["0-01"]})"},
            {"subtasks/01-full.json", R"({"score": 100, "testcases": ["0-01", "1-01"]})"},
            {"tests/0-01.in", ""},
            {"tests/0-01.out", ""},
            {"tests/1-01.in", ""},
            {"tests/1-01.out", ""},
            {"graders/grader.cpp", ""},
            {"graders/manager.cpp", ""},
            {"solutions/time_limit/slow.cpp", ""}};
}

TEST_CASE("gen/data names the tests as TPS does, and subtasks follow their indices") {
    const Problem problem = whole_problem_of(tps_task());
    CHECK(names_in(problem.tests) == "samples/0-01 full/0-01 full/big-01 full/1-01");
    CHECK(problem.tests.at(0).sample);
    CHECK(problem.tests.at(0).display_overridden);
    CHECK(problem.tests.at(2).recipe->arguments == Strings{"a b"});
    CHECK(problem.tests.at(2).validator_arguments.calls ==
          std::vector<ValidatorCall>{{0, {}}, {0, {"full"}}});
    CHECK(problem.generators.at(0).language == "cpp14");
    CHECK(names_in(problem.included.at("cpp")) == "grader.cpp add.h");
    CHECK(names_in(problem.checkers.at(0).files) == "checker.cpp testlib.h");
    CHECK(names_in(problem_of(tps_task("OutputOnly")).tests) ==
          "samples/01 full/01 full/02 full/03");
}

TEST_CASE("stored tests serve only if they are those of gen/data") {
    Files stored;
    for (const std::string name : {"0-01", "big-01", "1-01"})
        stored["tests/" + name + ".in"] = stored["tests/" + name + ".out"] = "1\n";
    CHECK_FALSE(problem_of(tps_task() | stored).tests.back().recipe);
    const Problem stale = problem_of(tps_task() | stored | Files{{"tests/1-02.in", ""}});
    CHECK(stale.tests.back().input.empty());
    check_mentions(remarks_on(stale), {"its 4 inputs are not the 3"});
    const Files mapped{{"gen/data", absent},
                       {"tests/mapping", "samples 0-01\nfull big-01\nfull 1-01"}};
    CHECK(names_in(problem_of(tps_task() | stored | mapped).tests) ==
          "samples/0-01 full/big-01 full/1-01");
}

TEST_CASE("a task's own scripts say how its processes are started") {
    const auto task = [](const Files& scripts, const std::string& more = "") {
        return join(settings_of(problem_of(tps_task("Communication", more) | scripts).task), " ");
    };
    const std::string script = "scripts/templates/run.judge.communication.sh";
    // Standard streams, an index, a log, a checker.
    CHECK(task({}) == "communication 1 no yes yes no");
    CHECK(task({}, R"(, "user_io": "std_io", "num_processes": 2, "has_checker": true)") ==
          "communication 2 yes yes yes yes");
    CHECK(task({{script, R"(bash "$box/exec.sh" "$i" < "${pipe_mgr2sol[$i]}")"}}) ==
          "communication 1 yes yes no no");
    CHECK(task({{"scripts/templates/run.judge.sh", R"("$box/exec.sh" "${m2g}" "${g2m}" < in)"},
                {"scripts/internal/problem_data.sh", "HAS_MANAGER=true"}}) ==
          "communication 1 no no no yes");
}

TEST_CASE("a verdict holds for the subtasks that are not excepted") {
    const Problem problem = whole_problem_of(
        tps_task() |
        Files{{"solution/b.cpp", ""},
              {"solution/c.cpp", ""},
              {"solutions.json",
               R"({"b.cpp": {"verdict": "time_limit", "except": {"samples": "correct"}},
                                                  "a.cpp": {"verdict": "model_solution"}})"}});
    CHECK(names_in(problem.solvers) == "solution/b.cpp solution/a.cpp solution/c.cpp");
    const std::vector<Expectation>& slow = problem.solvers.at(0).expectations;
    CHECK(slow.at(0).scope == "full");
    CHECK(slow.at(0).required == Statuses{Status::tle});
    CHECK(slow.at(1).flawless);
    CHECK(problem.solvers.at(1).accepted);
    CHECK(problem.solvers.at(2).expectations.empty());
}

TEST_CASE("both versions of TPS's export are read") {
    const Problem batch = whole_problem_of(
        tps_export("Batch", R"("{\"task_type_parameters_Batch_io_0_inputfile\": \"in\"}")"));
    CHECK(join({names_in(batch.tests), size_text(batch.limits.memory_bytes), task_of(batch)},
               ", ") == "samples/0-01 full/0-01 full/1-01, 64 MiB, in > ");
    CHECK(batch.grader->submission == "add");
    CHECK(batch.solvers.at(0).expectations.at(0).too_slow);
    CHECK_FALSE(problem_of(tps_export("Batch", R"(["alone", ["", ""], "diff"])")).grader);
    const auto task = [](const char* parameters) {
        return join(settings_of(problem_of(tps_export("Communication", parameters)).task), " ");
    };
    CHECK(task(R"("{\"task_type_parameters_Communication_num_processes\": 2}")") ==
          "communication 2 yes no no no");
    CHECK(task(R"([3, "stub", "fifo_io"])") == "communication 3 no no no no");
}

TEST_CASE("a malformed TPS task is refused with the file, the line and the remedy") {
    check_refusals(
        tps_task(),
        {{tps_task("TwoSteps"), {"problem.json:2", "TwoSteps is not supported"}},
         {tps_task("Batch", ",\n"), {"problem.json", "line 3"}},
         {{{"gen/data", "g 1"}}, {"data:1", "no subtask yet"}},
         {{{"gen/data", "@subtask ful\ng 1"}}, {"data:1", "Did you mean 'full'?"}},
         {{{"gen/data", "@subtask full\n@include later"}}, {"data:2", "'later' above this line"}},
         {{{"gen/data", "@subtask full\n@repeat 3"}}, {"data:2", "not a command"}},
         {{{"gen/data", "@subtask full\nh 1"}}, {"data:2", "no generator"}},
         {{{"gen/data", "@subtask samples\ng 1"}}, {"subtasks.json:2", "full has no tests"}},
         {{{"gen/manual/1.in", absent}}, {"data:2", "gen/manual/1.in"}},
         {{{"validator/v.py", absent}}, {"subtasks.json:1", "validator/v.py"}},
         {{{"checker/checker.cpp", absent}}, {"checker/checker.cpp", "missing"}},
         {{{"grader/cpp/grader.cpp", absent}}, {"grader/cpp/grader.cpp", "has_grader"}},
         {{{"solutions.json", "{}"}}, {"model_solution"}},
         {{{"solutions.json",
            R"({"a.cpp": {"verdict": "model_solution", "except": {"full": "fine"}}})"}},
          {"solutions.json:1", "'fine' is not a verdict"}}},
        {.reading = Reading::whole});
    check_refusals(tps_export("Batch", "null"),
                   {{{{"tests/1-01.in", absent}}, {"01-full.json:1", "tests/1-01.in"}}});
}

}  // namespace
}  // namespace judge::fixtures
