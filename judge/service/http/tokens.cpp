#include "service/http/tokens.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::service {
namespace {

std::string token_in(const char* variable) {
    const std::string token(trim(environment(variable)));
    if (std::ranges::all_of(token,
                            [](char byte) { return byte >= ' ' && byte <= '~' && byte != '%'; }))
        return token;
    throw InputError(variable, "holds a character that a header cannot carry",
                     "Use letters and digits, as from 'openssl rand -hex 32'");
}

}  // namespace

Tokens Tokens::from_environment() {
    Tokens tokens{token_in("JUDGE_TOKEN"), token_in("JUDGE_WORKER_TOKEN")};
    if (tokens.worker.empty()) tokens.worker = tokens.client;
    return tokens;
}

}  // namespace judge::service
