// The routes of Judge0 CE 1.13.1. docs/judge0.md lists where they differ from its own.
#pragma once

#include "service/api/routes.hpp"

namespace judge::service::judge0 {

constexpr std::size_t most_in_a_batch = 20;

Routes submission_routes(const Backend& backend);
/// Languages, statuses, settings and figures.
Routes information_routes(const Backend& backend);

/// Answers Judge0's routes, with its ways of showing a token, and leaves the rest to `others`.
Handler in_front_of(Handler others, const Backend& backend, const Tokens& tokens);

/// Judge0's `{"error": …}`.
Reply judge0_error(int status, const std::string& message);

}  // namespace judge::service::judge0
