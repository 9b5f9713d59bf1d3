// Finding and deleting submissions, and the callbacks that are owed.
#include <future>

#include "base/hash.hpp"
#include "support/job_queue.hpp"

namespace judge::fixtures {
namespace {

TEST_CASE_METHOD(QueueOfEight, "a source goes with the last submission that has it") {
    const std::string first = graded(Status::ac);
    const std::string second = queue.submit({"inline", "python3", "", "pass", "", "print(1)"});
    const service::Summary summary = summary_of(first);
    queue.remove(first);
    CHECK(store.results_of(summary).empty());
    CHECK(store.source(sha256("print(1)")).has_value());
    queue.remove(second);
    CHECK_FALSE(store.source(sha256("print(1)")).has_value());
    CHECK_FALSE(store.source(sha256("pass")).has_value());
    CHECK(store.counts().of("") == 0);
    CHECK(summary_of(submit()).number == 3);
}

TEST_CASE_METHOD(QueueOfEight, "only work that was finished before the date expires") {
    graded(Status::ac);
    const std::string rejudged = graded(Status::wa);
    rejudge(rejudged);
    const std::string queued = submit();
    CHECK(store.remove_expired(service::now_ms() - 60'000) == 0);
    CHECK(store.remove_expired(service::now_ms() + 1) == 1);
    CHECK(Strings{state_of(rejudged), state_of(queued)} == Strings(2, "queued"));
}

TEST_CASE_METHOD(QueueOfEight, "a search takes its text as text") {
    for (const char* author : {"100%", "a_b", "AXB", "c\\d"}) submit_as(author);
    const auto found = [this](const std::string& text) {
        Strings authors;
        for (const service::Summary& one : store.list({.text = text}))
            authors.push_back(one.author);
        return join(authors, " ");
    };
    CHECK(found("%") == "100%");
    CHECK(found("a_b") == "a_b");
    CHECK(found("xb") == "AXB");
    CHECK(found("\\") == "c\\d");
}

TEST_CASE_METHOD(QueueOfEight, "a post goes through while a search is under way", "[threads]") {
    submit();
    stores.database.search([this](Sqlite& sql) {
        sql.for_each("counts", {}, [this](const SqlRow& /*row*/) {
            std::async(std::launch::async, [this] { graded(Status::ac); }).get();
        });
    });
    CHECK(store.counts().of("") == 2);
}

TEST_CASE_METHOD(QueueOfEight, "a callback is owed for each result, until that one is delivered") {
    service::CallbackStore& callbacks = stores.callbacks;
    const Duration hour = std::chrono::hours(1);
    const std::string id =
        queue.submit({.language = "c", .callback = {{"http://a/b", "http://a"}}});
    CHECK_FALSE(callbacks.claim("http://a", hour));
    finish(start_next(), Status::wa);
    CHECK_FALSE(callbacks.claim("http://b", hour));
    CHECK(callbacks.claim("http://a", {}).value().attempts == 1);
    const service::ClaimedCallback first = callbacks.claim("http://a", hour).value();
    CHECK(first.attempts == 2);
    CHECK_FALSE(callbacks.claim("http://a", hour));
    callbacks.mark_failed(first.job, "status 500", Duration{});

    queue.rejudge_all({.id = id});
    CHECK_FALSE(callbacks.claim("http://a", hour));
    finish(start_next(), Status::ac);
    callbacks.mark_delivered(first.job);
    const service::ClaimedCallback second = callbacks.claim("http://a", {}).value();
    CHECK(second.attempts == 1);
    callbacks.mark_delivered(second.job);
    CHECK(callbacks.count_owed() == 0);
}

}  // namespace
}  // namespace judge::fixtures
