#include "cli/strength_options.hpp"

namespace judge::cli {

void SearchOptions::declare(Syntax& syntax) {
    syntax.number(
        "--seconds", "SECONDS", "Time for each problem, after the usual checks (default: 120)",
        {least_seconds, most_seconds}, [this](double seconds) { time = from_seconds(seconds); });
    syntax.count("--seed", "Picks another series of inputs (default: 0)", {0, 1e12}, seed);
}

verify::StrengthOptions SearchOptions::with(const prepare::Overrides& overrides,
                                            const WorkerOptions& workers, ProgressBar& bar) const {
    verify::StrengthOptions options{
        .seed = seed.value_or(0),
        .show_progress = [&bar](const auto& stage, const auto& detail) { bar.show(stage, detail); },
        .run_options = as_options(overrides)};
    if (time) options.time = *time;
    if (workers.unsafe_no_sandbox) options.run_options.emplace_back("--unsafe-no-sandbox");
    return options;
}

}  // namespace judge::cli
