// A job's name, which is all that a message in the queue holds: `SUBMISSION-GENERATION`.
#pragma once

#include "service/storage/records.hpp"

namespace judge::service {

inline std::string job_name(const JobId& job) {
    return job.submission + "-" + std::to_string(job.generation);
}

/// Whether it is safe in a URL's path.
inline bool is_job_name(std::string_view name) {
    return !name.empty() && name.size() < 64 &&
           name.find_first_not_of("0123456789abcdef-") == std::string_view::npos;
}

/// Anything that is no name gives a job that does not exist.
inline JobId job_named(const std::string& name) {
    const std::size_t dash = name.rfind('-');
    return {name.substr(0, dash),
            static_cast<std::int64_t>(number_after(name.substr(dash + 1), "").value_or(0))};
}

}  // namespace judge::service
