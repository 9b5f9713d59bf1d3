// Results as JSON.
#include "model/json.hpp"

#include <csignal>

#include "support/catch.hpp"

namespace judge {
namespace {

using namespace std::string_literals;

TEST_CASE("JSON is valid UTF-8 whatever bytes went in", "[json]") {
    const std::string bytes = "é\xFF\0\"\n\xE2\x82"s;
    const std::string written = "\"é\uFFFD\\u0000\\\"\\n\uFFFD\"";
    CHECK(error_json(bytes) == R"({"schema":1,"error":)" + written + "}");
    CHECK(to_json(CheckResult{Status::wa, for_jury(bytes)}) ==
          R"({"schema":1,"verdict":"WA","message":)" + written + R"(,"score":null,"metrics":{}})");

    Verdict verdict{.submission = bytes, .compile = {.output = bytes}};
    verdict.tests.emplace_back().excerpts = Excerpts{.errors = bytes};
    for (const char* key : {"submission", "output", "stderr"}) {
        CHECK_THAT(to_json(verdict), contains("\""s + key + "\":" + written));
    }
}

TEST_CASE("a verdict's time and memory are the maxima over its tests", "[json]") {
    Verdict verdict;
    verdict.tests.resize(3);
    verdict.tests[0].memory_bytes = 7 * kib;
    verdict.tests[1].time = Duration(1500);
    verdict.tests[1].signal = SIGKILL;
    const std::string json = to_json(verdict);
    CHECK_THAT(json, contains(R"("time_ms":1.5,"memory_kib":7,"limits":{"time_ms":2000,)"));
    CHECK_THAT(json, contains(R"("exit_code":null,"signal":9,)"));
}

TEST_CASE("metrics must be a small, shallow JSON object", "[json]") {
    CHECK(clean_metrics("{ \"S\": 50, \"K\": [1] }\n") == R"({"S":50,"K":[1]})");
    CHECK(list_metrics(R"({"S":50,"K":"x"})") == Strings{"S=50", "K=\"x\""});
    const auto holding = [](const std::string& value) { return "{\"a\":" + value + "}"; };
    for (const std::string& text :
         Strings{"", "[1]", "{", "{} {}", holding("\"\xFF\""), holding("1e999"),
                 holding(std::string(20'000, '[') + std::string(20'000, ']')),
                 holding("\"" + std::string(64 * kib, 'x') + "\"")}) {
        CAPTURE(text.substr(0, 20));
        CHECK_FALSE(clean_metrics(text));
    }
}

}  // namespace
}  // namespace judge
