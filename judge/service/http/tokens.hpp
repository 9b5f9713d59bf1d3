// The secrets that clients and workers must show. An empty one lets everyone in.
#pragma once

#include <string>

namespace judge::service {

struct Tokens {
    std::string client;
    std::string worker;

    /// `$JUDGE_TOKEN`, which also serves workers unless there is a `$JUDGE_WORKER_TOKEN`.
    static Tokens from_environment();
};

bool is_same_token(std::string_view given, std::string_view token);

}  // namespace judge::service
