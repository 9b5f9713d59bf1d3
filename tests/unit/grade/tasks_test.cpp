// Grading by each task type, and running again on a busy host.
#include "support/fake_runner.hpp"

namespace judge::fixtures {
namespace {

using namespace std::chrono_literals;

grade::Prepared with_task(FakeHost& host, TaskType task) {
    Problem problem = host.read(icpc_package());
    problem.task = std::move(task);
    return prepare::prepare_problem(std::move(problem), host.context());
}

TEST_CASE("a batch task gives the same verdict on any number of workers", "[tasks][threads]") {
    FakeHost host(GENERATE(1, 4));
    Files package = icpc_package();
    for (const std::string number : {"1", "2", "3", "4", "5", "6"})
        package = package | icpc_tests("secret/" + number, number + "\n");
    host.runner.programs["fails late"] = [](FakeRun& run) {
        run.output = run.input() == "3\n" ? "9" : run.input();
        run.result.exit_code = run.input() == "4\n" ? 1 : 0;
    };
    const grade::Prepared problem = host.prepare(package);
    const Verdict verdict = host.grade(problem, "fails late");
    CHECK(verdict.status == Status::wa);
    CHECK(verdict.deciding_test == 2U);
    CHECK(verdict.tests[3].status == Status::skip);
    CHECK(host.grade(problem, "echo").status == Status::ac);
    CHECK(host.grade(problem, "crash").status == Status::rte);
    CHECK(host.grade(problem, "nonsense").status == Status::ce);
}

TEST_CASE("a batch task with named files uses those and not the streams", "[tasks]") {
    FakeHost host;
    host.runner.programs["copies"] = [](FakeRun& run) {
        write_file_at(run.scratch, "work/out.txt",
                      std::string(run.command.work_dir->files.at("in.txt").view()) + run.input());
    };
    const grade::Prepared problem = with_task(host, BatchTask{"in.txt", "out.txt"});
    CHECK(host.grade(problem, "copies").status == Status::ac);
    CHECK(host.grade(problem, "echo").message.jury ==
          "secret/1: the program wrote no file out.txt");
}

TEST_CASE("a communication task adds up its processes' times", "[tasks][threads]") {
    FakeHost host;
    const auto opened = [](const FakeRun& run, std::size_t argument, int mode) {
        return open_path(run.command.fifos.at(run.command.path_arguments.at(argument)), mode);
    };
    host.runner.programs["manager"] = [&](FakeRun& run) {
        std::string heard;
        for (const std::size_t argument : {0, 2})
            heard += read_all(opened(run, argument, O_RDONLY).get());
        run.output = heard == "01" ? "1" : "0";
    };
    Duration each = 400ms;
    host.runner.programs["says its index"] = [&](FakeRun& run) {
        write_all(opened(run, 1, O_WRONLY).get(), run.command.arguments.at(0));
        run.result.cpu_time = each;
    };
    const grade::Prepared problem = with_task(
        host,
        CommunicationTask{.manager = {.name = "m.fake", .files = {{"m.fake", Bytes("manager")}}},
                          .processes = 2});
    const Verdict verdict = host.grade(problem, "says its index");
    CHECK(verdict.status == Status::ac);
    CHECK(verdict.tests.at(0).time == 800ms);
    each = 600ms;
    CHECK(host.grade(problem, "says its index").status == Status::tle);
}

TEST_CASE("an answer file is for the test that it is named after", "[tasks]") {
    FakeHost host;
    const grade::Prepared problem =
        host.prepare(icpc_package("type: submit-answer", "secret/a/1 secret/b/1 secret/b/007"));
    const auto answered = [&](const std::string& names) {
        Source source{.name = "answers"};
        for (const std::string& name : split_words(names))
            source.files.push_back({name, Bytes("1")});
        const grade::Runnable answers = grade::build_submission(*problem, source, host.context());
        Strings tests;
        for (const auto& [test, contents] : answers.files) tests.push_back(test);
        return answers.result.ok ? join(tests, " ") : answers.failure;
    };
    CHECK(answered("mine/A/1.OUT notes.md") == "secret/a/1");
    CHECK(answered("secret/b/1.ans Output7.txt") == "secret/b/007 secret/b/1");
    CHECK(answered("sample/1.out a/7.out a/1.out") == "secret/a/1");
    CHECK_THAT(answered("1.out"), contains("could answer"));
    CHECK_THAT(answered("7.out output_007.txt"), contains("two files"));
    CHECK_THAT(answered("007.in 8.out"), contains("no answer to any test"));
}

TEST_CASE("an interactive task joins the submission to the interactor", "[tasks][threads]") {
    FakeHost host;
    host.runner.programs["interactor"] = [](FakeRun& run) {
        write_all(run.command.output_pipe, run.file("test.in"));
        run.decide(read_all(run.command.input_pipe, 2) == run.file("test.ans"));
    };
    const auto [reply, exit_code, status] =
        GENERATE(table<std::string, int, Status>({{"", 0, Status::ac},
                                                  {"9\n", 0, Status::wa},
                                                  {"", 1, Status::rte},
                                                  {"9\n", 1, Status::wa}}));
    host.runner.programs["talker"] = [text = reply, code = exit_code](FakeRun& run) {
        const std::string heard = read_all(run.command.input_pipe, 2);
        write_all(run.command.output_pipe, text.empty() ? heard : text);
        run.result.exit_code = code;
    };
    const Source interactor{.name = "i.fake", .files = {{"i.fake", Bytes("interactor")}}};
    CHECK(host.grade(with_task(host, InteractiveTask{interactor}), "talker").status == status);
}

TEST_CASE("only a run that waited for a core is run again", "[tasks]") {
    // For each run in turn, how long it waited before the wall limit. The one after them ends.
    using Waits = std::vector<Duration>;
    const auto [waits, status, runs, last_wall_limit] =
        GENERATE(table<Waits, Status, std::size_t, Duration>({{{0s}, Status::tle, 1, 3s},
                                                              {{200ms}, Status::tle, 1, 3s},
                                                              {{2s}, Status::ac, 2, 3s},
                                                              {{2s, 0s}, Status::tle, 2, 3s},
                                                              {{-1s, -1s}, Status::tle, 2, 3s},
                                                              {{2s, 2s}, Status::ac, 3, 30s}}));
    FakeHost host;
    Duration wall_limit{};
    host.runner.programs["slowed"] = [&host, &wall_limit, held_up = waits](FakeRun& run) {
        const std::size_t number = host.runner.runs_of("slowed");
        wall_limit = run.command.limits.wall_time;
        run.output = run.input();
        if (number > held_up.size()) return;
        run.result = {
            .stop = exec::Stop::wall_time, .wall_time = wall_limit, .held_up = held_up[number - 1]};
    };
    CHECK(host.grade(host.prepare(icpc_package()), "slowed").status == status);
    CHECK(host.runner.runs_of("slowed") == runs);
    CHECK(wall_limit == last_wall_limit);
}

TEST_CASE("a wall limit that trips beside our other runs decides nothing", "[tasks]") {
    FakeHost host;
    host.runner.programs["slowed"] = [](FakeRun& run) {
        run.output = run.input();
        if (run.command.limits.wall_time == 3s)
            run.result = {.stop = exec::Stop::wall_time, .wall_time = 3s, .held_up = 1s};
    };
    const grade::Prepared problem = host.prepare(icpc_package());
    CHECK(host.grade(problem, "slowed").status == Status::tle);
    const auto other_run = host.context().pool().run_lock().beside_others();
    CHECK(host.grade(problem, "slowed").status == Status::ac);
}

}  // namespace
}  // namespace judge::fixtures
