// The service's workers, while a problem is being prepared.
#include "service/worker/job_executor.hpp"

#include <algorithm>
#include <atomic>
#include <latch>
#include <thread>

#include "base/stamp.hpp"
#include "model/result_reading.hpp"
#include "service/storage/problem_repository.hpp"
#include "support/fake_runner.hpp"

namespace judge::fixtures {
namespace {

service::Task task_on(const std::string& id, const Files& package, FakeHost& host) {
    const fs::path folder = write_files(host.folder, "problems/" + id, package);
    auto snapshot = std::make_shared<const service::Snapshot>(service::take_snapshot(
        package::take_inventory(folder, folder.parent_path(), {}), "", host.context().cache()));
    return {.submission = id,
            .problem = id,
            .language = "fake",
            .source = "counted",
            .get_snapshot = [snapshot](const auto& /*before_waiting*/) { return snapshot; }};
}

Verdict verdict_in(const service::JobResult& result) {
    return read_verdict(JsonValue::parse(result.document, "the result", ""));
}

// Grades as the service does, and counts `quick_jobs` down for each job of the problem "quick".
std::ptrdiff_t accepted_of(std::vector<service::Task> queue, service::JobExecutor& executor,
                           std::latch& quick_jobs) {
    std::mutex mutex;
    std::atomic<std::ptrdiff_t> accepted = 0;
    executor.run_on_each_worker([&] {
        while (true) {
            executor.start_turn();
            std::unique_lock lock(mutex);
            if (queue.empty()) return;
            const Strings busy = executor.being_prepared();
            const auto next = std::ranges::find_if(
                queue, [&busy](const service::Task& task) { return !has(busy, task.problem); });
            if (next == queue.end()) continue;
            const service::Task task = std::move(*next);
            queue.erase(next);
            lock.unlock();
            if (executor.grade(task).status == Status::ac) ++accepted;
            if (task.problem == "quick") quick_jobs.count_down();
        }
    });
    return accepted;
}

TEST_CASE("a problem that is slow to prepare holds up no other", "[executor][threads]") {
    const std::size_t workers = GENERATE(1, 3);
    const bool is_slow_to_copy = GENERATE(false, true);
    constexpr std::ptrdiff_t each = 12;
    FakeHost host;
    // The slow problem is ready only once the other's jobs, which are queued after its own, are
    // done.
    std::latch quick_jobs(each);
    host.runner.programs["generator"] = [&](FakeRun& /*run*/) { quick_jobs.wait(); };
    std::atomic<std::size_t> running = 0;
    std::atomic<bool> too_many = false;
    host.runner.programs["counted"] = [&](FakeRun& run) {
        if (++running > workers) too_many = true;
        std::this_thread::yield();
        run.output = run.input();
        --running;
    };
    service::Task slow = task_on("slow", icpc_package() | generated_test("generator"), host);
    if (is_slow_to_copy) {
        slow.get_snapshot = [&, copy = slow.get_snapshot](const auto& before_waiting) {
            before_waiting();
            quick_jobs.wait();
            return copy(before_waiting);
        };
    }
    std::vector queue(each, slow);
    queue.insert(queue.end(), each, task_on("quick", icpc_package(), host));

    service::JobExecutor executor(host.context(), workers, {});
    CHECK(accepted_of(queue, executor, quick_jobs) == 2 * each);
    CHECK(host.runner.runs_of("generator") == 1);
    CHECK_FALSE(too_many);
}

TEST_CASE("a ready problem waits for none of many that are slow", "[executor][threads]") {
    constexpr std::ptrdiff_t slow_count = 20;
    FakeHost host;
    std::latch quick_jobs(1);
    std::atomic<int> generating = 0;
    std::atomic<bool> too_many = false;
    host.runner.programs["counted"] = host.runner.programs.at("echo");
    const auto generator = [&](FakeRun& /*run*/) {
        if (++generating > 5) too_many = true;
        quick_jobs.wait();
        --generating;
    };
    std::vector<service::Task> queue;
    for (std::ptrdiff_t index = 0; index < slow_count; ++index) {
        const std::string id = "slow" + std::to_string(index);
        host.runner.programs[id] = generator;
        queue.push_back(task_on(id, icpc_package() | generated_test(id), host));
    }
    queue.push_back(task_on("quick", icpc_package(), host));
    service::JobExecutor executor(host.context(), 1, {});
    executor.grade(queue.back());
    CHECK(accepted_of(queue, executor, quick_jobs) == slow_count + 1);
    CHECK_FALSE(too_many);
}

TEST_CASE("a broken checker is a verdict, and a failed generator is tried again", "[executor]") {
    FakeHost host;
    service::JobExecutor executor(host.context(), 1, {});
    const service::Task unbuilt =
        task_on("a", icpc_package() | Files{{"output_validator/c.fake", "nonsense"}}, host);
    const service::Task unmade = task_on("b", icpc_package() | generated_test("crash"), host);
    const Verdict verdict = verdict_in(executor.grade(unbuilt));
    CHECK(verdict.status == Status::je);
    CHECK_THAT(verdict.message.jury, contains("does not compile") && !contains("snapshot"));
    for (int attempt = 0; attempt < 2; ++attempt)
        CHECK_THROWS_WITH(executor.grade(unmade), contains("the generator g.fake"));
    CHECK(host.runner.runs_of("crash") == 2);
}

TEST_CASE("only the jury is told what a broken package holds", "[executor]") {
    FakeHost host;
    Files package = icpc_package() | generated_test("echo");
    package.erase("submissions/accepted/a.fake");
    const Verdict verdict =
        verdict_in(service::JobExecutor(host.context(), 1, {}).grade(task_on("a", package, host)));
    CHECK_THAT(verdict.message.jury, contains("accepted/a.fake"));
    CHECK_THAT(verdict.message.anyone, contains("judge.yaml") && !contains("a.fake"));
}

TEST_CASE("a problem is copied once for each change, and other jobs pass meanwhile", "[executor]") {
    FakeHost host;
    const fs::path problem = write_files(host.folder, "problems/echo", icpc_package());
    service::ProblemRepository problems(problem.parent_path(), {.own_include_folder = std::nullopt},
                                        host.context().cache());
    int waits = 0;
    const auto copy_of_input = [&] {
        return problems.snapshot_of("echo", INT64_MAX, [&waits] { ++waits; })->problem /
               "data/secret/1.in";
    };
    const fs::path first = copy_of_input();
    CHECK(copy_of_input() == first);
    CHECK(waits == 1);
    host.folder.write("problems/echo/data/secret/1.in", "changed\n");
    CHECK(contents_of(copy_of_input()) == "changed\n");
    CHECK(contents_of(first) == "1\n");
    CHECK(waits == 2);
}

TEST_CASE("a job says how far it is, and stops when it is cancelled", "[executor]") {
    FakeHost host;
    service::JobExecutor executor(host.context(), 1, {});
    Strings seen;
    host.runner.programs["counted"] = [&](FakeRun& run) {
        const service::Progress progress = executor.report().jobs.at("p-0");
        seen.push_back(std::to_string(progress.done) + "/" + std::to_string(progress.total));
        executor.cancel({seen.size() == 2 ? "p-0" : "p-1"});
        run.output = run.input();
    };
    const service::Task task = task_on("p", icpc_package("", "secret/1 secret/2 secret/3"), host);
    CHECK_THROWS_AS(executor.grade(task), service::Cancelled);
    CHECK(seen == Strings{"0/3", "1/3"});
    CHECK(executor.report().jobs.empty());
}

TEST_CASE("a copy of a problem links to the sound files of the last, each once", "[executor]") {
    FakeHost host;
    const auto data_of = [&host](const Files& more) {
        const Files package = icpc_package() | icpc_tests("secret/2 secret/3", "2\n") | more;
        return task_on("p", package, host).get_snapshot({})->problem / "data/secret";
    };
    const fs::path first = data_of({});
    write_all(open_path(first / "1.ans", O_WRONLY).get(), "damaged");
    const fs::path second = data_of(icpc_tests("secret/4", "2\n"));
    CHECK(inode_of(second / "1.in") == inode_of(first / "1.in"));
    CHECK(contents_of(second / "1.ans") == "1\n");
    std::set<std::string> inodes;
    for (const char* name : {"2.in", "2.ans", "3.in", "3.ans", "4.in", "4.ans"})
        inodes.insert(inode_of(second / name));
    CHECK(inodes.size() == 6);
}

}  // namespace
}  // namespace judge::fixtures
