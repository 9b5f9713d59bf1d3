#include "service/queue/job_queue.hpp"

#include <future>
#include <latch>

#include "support/job_queue.hpp"

namespace judge::fixtures {
namespace {

/// What `work` gave on each of four threads, sorted.
Strings gather_from_threads(const std::function<Strings()>& work) {
    std::latch start(4);
    std::array<std::future<Strings>, 4> threads;
    for (auto& thread : threads) {
        thread = std::async(std::launch::async, [&] {
            start.arrive_and_wait();
            return work();
        });
    }
    Strings all;
    for (auto& thread : threads) append(all, thread.get());
    std::ranges::sort(all);
    return all;
}

TEST_CASE_METHOD(QueueOfEight, "jobs are handed out in the order in which they came") {
    const Strings ids = fill();
    Strings started;
    while (const auto job = queue.start_next()) started.push_back(job->id.submission);
    CHECK(started == ids);
    CHECK(state_of(ids.front()) == "running");
}

TEST_CASE_METHOD(QueueOfEight, "a job brings its source") {
    submit();
    const service::Job job = queue.start_next().value();
    CHECK(store.source(job.details.source_hash).value() == "print(1)");
}

TEST_CASE_METHOD(QueueOfEight, "an idempotency key stands for one submission and no other") {
    const std::string id = submit("key");
    CHECK(submit("key") == id);
    for (const service::NewSubmission& other : std::vector<service::NewSubmission>{
             {"other", "python3", "", "print(1)", "key"},
             {"echo", "pypy3", "", "print(1)", "key"},
             {"echo", "python3", "you", "print(1)", "key"},
             {"echo", "python3", "", "print(2)", "key"},
             {"echo", "python3", "", "print(1)", "key", "", service::Kind::run},
             {"echo", "python3", "", "print(1)", "key", "", service::Kind::submission, "{}"}})
        CHECK(denial_of([&] { queue.submit(other); }) == Denial::conflict);
    CHECK(store.counts().of("queued") == 1);
}

TEST_CASE_METHOD(QueueOfEight, "a full queue takes nothing new until a job starts") {
    const std::string done = submit("key");
    finish(start_next(), Status::ac);
    fill();
    CHECK(denial_of([&] { submit(); }) == Denial::queue_full);
    CHECK(submit("key") == done);
    rejudge(done);  // It takes no room.
    start_next();
    CHECK(state_of(submit()) == "queued");
}

TEST_CASE_METHOD(QueueOfEight, "a job's first result stands") {
    const std::string id = submit();
    const JobId job = start_next();
    finish(job, Status::wa);
    finish(job, Status::ac);
    queue.fail(job, for_jury("too late"));
    CHECK_FALSE(queue.start(job));
    CHECK(state_of(id) == "done WA");
    CHECK(results_of(id).size() == 1);
    CHECK(queue.verdict_counts() == std::map<Status, std::size_t>{{Status::wa, 1}});
}

TEST_CASE_METHOD(QueueOfEight, "a job that failed goes behind those that are waiting") {
    const Strings ids = fill();
    queue.fail(start_next(), for_jury("no sandbox"));
    CHECK(state_of(ids[0]) == "queued");
    CHECK(start_next().submission == ids[1]);
}

TEST_CASE_METHOD(QueueOfEight, "jobs of a problem that is being prepared are left queued") {
    const std::string id = submit();
    CHECK_FALSE(queue.start_next({"other", "echo"}));
    CHECK(state_of(id) == "queued");
    CHECK(queue.start_next({"ech", "echo2"}).value().details.attempts == 1);
}

TEST_CASE_METHOD(QueueOfEight, "a job that fails five times is a judge error with the last cause") {
    submit();
    const JobId job = stores.jobs.first_queued({}).at(0).job;
    for (int attempt = 1; attempt <= 5; ++attempt) {
        CHECK(state_of(job.submission) == "queued");
        CHECK(queue.start(job).value().details.attempts == attempt);
        queue.fail(job, for_jury("cause " + std::to_string(attempt)));
    }
    CHECK(state_of(job.submission) == "done JE");
    check_mentions(results_of(job.submission).at(0).document, {"failed 5 times: cause 5"});
}

TEST_CASE_METHOD(QueueOfEight, "a job that loses five workers is not given to a sixth") {
    submit();
    const JobId job = stores.jobs.first_queued({}).at(0).job;
    for (int attempt = 1; attempt <= 5; ++attempt) CHECK(queue.start(job).has_value());
    CHECK_FALSE(queue.start(job));
    CHECK(state_of(job.submission) == "done JE");
    check_mentions(results_of(job.submission).at(0).document,
                   {"each worker that took it was lost"});
}

TEST_CASE_METHOD(QueueOfEight, "rejudging adds a result, and keeps the earlier one") {
    const std::string id = submit();
    finish(start_next(), Status::wa);
    rejudge(id);
    rejudge(id);
    const service::Job job = queue.start_next().value();
    CHECK(job.details.attempts == 1);
    finish(job.id, Status::ac);
    CHECK(state_of(id) == "done AC");
    const auto results = results_of(id);
    REQUIRE(results.size() == 2);
    CHECK(results[1].generation == results[0].generation + 1);
}

TEST_CASE_METHOD(QueueOfEight, "a job that a rejudging has replaced changes nothing") {
    const std::string id = submit();
    const JobId old = start_next();
    rejudge(id);
    CHECK_FALSE(queue.start(old));
    const JobId current = start_next();
    queue.fail(old, for_jury("too late"));
    finish(old, Status::wa);
    CHECK(state_of(id) == "running");
    finish(current, Status::ac);
    CHECK(results_of(id).size() == 1);
}

TEST_CASE_METHOD(QueueOfEight, "a watcher is woken at the end, unless it has left") {
    const std::string id = submit();
    std::string woken;
    const auto staying = queue.watch(id, [&woken] { woken += "staying "; });
    queue.watch(id, [&woken] { woken += "leaving "; });
    const JobId job = start_next();
    CHECK(woken.empty());
    SECTION("by a result") {
        finish(job, Status::wa);
    }
    SECTION("by a cancellation") {
        queue.cancel(summary_of(id));
    }
    SECTION("by a deletion") {
        queue.remove(id);
    }
    queue.watch(id, [&woken] { woken += "late"; });
    CHECK(woken == "staying late");
    CHECK_FALSE(queue.is_wanted(job));
}

TEST_CASE_METHOD(QueueOfEight, "threads that send one key make one submission", "[threads]") {
    for (std::size_t round = 1; round <= room; ++round) {
        const Strings ids =
            gather_from_threads([&] { return Strings{submit(std::to_string(round))}; });
        CHECK(ids == Strings(4, ids.front()));
        CHECK(store.counts().of("queued") == round);
    }
}

TEST_CASE_METHOD(QueueOfEight, "threads cannot overfill the queue", "[threads]") {
    const Strings ids = gather_from_threads([&] {
        Strings taken;
        while (taken.size() <= room && !denial_of([&] { taken.push_back(submit()); })) continue;
        return taken;
    });
    CHECK(ids.size() == room);
}

TEST_CASE_METHOD(QueueOfEight, "each job goes to one of several threads", "[threads]") {
    constexpr std::size_t rounds = 20;  // One would seldom show a race.
    for (std::size_t round = 0; round < rounds; ++round) {
        Strings ids = fill();
        std::ranges::sort(ids);
        const Strings graded = gather_from_threads([&] {
            Strings taken;
            while (const auto job = queue.start_next()) {
                taken.push_back(job->id.submission);
                finish(job->id, Status::ac);
            }
            return taken;
        });
        CHECK(graded == ids);
    }
    CHECK(queue.verdict_counts()[Status::ac] == rounds * room);
}

TEST_CASE_METHOD(QueueOfEight, "threads that finish one job leave one result", "[threads]") {
    const std::string id = submit();
    const JobId job = start_next();
    const Strings seen = gather_from_threads([&] {
        finish(job, Status::ac);
        return Strings{state_of(id)};
    });
    CHECK(seen == Strings(4, "done AC"));
    CHECK(results_of(id).size() == 1);
    CHECK(queue.verdict_counts()[Status::ac] == 1);
}

}  // namespace
}  // namespace judge::fixtures
