// A program's rlimits. None is inherited as it stands: the shell that started the judge must not
// decide a verdict.
#pragma once

#include <sys/resource.h>

#include "sandbox/messages.hpp"

namespace judge::sandbox {

class ResourceLimits {
public:
    explicit ResourceLimits(const RunLimits& limits);

    /// Sets them for the calling process. Does not allocate.
    bool apply() const noexcept;

    std::uint64_t stack_bytes() const { return stack_bytes_; }
    rlim_t cpu_seconds() const { return cpu_seconds_; }
    /// See RunResult::host_limit.
    const std::string& host_limit() const { return host_limit_; }

private:
    using Resource = decltype(RLIMIT_CPU);
    rlim_t set(Resource resource, rlim_t wanted);

    std::vector<std::pair<Resource, rlimit>> limits_;
    std::uint64_t stack_bytes_ = 0;
    rlim_t cpu_seconds_ = 0;
    std::string host_limit_;
};

}  // namespace judge::sandbox
