#include "model/verdict.hpp"

#include <algorithm>
#include <array>

namespace judge {

const char* name_of(Status status) {
    constexpr std::array names{"AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE", "SKIP"};
    return names.at(static_cast<std::size_t>(status));
}

Message CheckResult::reason() const {
    if (status != Status::wa) return message;
    const auto or_else = [](const std::string& text, const char* fallback) {
        return text.empty() ? fallback : text;
    };
    return {or_else(message.jury, "rejected without a message"),
            or_else(message.with_test, "wrong answer"), or_else(message.anyone, "wrong answer")};
}

const TestResult* Verdict::telling_test() const {
    const TestResult* deciding = deciding_test ? &tests.at(*deciding_test) : nullptr;
    if (deciding != nullptr && deciding->excerpts) return deciding;
    // In a public report, only some of the failures can be shown.
    const auto shown = std::ranges::find_if(
        tests, [](const TestResult& test) { return test.has_failed() && test.excerpts; });
    if (shown != tests.end()) return &*shown;
    if (deciding != nullptr) return deciding;
    const auto partial = std::ranges::find_if(tests, &TestResult::lost_points);
    return partial != tests.end() ? &*partial : nullptr;
}

Duration Verdict::slowest_time() const {
    Duration slowest = totals.slowest_time;
    for (const TestResult& test : tests) slowest = std::max(slowest, test.time);
    return slowest;
}

std::optional<Duration> Verdict::longest_wait(std::size_t first_test, std::size_t end_test) const {
    std::optional<Duration> longest;
    for (std::size_t index = first_test; index < end_test; ++index) {
        const TestResult& test = tests[index];
        if (test.status != Status::tle) continue;
        if (test.time >= limits.time) return std::nullopt;
        longest = std::max(longest.value_or(Duration{}), test.wall_time);
    }
    return longest;
}

std::uint64_t Verdict::largest_memory_bytes() const {
    std::uint64_t largest = totals.largest_memory_bytes;
    for (const TestResult& test : tests) largest = std::max(largest, test.memory_bytes);
    return largest;
}

}  // namespace judge
