#include "report/batch_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "model/json.hpp"
#include "report/phrases.hpp"

namespace judge::report {
namespace {

std::string counts_of(const BatchProgress& progress, bool colour) {
    Strings counts;
    for (const auto& [status, count] : progress.verdicts)
        counts.push_back(fmt::format("{} {}", count, painted(status, colour)));
    if (progress.unusable > 0) counts.push_back(fmt::format("{} unusable", progress.unusable));
    return join(counts, ", ");
}

std::string listed(const char* label, const Strings& lines, std::size_t count, const char* where) {
    constexpr std::size_t most_shown = 50;
    std::string text;
    const std::size_t shown = std::min(lines.size(), most_shown);
    for (std::size_t index = 0; index < shown; ++index)
        text += fmt::format("{}: {}\n", label, shorten(lines[index], 500));
    return text +
           (count > shown ? fmt::format("{}: {} more, {}\n", label, count - shown, where) : "");
}

}  // namespace

std::string clock_text(double seconds) {
    const auto whole = std::llround(seconds);
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string progress_line(const Progress::Reading& reading) {
    return reading.stage +
           (reading.total > 0 ? fmt::format(" {}/{}", reading.done, reading.total)
                              : fmt::format(" {}", reading.done)) +
           (reading.left ? "  " + clock_text(std::ceil(to_seconds(*reading.left))) + " left" : "");
}

std::string progress_line(const BatchProgress& progress, Duration elapsed, std::size_t width) {
    const std::size_t bar_width = std::min<std::size_t>(20, width / 6);
    const std::size_t done = progress.done();
    const std::size_t filled = done * bar_width / std::max<std::size_t>(progress.total, 1);
    // Results that were kept, or refused, took no time and would flatter the rate.
    const double rate = static_cast<double>(done - progress.kept - progress.unusable) /
                        std::max(to_seconds(elapsed), 0.001);
    const std::string left =
        rate > 0 ? clock_text(static_cast<double>(progress.total - done) / rate) : "?";
    return fmt::format("[{}{}] {}/{}  {:.1f}/s  {} left  {}", std::string(filled, '#'),
                       std::string(bar_width - filled, '.'), done, progress.total, rate, left,
                       counts_of(progress, false))
        .substr(0, width);
}

std::string as_text(const BatchProgress& progress, Duration elapsed, const std::string& out,
                    bool colour) {
    return listed("warning", progress.warnings, progress.warnings.size(), "") +
           listed("skipped", progress.skipped, progress.skipped.size(), "which --json lists") +
           listed("unusable", progress.complaints, progress.unusable, "in the results") +
           fmt::format(
               "{} in {}{}: {}\nresults: {}\n", counted(progress.total, "submission"),
               clock_text(to_seconds(elapsed)),
               progress.kept > 0 ? fmt::format(", {} of them graded before", progress.kept) : "",
               counts_of(progress, colour), escape_line(out));
}

std::string to_json(const BatchProgress& progress, Duration elapsed, const std::string& out) {
    Json verdicts = Json::object();
    for (const auto& [status, count] : progress.verdicts) verdicts[name_of(status)] = count;
    return dump({{"schema", schema_version},
                 {"out", out},
                 {"submissions", progress.total},
                 {"kept", progress.kept},
                 {"verdicts", std::move(verdicts)},
                 {"unusable", progress.unusable},
                 {"skipped", progress.skipped},
                 {"warnings", progress.warnings},
                 {"wall_ms", json_number(to_milliseconds(elapsed))}});
}

}  // namespace judge::report
