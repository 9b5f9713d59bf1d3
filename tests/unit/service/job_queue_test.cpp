#include "service/queue/job_queue.hpp"

#include <future>
#include <latch>

#include "base/log.hpp"
#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

using service::JobId;
using service::JobQueue;
using Denial = service::Denied::Reason;

// Only there to end a test that would hang.
constexpr Duration long_wait = std::chrono::seconds(60);

std::optional<Denial> denial_of(const std::function<void()>& request) try {
    request();
    return std::nullopt;
} catch (const service::Denied& denied) {
    return denied.reason;
}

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

struct QueueOfEight {
    static constexpr std::size_t room = 8;

    QueueOfEight() { log::configure(log::Verbosity::quiet, false); }

    std::string submit(const std::string& key = "") {
        return queue.submit({"echo", "python3", "me", "print(1)", key});
    }
    Strings fill() {
        Strings ids(room);
        for (std::string& id : ids) id = submit();
        return ids;
    }
    JobId start_next() { return queue.start_next().value().id; }
    void finish(const JobId& job, Status status) {
        queue.finish(job, {.status = status}, "hash", service::Durability::in_the_kernel);
    }
    /// Such as `queued` or `done AC`.
    std::string state_of(const std::string& id) {
        const service::Summary summary = store.find(id).value();
        return summary.status + (summary.status == "done" ? " " + summary.verdict : "");
    }
    std::vector<service::StoredResult> results_of(const std::string& id) {
        return store.results_of(store.find(id).value());
    }

    TestFolder folder;
    service::SubmissionStore store{folder / "data"};
    JobQueue queue{store, room};
};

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
    for (const service::NewSubmission& other :
         std::vector<service::NewSubmission>{{"other", "python3", "me", "print(1)", "key"},
                                             {"echo", "pypy3", "me", "print(1)", "key"},
                                             {"echo", "python3", "you", "print(1)", "key"},
                                             {"echo", "python3", "me", "print(2)", "key"}})
        CHECK(denial_of([&] { queue.submit(other); }) == Denial::conflict);
    CHECK(store.backlog("queued").count == 1);
}

TEST_CASE_METHOD(QueueOfEight, "a full queue takes nothing new until a job starts") {
    const std::string done = submit("key");
    finish(start_next(), Status::ac);
    const Strings ids = fill();
    CHECK(denial_of([&] { submit(); }) == Denial::queue_full);
    CHECK(denial_of([&] { queue.rejudge(done); }) == Denial::queue_full);
    CHECK(submit("key") == done);
    CHECK_FALSE(denial_of([&] { queue.rejudge(ids.back()); }));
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
    const JobId job = store.next_queued({}).value();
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
    const JobId job = store.next_queued({}).value();
    for (int attempt = 1; attempt <= 5; ++attempt) CHECK(queue.start(job).has_value());
    CHECK_FALSE(queue.start(job));
    CHECK(state_of(job.submission) == "done JE");
    check_mentions(results_of(job.submission).at(0).document,
                   {"each worker that took it was lost"});
}

TEST_CASE_METHOD(QueueOfEight, "rejudging adds a result, and keeps the earlier one") {
    const std::string id = submit();
    finish(start_next(), Status::wa);
    queue.rejudge(id);
    queue.rejudge(id);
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
    queue.rejudge(id);
    CHECK_FALSE(queue.start(old));
    const JobId current = start_next();
    queue.fail(old, for_jury("too late"));
    finish(old, Status::wa);
    CHECK(state_of(id) == "running");
    finish(current, Status::ac);
    CHECK(results_of(id).size() == 1);
}

TEST_CASE_METHOD(QueueOfEight, "an unknown submission cannot be rejudged or waited for") {
    CHECK(denial_of([&] { queue.rejudge("nothing"); }) == Denial::unknown);
    CHECK(denial_of([&] { queue.wait_for("nothing", {}, {}); }) == Denial::unknown);
}

TEST_CASE_METHOD(QueueOfEight, "nobody waits for a result that is there, or after a release") {
    const std::string done = submit();
    finish(start_next(), Status::ac);
    const std::string queued = submit();
    bool waited = false;
    const auto note_wait = [&] { return waited = true; };
    CHECK(queue.wait_for(done, long_wait, note_wait).verdict == "AC");
    CHECK(queue.wait_for(queued, std::chrono::milliseconds(1), [] { return false; }).status ==
          "queued");
    queue.release_waiters();
    CHECK(queue.wait_for(queued, long_wait, note_wait).status == "queued");
    CHECK_FALSE(waited);
}

TEST_CASE_METHOD(QueueOfEight, "a waiter gets the result although another has left", "[threads]") {
    const std::string id = submit();
    auto patient = std::async(std::launch::async,
                              [&] { return queue.wait_for(id, long_wait, [] { return false; }); });
    CHECK(queue.wait_for(id, long_wait, [] { return true; }).status == "queued");
    finish(start_next(), Status::wa);
    CHECK(patient.get().verdict == "WA");
}

TEST_CASE_METHOD(QueueOfEight, "threads that send one key make one submission", "[threads]") {
    for (std::size_t round = 1; round <= room; ++round) {
        const Strings ids =
            gather_from_threads([&] { return Strings{submit(std::to_string(round))}; });
        CHECK(ids == Strings(4, ids.front()));
        CHECK(store.backlog("queued").count == round);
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
