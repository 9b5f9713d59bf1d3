#include "service/http/tokens.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge::service {
namespace {

std::string token_in(const char* variable) {
    const std::string token(trim(environment(variable)));
    if (std::ranges::all_of(token, [](char byte) { return byte >= ' ' && byte <= '~'; }))
        return token;
    throw InputError(variable, "holds a character that a header cannot carry",
                     "Use letters and digits, as from 'openssl rand -hex 32'");
}

}  // namespace

// Hashes are compared, so that the time taken says nothing about the token.
bool is_same_token(std::string_view given, std::string_view token) {
    return sha256(given) == sha256(token);
}

Tokens Tokens::from_environment() {
    Tokens tokens{token_in("JUDGE_TOKEN"), token_in("JUDGE_WORKER_TOKEN")};
    if (tokens.worker.empty()) tokens.worker = tokens.client;
    return tokens;
}

}  // namespace judge::service
