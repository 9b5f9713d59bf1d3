#include "report/pass_at_k.hpp"

#include <bit>

#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

TEST_CASE("pass@k is the share of all draws that hold a passing sample") {
    constexpr unsigned samples = 8;
    for (unsigned passed = 0; passed <= samples; ++passed) {
        std::vector<double> draws(samples + 1);
        std::vector<double> lucky(samples + 1);
        for (unsigned drawn = 1; drawn < 1U << samples; ++drawn) {
            const auto k = static_cast<std::size_t>(std::popcount(drawn));
            ++draws[k];
            if (drawn % (1U << passed) != 0) ++lucky[k];
        }
        const std::vector<double> estimates = report::estimate_pass_at_k(samples, passed, samples);
        for (std::size_t k = 1; k <= samples; ++k)
            CHECK(std::abs(estimates.at(k - 1) - lucky[k] / draws[k]) < 1e-12);
    }
}

TEST_CASE("a sample that was graded again counts once, within its file") {
    const auto sample = [](Status status) {
        return Submission{.verdict = {.problem = "a", .status = status}};
    };
    report::SampleCounts counts;
    counts.add(sample(Status::je), "1");
    counts.add(sample(Status::ac), "1");
    counts.end_file();
    counts.add(sample(Status::wa), "1");
    const report::SampleCounts::Task task = counts.by_author().at("").at("a");
    CHECK(std::vector{task.passed, task.failed, task.judge_errors} ==
          std::vector<std::size_t>{1, 1, 0});
}

}  // namespace
}  // namespace judge::fixtures
