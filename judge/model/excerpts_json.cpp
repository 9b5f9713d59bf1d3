#include "model/excerpts_json.hpp"

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"

namespace judge {
namespace {

void add_excerpt(const std::string& part, const Excerpt& excerpt, Json& json) {
    json[part] = excerpt.text;
    if (part != "input") json[part + "_line"] = excerpt.line;
    if (excerpt.file_bytes) json[part + "_bytes"] = *excerpt.file_bytes;
    if (excerpt.mark)
        json[part + "_mark"] = {{"start", excerpt.mark->start}, {"length", excerpt.mark->length}};
}

Excerpt read_excerpt(const JsonValue& json, const std::string& part) {
    Excerpt excerpt{escape_text(json[part].text()),
                    std::max<std::size_t>(json[part + "_line"].count(), 1)};
    if (const JsonValue bytes = json[part + "_bytes"]) excerpt.file_bytes = bytes.count();
    if (const JsonValue mark = json[part + "_mark"])
        excerpt.mark = {mark["start"].count(), mark["length"].count()};
    return excerpt;
}

Turn read_turn(const JsonValue& json) {
    const std::string from = json["from"].required().text();
    const Speaker speaker =
        from == name_of(Speaker::interactor) ? Speaker::interactor : Speaker::submission;
    if (from != name_of(speaker)) json["from"].fail("is neither interactor nor submission");
    return {speaker, escape_text(json["text"].text()), json["skipped"].count()};
}

}  // namespace

Json json_of(const Excerpts& excerpts) {
    Json json = Json::object();
    if (excerpts.input) add_excerpt("input", *excerpts.input, json);
    add_excerpt("output", excerpts.output, json);
    add_excerpt("answer", excerpts.answer, json);
    json["stderr"] = excerpts.errors;
    if (excerpts.pass > 1) json["pass"] = excerpts.pass;
    if (!excerpts.dialogue) return json;
    Json& turns = json["dialogue"] = Json::array();
    for (const Turn& turn : *excerpts.dialogue) {
        turns.push_back({{"from", name_of(turn.from)}, {"text", turn.text}});
        if (turn.skipped > 0) turns.back()["skipped"] = turn.skipped;
    }
    return json;
}

Json json_of(const Crash& crash) {
    return {
        {"file", crash.file}, {"line", crash.line}, {"reason", crash.reason}, {"code", crash.code}};
}

void add_sources(const SourceTexts& sources, Json& verdict) {
    if (sources.empty()) return;
    Json& files = verdict["sources"] = Json::object();
    for (const auto& [name, text] : sources.files) files[name] = text;
    if (sources.bytes_left_out > 0) verdict["source_bytes_left_out"] = sources.bytes_left_out;
}

Excerpts read_excerpts(const JsonValue& json) {
    Excerpts excerpts{.output = read_excerpt(json, "output"),
                      .answer = read_excerpt(json, "answer"),
                      .errors = escape_text(json["stderr"].text()),
                      .pass = std::max<std::size_t>(json["pass"].count(), 1)};
    if (json["input"]) excerpts.input = read_excerpt(json, "input");
    if (json["dialogue"]) excerpts.dialogue.emplace();
    for (const JsonValue& turn : json["dialogue"].items())
        excerpts.dialogue->push_back(read_turn(turn));
    return excerpts;
}

Crash read_crash(const JsonValue& json) {
    return {json["file"].line(), json["line"].count(), json["reason"].line(), json["code"].line()};
}

SourceTexts read_sources(const JsonValue& verdict) {
    SourceTexts sources{.bytes_left_out = verdict["source_bytes_left_out"].count()};
    const JsonValue files = verdict["sources"];
    for (const std::string& name : files.keys())
        sources.files.push_back({escape_line(name), escape_text(files[name].text())});
    return sources;
}

}  // namespace judge
