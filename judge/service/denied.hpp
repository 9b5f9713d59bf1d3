// Why a request that is sound cannot be granted.
#pragma once

#include <stdexcept>
#include <string>

namespace judge::service {

class Denied : public std::runtime_error {
public:
    enum class Reason { unknown, conflict, queue_full, stopping };

    Denied(Reason why, const std::string& message) : std::runtime_error(message), reason(why) {}
    Reason reason;
};

}  // namespace judge::service
