#include "service/storage/callback_store.hpp"

namespace judge::service {
namespace {

std::int64_t from_now(Duration time) {
    return now_ms() + std::chrono::ceil<std::chrono::milliseconds>(time).count();
}

}  // namespace

std::optional<CallbackState> CallbackStore::state_of(const Summary& submission) {
    const SqlRows rows = database_.read("callback", {submission.number});
    if (rows.empty()) return std::nullopt;
    return CallbackState{rows[0].text(0), rows[0].text(1), rows[0].integer(2), rows[0].text(3)};
}

std::size_t CallbackStore::count_owed() {
    return static_cast<std::size_t>(database_.read("count_due_callbacks").at(0).integer(0));
}

std::optional<ClaimedCallback> CallbackStore::claim(const std::string& origin, Duration lease) {
    while (true) {
        const std::int64_t now = now_ms();
        const SqlRows due = database_.read("due_callback", {origin, now});
        if (due.empty()) return std::nullopt;
        const SqlRows rows =
            database_.write_one("claim_callback", {due[0].integer(0), now, from_now(lease)});
        if (rows.empty()) continue;  // Another thread was quicker.
        return ClaimedCallback{
            {rows[0].text(0), rows[0].integer(1)}, rows[0].text(2), rows[0].integer(3)};
    }
}

void CallbackStore::mark_delivered(const JobId& job) {
    database_.write_one("settle_callback",
                        {job.submission, job.generation, "delivered", SqlValue(), ""});
}

void CallbackStore::mark_failed(const JobId& job, const std::string& failure,
                                std::optional<Duration> pause) {
    database_.write_one("settle_callback",
                        {job.submission, job.generation, pause ? "pending" : "failed",
                         pause ? SqlValue(from_now(*pause)) : SqlValue(), failure});
}

}  // namespace judge::service
