#include "verify/strength/context.hpp"

namespace judge::verify {

NewInput StrengthContext::shrunk(const NewInput& input,
                                 const std::function<bool(const NewInput&)>& still_fails,
                                 std::size_t most_tries) const {
    const Clock::time_point end =
        Clock::now() + std::min(std::max<Duration>(budget.total() / 20, std::chrono::seconds(2)),
                                budget.left() / 3);
    return inputs.shrink(input, still_fails, most_tries, [end] { return Clock::now() > end; });
}

Strings StrengthContext::run_options_for(const Source& source) const {
    Strings options;
    if (!is_usual_reference) options = {"--solver", fs::absolute(solvers.front().source.path)};
    if (!source.language.empty()) append(options, {"--language", source.language});
    if (!source.entry_point.empty()) append(options, {"--entry-point", source.entry_point});
    return options;
}

}  // namespace judge::verify
