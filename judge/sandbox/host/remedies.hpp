// What keeps this host from the strongest isolation, and the exact way to get it.
#pragma once

#include "sandbox/host/host.hpp"

namespace judge::sandbox {

struct Remedy {
    std::string subject;
    std::string cause;
    std::string remedy;
};

std::vector<Remedy> find_remedies(const Ready& ready, const Host& host);

}  // namespace judge::sandbox
