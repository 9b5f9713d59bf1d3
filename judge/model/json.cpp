#include "model/json.hpp"

#include <nlohmann/json.hpp>

#include "model/excerpts_json.hpp"

namespace judge {
namespace {

// Growing an ordered object copies every value in it, since its keys are const.
void reserve_keys(Json& object, std::size_t count) {
    object.get_ref<Json::object_t&>().reserve(count);
}

Json number(double value) {
    const bool whole = std::abs(value) < 1e15 && value == std::round(value);
    return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json number(const std::optional<double>& value) {
    return value ? number(*value) : Json();
}

Json metrics_of(const CheckResult& result) {
    return result.metrics.empty() ? Json::object() : Json::parse(result.metrics);
}

Json json_of(const IsolationReport& isolation) {
    return {{"sandbox", isolation.sandbox}, {"resources", isolation.resources}};
}

Json json_of(const TestResult& test) {
    Json json = Json::object();
    reserve_keys(json, 22);
    json["name"] = test.name;
    json["verdict"] = name_of(test.status);
    json["time_ms"] = to_milliseconds(test.time);
    json["wall_ms"] = to_milliseconds(test.wall_time);
    json["memory_kib"] = test.memory_bytes / kib;
    json["exit_code"] = number(test.exit_code);
    json["signal"] = number(test.signal);
    json["message"] = test.message.jury;
    if (!test.message.empty()) json["public_message"] = test.public_message();
    if (!test.team_message.empty()) json["team_message"] = test.team_message;
    json["score"] = number(test.score);
    if (test.max_score) json["max_score"] = number(test.max_score);
    json["metrics"] = metrics_of(test);
    json["sample"] = test.sample;
    if (test.full_feedback != test.sample) json["full_feedback"] = test.full_feedback;
    if (test.public_dialogue) json["public_dialogue"] = true;
    if (!test.image.empty()) json["image"] = test.image;
    if (!test.team_image.empty()) json["team_image"] = test.team_image;
    if (test.warm_start) json["warm_start"] = true;
    if (test.attempts > 1) json["attempts"] = test.attempts;
    if (test.cached) json["cached"] = *test.cached;
    if (test.crash) json["crash"] = json_of(*test.crash);
    if (test.excerpts) json["excerpts"] = json_of(*test.excerpts);
    return json;
}

Json json_of(const GroupResult& group) {
    Json json{{"name", group.name},
              {"verdict", name_of(group.status)},
              {"score", number(group.score)},
              {"max_score", number(group.max_score)}};
    if (group.time) json["time_ms"] = to_milliseconds(*group.time);
    if (group.wall_time) json["wall_ms"] = to_milliseconds(*group.wall_time);
    return json;
}

Json json_of(const Advice& advice) {
    return {{"subject", advice.subject}, {"cause", advice.cause}, {"remedy", advice.remedy}};
}

Json json_of(const LanguageReport& language) {
    return {{"code", language.code},           {"name", language.name},
            {"available", language.available}, {"path", language.path},
            {"version", language.version},     {"remedy", language.remedy}};
}

template <typename Item>
Json json_of(const std::vector<Item>& items) {
    Json list = Json::array();
    for (const Item& item : items) list.push_back(json_of(item));
    return list;
}

void add_label(Json& line, const BatchLabel& label) {
    line["id"] = label.id_is_number ? parse_json(label.id) : Json(label.id);
    line["author"] = label.author;
    if (!label.tags.author_id.empty()) line["author_id"] = label.tags.author_id;
    if (label.tags.late) line["late"] = true;
    if (!label.tags.task_id.empty()) line["task_id"] = label.tags.task_id;
}

// As text, since parsing it would round its long integers.
std::string with_meta(const Json& line, const std::string& meta) {
    std::string text = dump(line);
    if (!meta.empty()) text.insert(text.size() - 1, ",\"meta\":" + meta);
    return text;
}

}  // namespace

std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json parse_json(std::string_view text) {
    return Json::parse(text);
}

Json json_number(std::optional<double> value) {
    return number(value);
}

Json json_of(const Verdict& verdict) {
    Json json{{"schema", schema_version},
              {"problem", verdict.problem},
              {"submission", verdict.submission},
              {"language", verdict.language},
              {"verdict", name_of(verdict.status)},
              {"message", verdict.message.jury},
              {"score", number(verdict.score)},
              {"max_score", number(verdict.max_score)},
              {"time_ms", to_milliseconds(verdict.slowest_time())},
              {"memory_kib", verdict.largest_memory_bytes() / kib},
              {"limits",
               {{"time_ms", number(to_milliseconds(verdict.limits.time))},
                {"memory_kib", verdict.limits.memory_bytes / kib},
                {"output_kib", verdict.limits.output_bytes / kib},
                {"time_derived", verdict.limits.time_is_derived}}},
              {"isolation", json_of(verdict.isolation)},
              {"compile",
               {{"ok", verdict.compile.ok},
                {"cached", verdict.compile.cached},
                {"time_ms", to_milliseconds(verdict.compile.time)},
                {"output", verdict.compile.output}}},
              {"groups", json_of(verdict.groups)}};
    if (verdict.deciding_test) {
        json["deciding_test"] = *verdict.deciding_test;
    } else if (!verdict.message.empty()) {
        json["public_message"] = verdict.message.anyone;
    }
    if (verdict.lower_is_better) json["lower_is_better"] = true;
    if (!verdict.warnings.empty()) json["warnings"] = verdict.warnings;
    if (!verdict.entry_point.empty()) json["entry_point"] = verdict.entry_point;
    if (verdict.borrows_code) json["borrows_code"] = true;
    if (verdict.debug) json["debug"] = true;
    if (verdict.warm_start) json["warm_start"] = true;
    if (verdict.tests_left_out) json["tests_left_out"] = *verdict.tests_left_out;
    reserve_keys(json, 36);  // Callers add their own after the tests.
    json["tests"] = json_of(verdict.tests);
    return json;
}

std::string to_json(const Verdict& verdict) {
    return dump(json_of(verdict));
}

std::string to_json(const ProgramRun& run) {
    const TestResult& test = run.verdict.tests.at(0);
    const Json whole = json_of(run.verdict);
    Json json = Json::object();
    for (const char* key :
         {"schema", "submission", "language", "verdict", "time_ms", "memory_kib", "limits",
          "isolation", "compile", "warnings", "entry_point", "debug", "warm_start"}) {
        if (whole.contains(key)) json[key] = whole.at(key);
    }
    json["message"] = run.message();
    json["wall_ms"] = to_milliseconds(test.wall_time);
    json["exit_code"] = number(test.exit_code);
    json["signal"] = number(test.signal);
    if (test.crash) json["crash"] = json_of(*test.crash);
    json["stdout"] = run.output;
    json["stderr"] = run.errors;
    return dump(json);
}

std::string to_json(const CheckResult& result) {
    Json json{{"schema", schema_version},
              {"verdict", name_of(result.status)},
              {"message", result.message.jury},
              {"score", number(result.score)},
              {"metrics", metrics_of(result)}};
    if (!result.team_message.empty()) json["team_message"] = result.team_message;
    return dump(json);
}

std::string to_json(const HostReport& report) {
    return dump({{"schema", schema_version},
                 {"ok", report.ok},
                 {"isolation", json_of(report.isolation)},
                 {"cores", report.cores},
                 {"cache", report.cache},
                 {"advice", json_of(report.advice)},
                 {"languages", json_of(report.languages)}});
}

std::string error_json(std::string_view message) {
    return dump({{"schema", schema_version}, {"error", message}});
}

std::string stopped_json() {
    return dump({{"schema", schema_version}, {"stopped", true}});
}

std::string batch_line(const BatchLabel& label, const Verdict& verdict,
                       std::string_view fingerprint) {
    Json line = json_of(verdict);
    add_sources(verdict.sources, line);
    add_label(line, label);
    line["fingerprint"] = fingerprint;
    return with_meta(line, label.tags.meta);
}

std::string batch_error_line(const BatchLabel& label, std::string_view problem,
                             std::string_view error, std::string_view fingerprint) {
    Json line{{"schema", schema_version}};
    add_label(line, label);
    line["problem"] = problem;
    line["error"] = error;
    if (!fingerprint.empty()) line["fingerprint"] = fingerprint;
    return with_meta(line, label.tags.meta);
}

std::optional<std::string> clean_metrics(std::string_view text) {
    constexpr std::size_t largest_bytes = 64 * kib;
    constexpr int deepest = 16;
    if (text.size() > largest_bytes) return std::nullopt;
    bool too_deep = false;
    const auto keep = [&too_deep](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        too_deep = too_deep || depth > deepest;
        return !too_deep;
    };
    const Json json = Json::parse(text, keep, false);
    if (too_deep || !json.is_object()) return std::nullopt;
    return dump(json);
}

Strings list_metrics(const std::string& metrics) {
    Strings texts;
    if (metrics.empty()) return texts;
    const Json object = Json::parse(metrics);
    for (const auto& item : object.items()) texts.push_back(item.key() + "=" + dump(item.value()));
    return texts;
}

}  // namespace judge
