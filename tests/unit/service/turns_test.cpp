// The order in which jobs are graded, on one machine and through NATS.
#include "service/queue/publisher.hpp"
#include "support/job_queue.hpp"

namespace judge::fixtures {
namespace {

TEST_CASE_METHOD(QueueOfEight, "authors take turns, whatever their languages") {
    for (const char* language : {"c", "python3", "c", "c"}) submit_as("a", language);
    submit_as("b");
    submit_as("b", "java");
    submit_as("c");
    CHECK(authors_of_next(7) == "abcabaa");
}

TEST_CASE_METHOD(QueueOfEight, "an author who comes late neither waits long nor catches up") {
    for (int count = 0; count < 6; ++count) submit_as("a");
    CHECK(authors_of_next(3) == "aaa");
    for (int count = 0; count < 3; ++count) submit_as("b");
    CHECK(authors_of_next(6) == "ababab");
}

TEST_CASE_METHOD(QueueOfEight, "a stream of new authors does not starve one who waits") {
    for (int count = 0; count < 3; ++count) submit_as("a");
    std::string order;
    for (const char* author : {"b", "c", "d", "e", "f", "g"}) {
        submit_as(author);
        order += authors_of_next(1);
    }
    CHECK(order == "abacda");
}

TEST_CASE_METHOD(QueueOfEight,
                 "a job that starts out of order does not send newcomers to the back") {
    for (int count = 0; count < 5; ++count) submit_as("a", "c");
    submit_as("a");
    finish(queue.start_next({}, {"c"}).value().id, Status::ac);
    submit_as("b");
    CHECK(authors_of_next(6) == "aabaaa");
}

TEST_CASE_METHOD(QueueOfEight, "turns go on after a restart") {
    for (int count = 0; count < 5; ++count) submit_as("a");
    authors_of_next(3);
    JobQueue restarted(stores, room);
    for (int count = 0; count < 2; ++count) restarted.submit({"echo", "c", "b", ""});
    CHECK(authors_of_next(4) == "abab");
}

TEST_CASE_METHOD(QueueOfEight, "an author cannot fill the queue against the others") {
    std::size_t taken = 0;
    while (!denial_of([&] { submit_as("a"); })) ++taken;
    CHECK(taken == 6);
    CHECK_FALSE(denial_of([&] { submit_as("b"); }));
    CHECK(denial_of([&] { submit_as("b"); }) == Denial::queue_full);
    CHECK_FALSE(denial_of([&] { submit_as("c"); }));
    CHECK(denial_of([&] { submit_as("d"); }) == Denial::queue_full);
}

TEST_CASE_METHOD(QueueOfEight, "a rejudging yields to new work, and its old result stands") {
    const Strings old{graded(Status::wa), graded(Status::ac), graded(Status::wa)};
    CHECK(queue.rejudge_all({.verdict = "WA"}) == 2);
    CHECK(summary_of(old[0]).verdict == "WA");
    CHECK(store.counts().rejudging() == 2);
    rejudge(old[1]);
    CHECK(summary_of(old[1]).verdict.empty());
    const std::string fresh = submit();
    for (const std::string& id : {fresh, old[1], old[0], old[2]}) {
        const JobId job = start_next();
        CHECK(job.submission == id);
        finish(job, Status::tle);
        CHECK(state_of(id) == "done TLE");
    }
    CHECK(store.counts().rejudging() == 0);
}

TEST_CASE_METHOD(QueueOfEight, "a cancelled rejudging leaves the last result standing") {
    const Strings old{graded(Status::wa), graded(Status::ac)};
    rejudge(old[0]);
    const JobId running = start_next();
    queue.rejudge_all({.verdict = "AC"});
    const std::string fresh = submit();
    CHECK(queue.cancel_rejudgings() == 2);
    finish(running, Status::tle);
    CHECK(Strings{state_of(old[0]), state_of(old[1]), state_of(fresh)} ==
          Strings{"done WA", "done AC", "queued"});
}

TEST_CASE_METHOD(QueueOfEight, "a fault of the host uses up no attempts") {
    submit();
    const JobId job = stores.jobs.first_queued({}).at(0).job;
    for (int count = 0; count < 10; ++count) {
        CHECK(queue.start(job).value().details.attempts == 1);
        queue.put_off(job, for_jury("the disk is full"));
    }
    CHECK(state_of(job.submission) == "queued");
}

TEST_CASE_METHOD(QueueOfEight, "jobs in a language that is broken are left queued") {
    submit_as("a", "c");
    const std::string other = submit_as("b");
    CHECK(queue.start_next({}, {"c"}).value().id.submission == other);
    CHECK_FALSE(queue.start_next({}, {"c"}));
}

// Each job is named by its language and its place. A capital letter marks one that NATS has.
std::string published_of(const std::string& queue,
                         const std::vector<service::WorkerReport>& workers) {
    std::vector<service::QueuedJob> first;
    for (const std::string& name : split_words(queue))
        first.push_back({{name}, to_lower(name.substr(0, 1)), {}, to_lower(name) != name});
    Strings names;
    for (const service::QueuedJob& job : service::jobs_to_publish(first, workers))
        names.push_back(job.job.submission);
    return join(names, " ");
}

TEST_CASE("NATS is given only the jobs that workers will take next") {
    const service::WorkerReport both{.slots = 1, .languages = {{"c", ""}, {"j", ""}}};
    const service::WorkerReport only_c{.slots = 1, .languages = {{"c", ""}}};
    service::WorkerReport broken = both;
    broken.faults = {{.language = "j"}};
    CHECK(published_of("j1 c2 c3 j4", {both}) == "j1 c2");
    CHECK(published_of("J1 c2 c3 j4", {both, both}) == "c2 c3");
    CHECK(published_of("j1 j2 j3 c4 c5 c6", {both, only_c}) == "j1 j2 c4 c5");
    CHECK(published_of("j1 j2 c3 c4 c5", {broken}) == "j1 c3 c4");
    CHECK(published_of("j1 j2 c3 c4", {}) == "j1 c3");
}

TEST_CASE("--queue takes several addresses") {
    using service::queue_addresses;
    CHECK(queue_addresses({"nats://a:1, nats://b:2,", "nats://[::1]:3"}) ==
          Strings{"nats://a:1", "nats://b:2", "nats://[::1]:3"});
    CHECK(queue_addresses({"nats://u:a,b@h,nats://u:c@i"}) ==
          Strings{"nats://u:a,b@h", "nats://u:c@i"});
    for (const char* bad : {"", "a:1", "nats://", "nats://a,b:2", "nats://a,tls://b"})
        CHECK_THROWS_AS(queue_addresses({bad}), InputError);
}

}  // namespace
}  // namespace judge::fixtures
