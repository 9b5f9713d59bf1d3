#include "report/phrases.hpp"

#include <fmt/core.h>

namespace judge::report {

std::string painted(std::string_view text, const char* code, bool colour) {
    return colour ? fmt::format("\x1B[{}m{}\x1B[0m", code, text) : std::string(text);
}

std::string painted(Status status, bool colour) {
    const char* code = status == Status::ac     ? "1;32"
                       : status == Status::skip ? "2"
                       : status == Status::je   ? "1;35"
                                                : "1;31";
    return painted(name_of(status), code, colour);
}

std::string time_text(Duration time) {
    return fmt::format("{:.1f} ms", to_milliseconds(time));
}

std::string memory_text(std::uint64_t bytes) {
    return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / mib);
}

std::string score_text(const std::optional<double>& score, const std::optional<double>& most) {
    if (!score) return "";
    return format_number(*score) + (most ? " / " + format_number(*most) : "");
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Strings caveats_of(const Verdict& verdict) {
    Strings caveats;
    if (const std::size_t left_out = verdict.tests_left_out.value_or(0); left_out > 0) {
        caveats.push_back(fmt::format("it was graded on only {} of {} tests.", verdict.tests.size(),
                                      verdict.tests.size() + left_out));
    }
    if (verdict.debug) caveats.emplace_back("it had run-time checks, and its limits were widened.");
    return caveats;
}

}  // namespace judge::report
