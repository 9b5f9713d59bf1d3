#include "report/html_packer.hpp"

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "model/excerpts_json.hpp"

namespace judge::report {
namespace {

// The size of the shared list at which each kind stops being added. They are added in this order.
constexpr std::size_t room_for_telling_tests = 10 * mib;
constexpr std::size_t room_for_sources = 28 * mib;
constexpr std::size_t room_for_other_tests = 16 * mib;

constexpr std::size_t short_message_bytes = 200;

bool has_details(const TestResult& test) {
    return test.excerpts || !test.image.empty() || !test.team_message.empty() ||
           test.message.jury.size() > short_message_bytes;
}

// Unless it is null, a number is the place of a text in the shared list.
Json place_or_null(const std::optional<std::size_t>& place) {
    return place ? Json(*place) : Json();
}

}  // namespace

HtmlPacker::HtmlPacker(const std::vector<const Verdict*>& all) {
    for (const Verdict* verdict : all) {
        if (const TestResult* test = verdict->telling_test())
            keep_details(*test, room_for_telling_tests);
    }
    for (const bool passed : {false, true}) {
        for (const Verdict* verdict : all) {
            if ((verdict->telling_test() == nullptr && verdict->compile.ok) == passed)
                keep_sources(*verdict, room_for_sources);
        }
    }
    for (const Verdict* verdict : all) {
        for (const TestResult& test : verdict->tests) keep_details(test, room_for_other_tests);
    }
}

std::size_t HtmlPacker::share(std::string text) {
    const auto [place, is_new] = places_.try_emplace(std::move(text), places_.size());
    if (is_new) bytes_ += place->first.size();
    return place->second;
}

void HtmlPacker::keep_details(const TestResult& test, std::size_t room) {
    if (!has_details(test) || !kept_.try_emplace(&test).second) return;
    if (bytes_ >= room) {
        ++tests_left_out_;
        return;
    }
    Json details{{"message", test.message.jury}};
    if (test.team_message != test.message.jury) details["team_message"] = test.team_message;
    if (test.crash) details["crash"] = json_of(*test.crash);
    if (!test.image.empty()) details["image"] = share(test.image);
    if (test.excerpts) {
        Json& excerpts = details["excerpts"] = json_of(*test.excerpts);
        // Many submissions fail on one test.
        if (test.excerpts->input) excerpts["input"] = share(test.excerpts->input->text);
        excerpts["answer"] = share(test.excerpts->answer.text);
    }
    kept_[&test] = share(dump(details));
}

void HtmlPacker::keep_sources(const Verdict& verdict, std::size_t room) {
    if (verdict.sources.empty() && verdict.compile.output.empty()) return;
    std::optional<std::size_t>& place = kept_[&verdict];
    if (bytes_ >= room) {
        ++sources_left_out_;
        return;
    }
    Json files = Json::array();
    for (const auto& [name, text] : verdict.sources.files) files.push_back({name, share(text)});
    place = share(dump({{"files", std::move(files)},
                        {"bytes_left_out", verdict.sources.bytes_left_out},
                        {"compiler", verdict.compile.output}}));
}

// As [name, the short fields, ms, KiB], and then the details if it has any.
Json HtmlPacker::pack(const TestResult& test) {
    Json brief{{"verdict", name_of(test.status)}};
    if (!test.message.empty()) brief["message"] = shorten(test.message.jury, short_message_bytes);
    if (test.score) brief["score"] = json_number(test.score);
    if (test.max_score) brief["max_score"] = json_number(test.max_score);
    if (!test.metrics.empty()) brief["metrics"] = parse_json(test.metrics);
    Json packed = Json::array({share(test.name), share(dump(brief)),
                               json_number(std::round(to_milliseconds(test.time) * 10) / 10),
                               test.memory_bytes / kib});
    if (const auto kept = kept_.find(&test); kept != kept_.end())
        packed.push_back(place_or_null(kept->second));
    return packed;
}

Json HtmlPacker::pack(const Verdict& verdict) {
    Json tests = Json::array();
    for (const TestResult& test : verdict.tests) tests.push_back(pack(test));
    const Json all = json_of(Verdict{.limits = verdict.limits, .groups = verdict.groups});
    Json head{{"problem", verdict.problem},
              {"language", verdict.language},
              {"verdict", name_of(verdict.status)},
              {"message", verdict.message.jury},
              {"ran", verdict.compile.ok},
              {"time_ms", json_number(to_milliseconds(verdict.slowest_time()))},
              {"memory_kib", verdict.largest_memory_bytes() / kib},
              {"tests", share(dump(tests))},
              {"groups", share(dump(all.at("groups")))},
              {"limits", share(dump(all.at("limits")))},
              {"warnings", share(dump(verdict.warnings))}};
    if (verdict.score) head["score"] = json_number(verdict.score);
    if (verdict.max_score) head["max_score"] = json_number(verdict.max_score);
    if (verdict.lower_is_better) head["lower_is_better"] = true;
    if (verdict.deciding_test) head["deciding_test"] = *verdict.deciding_test;
    if (!verdict.entry_point.empty()) head["entry_point"] = verdict.entry_point;
    if (verdict.tests_left_out) head["tests_left_out"] = *verdict.tests_left_out;
    if (const auto wait = verdict.longest_wait(0, verdict.tests.size()))
        head["waited_ms"] = json_number(to_milliseconds(*wait));
    if (const auto kept = kept_.find(&verdict); kept != kept_.end())
        head["code"] = place_or_null(kept->second);
    return head;
}

Strings HtmlPacker::take_texts() {
    Strings texts(places_.size());
    while (!places_.empty()) {
        auto node = places_.extract(places_.begin());
        texts[node.mapped()] = std::move(node.key());
    }
    return texts;
}

}  // namespace judge::report
