#include "service/api/backend.hpp"

#include "service/queue/job_names.hpp"

namespace judge::service {

Strings take_report(const Backend& backend, const WorkerReport& report) {
    backend.workers.note(report);
    Strings unwanted;
    for (const auto& [name, progress] : report.jobs) {
        if (!backend.job_queue.is_wanted(job_named(name))) unwanted.push_back(name);
    }
    return unwanted;
}

}  // namespace judge::service
