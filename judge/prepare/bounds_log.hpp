// Has a validator write down which of its bounds an input reaches. Our library, testlib and
// BAPCtools' header can each do that.
#pragma once

#include "model/source.hpp"
#include "model/strength.hpp"

namespace judge::prepare {

/// In the validator's working folder.
constexpr const char* bounds_log_name = "judge-bounds.log";

/// How to build and call a validator so that it writes the log.
struct BoundsRequest {
    Source source;
    Strings arguments;
    Strings environment;
};

/// Nothing if it uses none of the three.
std::optional<BoundsRequest> request_bounds(Source validator);

/// Lines of any other form are passed over. The bounds have no `group` yet.
std::vector<Bound> read_bounds_log(std::string_view log);

}  // namespace judge::prepare
