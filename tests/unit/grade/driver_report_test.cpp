#include "grade/functions/report.hpp"
#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

using grade::DriverReport;

DriverReport driver_said(const std::string& lines) {
    DriverReport report;
    report.read(lines, "token");
    return report;
}

TEST_CASE("only a line with the token counts in a driver's report") {
    CHECK(driver_said("done\nother done\n token done\ntoken\n").end == DriverReport::End::none);
    CHECK(driver_said("junk\ntoken done [1, 2]\n").detail == "[1, 2]");
}

TEST_CASE("a failure in a driver's report outweighs a pass") {
    for (const char* lines : {"token done\ntoken raised a\n", "token raised a\ntoken done\n"})
        CHECK(driver_said(lines).end == DriverReport::End::raised);
}

TEST_CASE("a driver that never started is the judge's fault") {
    const auto status_after = [](const std::string& lines) {
        TestResult result{{.status = Status::rte}};
        grade::apply_report(driver_said(lines), result);
        return result.status;
    };
    CHECK(status_after("") == Status::je);
    CHECK(status_after("token started\n") == Status::rte);
}

}  // namespace
}  // namespace judge::fixtures
