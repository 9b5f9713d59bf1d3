// The service's queue on a real database, in a folder of its own.
#pragma once

#include "base/log.hpp"
#include "service/queue/job_queue.hpp"
#include "support/packages.hpp"

namespace judge::fixtures {

using service::JobId;
using service::JobQueue;
using Denial = service::Denied::Reason;

inline std::optional<Denial> denial_of(const std::function<void()>& request) try {
    request();
    return std::nullopt;
} catch (const service::Denied& denied) {
    return denied.reason;
}

struct QueueOfEight {
    static constexpr std::size_t room = 8;

    QueueOfEight() { log::configure(log::Verbosity::quiet, false); }

    std::string submit(const std::string& key = "") {
        return queue.submit({"echo", "python3", "", "print(1)", key});
    }
    std::string submit_as(const std::string& author, const std::string& language = "python3") {
        return queue.submit({"echo", language, author, "print(1)"});
    }
    service::Summary summary_of(const std::string& id) { return store.find(id).value(); }
    void rejudge(const std::string& id) { queue.rejudge(summary_of(id)); }
    std::string graded(Status status) {
        std::string id = submit();
        finish(start_next(), status);
        return id;
    }
    /// Grades this many, and gives their authors.
    std::string authors_of_next(std::size_t count) {
        std::string authors;
        while (authors.size() < count) {
            const JobId job = start_next();
            authors += summary_of(job.submission).author;
            finish(job, Status::ac);
        }
        return authors;
    }
    Strings fill() {
        Strings ids(room);
        for (std::string& id : ids) id = submit();
        return ids;
    }
    JobId start_next() { return queue.start_next().value().id; }
    void finish(const JobId& job, Status status) {
        queue.finish(job, {.status = status, .document = "{}"}, service::Durability::in_the_kernel);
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
    service::Stores stores{folder / "data"};
    service::SubmissionStore& store = stores.submissions;
    JobQueue queue{stores, room};
};

}  // namespace judge::fixtures
