#include "service/storage/expiry.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "base/stop_signal.hpp"

namespace judge::service {

void keep_removing_expired(SubmissionStore& submissions, double days) {
    const double seconds = days * 24 * 3600;
    const Duration interval = from_seconds(std::clamp(seconds / 10, 0.2, 60.0));
    for (Duration pause{}; !stop_requested(pause);) {
        pause = interval;
        try {
            // In small steps, between which posts pass.
            if (submissions.remove_expired(now_ms() - std::llround(seconds * 1000)) > 0)
                pause = std::chrono::milliseconds(2);
        } catch (const StorageError& error) {
            log::error(error.what());
        }
    }
}

}  // namespace judge::service
