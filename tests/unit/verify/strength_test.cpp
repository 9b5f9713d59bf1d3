#include <condition_variable>
#include <nlohmann/json.hpp>
#include <thread>

#include "prepare/bounds_log.hpp"
#include "support/catch.hpp"
#include "support/fake_runner.hpp"
#include "verify/strength/bounds.hpp"
#include "verify/strength/kill_record.hpp"

namespace judge::verify {
namespace {

using fixtures::FakeHost;
using fixtures::FakeRun;

std::string summary_of(const std::vector<Bound>& bounds) {
    Strings parts;
    for (const Bound& bound : bounds) {
        parts.push_back(bound.name + ":");
        for (const Bound::End* end : {&bound.least, &bound.greatest})
            parts.push_back((end->is_reached ? "at " : "not ") + end->stated + "/" + end->nearest);
    }
    return join(parts, " ");
}

TEST_CASE("the logs of all three libraries are read") {
    const auto [log, wanted] = GENERATE(table<std::string, std::string>({
        {"\"n\": min-value-hit\n\"a i\":\nfeature \"odd\": hit\n",
         "n: at / not / a i: not / not /"},
        {"\"n\": max-value-hit\nconstant-bounds \"n\": 1 ?\nvariable \"n\"\n", "n: not 1/ at /"},
        {"LocationNotSupported:n n 0 1 3 1e+09 1 1e+09\n", "n: not 1/3 at 1e+09/1e+09"},
        {"-\tthe size~\t1\t0\t1\t5\t1\t9\nnoise\n", "the size: at 1/1 at 9/5"},
    }));
    CHECK(summary_of(prepare::read_bounds_log(log)) == wanted);
}

TEST_CASE("a testlib validator that takes no arguments is given the log in its source") {
    const auto request =
        prepare::request_bounds({.files = {{"v.cpp", Bytes("registerValidation();")},
                                           {"testlib.h", Bytes("void registerValidation() {")}}});
    REQUIRE(request);
    CHECK(request->arguments.empty());
    CHECK(request->source.files[0].contents.view() ==
          "registerValidation(), validator.setTestOverviewLogFileName(\"judge-bounds.log\");");
    CHECK(request->source.files[1].contents.view() == "void registerValidation() {");
    CHECK_FALSE(prepare::request_bounds({.files = {{"v.py", Bytes("exit(42)")}}}));
}

TEST_CASE("a bound is reached if any test reaches it, and shows the nearest value") {
    std::vector<Bound> bounds;
    for (const char* log :
         {"- n 0 0 4 6 1 9", "- n 1 0 1 2 1 9\n- m 0 0 5 5 0 7", "- n 0 0 3 8 1 9"})
        merge_bounds(prepare::read_bounds_log(log), bounds);
    CHECK(summary_of(bounds) == "n: at 1/1 not 9/8 m: not 0/5 not 7/5");
}

TEST_CASE("a measurement comes back whole from its JSON") {
    const LineChange change{"a.py", 3, "a mistake", "a < b", "a <= b"};
    const Strength strength{
        .bounds = {{"secret", "v.cpp", "n", {true, "1", "1"}, {false, "1000000000000000001"}}},
        .killed = 5,
        .proven = 2,
        .unproven = {change},
        .untried = 1,
        .not_reached = {"something"}};
    const Json json = json_of(strength);
    CHECK(json["mutants"]["made"] == 8);
    CHECK(json["bounds"][0]["max"] == 1'000'000'000'000'000'001);
    CHECK(json_of(read_strength(JsonValue::parse(dump(json), "file", "remedy"))) == json);
    const Json witness = json_of(Witness{"1\n", 2, "a.in", "a.py", "judge run", change});
    CHECK(json_of(read_witness(JsonValue::parse(dump(witness), "file", "remedy"))) == witness);
}

Strings groups_under(const std::string& validator) {
    FakeHost host;
    host.runner.programs["lenient"] = [](FakeRun& run) { run.decide(true); };
    host.runner.programs["strict"] = [](FakeRun& run) {
        run.decide(std::stoi(run.input()) <= std::stoi(run.command.arguments.at(0)));
    };
    fixtures::Files files{
        {"problem.yaml", "problem_format_version: 2025-09\nname: A\nlimits: {time_limit: 1}"},
        {"input_validators/v.fake", validator}};
    for (const auto& [group, limit] : {std::pair("a", "5"), {"b", "5"}, {"c", "50"}}) {
        const std::string folder = std::string("data/secret/") + group;
        files[folder + "/test_group.yaml"] = std::string("input_validator_args: '") + limit + "'";
        files[folder + "/1.in"] = files[folder + "/1.ans"] = limit + std::string("\n");
    }
    const grade::Prepared problem =
        prepare::prepare_problem(host.read(files, Reading::whole), host.context());
    const InputMaker maker(*problem, {}, host.context());
    Strings groups;
    for (const InputGroup& group : maker.groups())
        groups.push_back(group.name + " at " + group.pattern.name);
    return groups;
}

TEST_CASE("groups that the validator does not tell apart count as one") {
    CHECK(groups_under("strict") ==
          Strings{"secret/a, secret/b at secret/b/1", "secret/c at secret/c/1"});
    CHECK(groups_under("lenient") == Strings{"secret/a, secret/b, secret/c at secret/c/1"});
}

TEST_CASE("the test with the most kills for its time goes first") {
    const auto order = [](const KillRecord& record, const std::vector<Duration>& times) {
        std::vector<std::size_t> taken;
        for (std::set<std::size_t> tests{0, 1, 2}; !tests.empty();)
            taken.push_back(record.take_likeliest(tests, times));
        return taken;
    };
    const Duration quick = from_seconds(0.01);
    KillRecord record(3);
    CHECK(order(record, {9 * quick, quick, 3 * quick}) == std::vector<std::size_t>{1, 2, 0});
    record.add_run(0, false);
    record.add_run(2, true);
    CHECK(order(record, {quick, quick, quick}) == std::vector<std::size_t>{2, 1, 0});
    CHECK(order(record, {quick, quick, 100 * quick}) == std::vector<std::size_t>{1, 0, 2});
}

TEST_CASE("a stage uses every worker, and counts the jobs that are done") {
    std::set<std::string> shown;
    Budget budget(std::chrono::hours(1), [&shown](const auto& stage, const auto& detail) {
        shown.insert(stage + ": " + detail.substr(0, detail.find("at most")));
    });
    std::set<std::thread::id> threads;
    std::mutex mutex;
    std::condition_variable has_joined;
    budget.run_stage("work", 1, exec::WorkerPool(3), 3, [&](std::size_t) {
        std::unique_lock lock(mutex);
        threads.insert(std::this_thread::get_id());
        has_joined.notify_all();
        has_joined.wait_for(lock, std::chrono::seconds(30), [&] { return threads.size() == 3; });
    });
    CHECK(threads.size() == 3);
    CHECK(shown ==
          std::set<std::string>{"work: ", "work: 1 of 3, ", "work: 2 of 3, ", "work: 3 of 3, "});
}

TEST_CASE("a stage with no time left still does its first job") {
    Budget budget(Duration::zero(), {});
    std::vector<std::size_t> done;
    budget.run_stage("work", 1, exec::WorkerPool(1), 3,
                     [&done](std::size_t job) { done.push_back(job); });
    CHECK(done == std::vector<std::size_t>{0});
}

TEST_CASE(
    "a test's generator is called with another seed, and for a small input with small sizes") {
    FakeHost host;
    Problem problem;
    problem.tests.emplace_back().recipe =
        Recipe{.generator = 0, .arguments = {"tree", "50000", "3", "{seed}"}};
    const GeneratorCalls calls(problem, host.context(), host.runner);
    std::set<std::string> seeds;
    for (std::uint64_t series = 0; series < 20; ++series) {
        Random random(0, series);
        const Strings large = calls.choose(Scale::large, random).value().arguments;
        CHECK(large == Strings{"tree", "50000", "3", large.back()});
        const Strings small = calls.choose(Scale::small, random).value().arguments;
        CHECK(small == Strings{"tree", small.at(1), "3", small.back()});
        CHECK(std::stoi(small.at(1)) <= 10);
        seeds.insert({large.back(), small.back()});
    }
    CHECK(seeds.size() == 40);
}

TEST_CASE("no program starts after the deadline") {
    FakeHost host;
    const grade::Prepared problem = host.prepare({{"1.in", "1\n"}, {"1.ans", "1\n"}});
    exec::RunnerProxy runner(host.runner, {.deadline = Clock::now()});
    grade::Context late(host.context(), runner);
    const Source source{.name = "a.fake", .files = {{"a.fake", Bytes("echo")}}};
    CHECK_THROWS_AS(grade::grade(*problem, source, {}, late), exec::OutOfTime);
    CHECK(host.runner.runs_of("echo") == 0);
}

}  // namespace
}  // namespace judge::verify
