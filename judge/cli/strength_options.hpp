// The options that `verify --deep` and `harden` share.
#pragma once

#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "verify/strength/strength.hpp"

namespace judge::cli {

struct SearchOptions {
    std::optional<Duration> time;
    std::optional<std::uint64_t> seed;

    void declare(Syntax& syntax);
    /// The bar must outlive the result.
    verify::StrengthOptions with(const prepare::Overrides& overrides, const WorkerOptions& workers,
                                 ProgressBar& bar) const;
};

}  // namespace judge::cli
