#include "model/strength.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"

namespace judge {
namespace {

// A bound of 10^18 + 1 must stay exact.
Json exact_number(const std::string& text) {
    std::int64_t whole = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
    if (error == std::errc() && end == text.data() + text.size()) return whole;
    return json_number(parse_number(text));
}

Json json_of(const Bound& bound) {
    Json json{{"group", bound.group}, {"validator", bound.validator}, {"name", bound.name}};
    for (const auto& [key, end] : {std::pair("min", &bound.least), {"max", &bound.greatest}}) {
        json[key] = exact_number(end->stated);
        json[key + std::string("_seen")] = exact_number(end->nearest);
        json[key + std::string("_reached")] = end->is_reached;
    }
    return json;
}

Json json_of(const LineChange& change) {
    return {{"solver", change.solver},
            {"line", change.line},
            {"mistake", change.mistake},
            {"before", change.before},
            {"after", change.after}};
}

Bound::End read_end(const JsonValue& json, const std::string& key) {
    const auto number = [](const JsonValue& value) { return value.is_number() ? value.str() : ""; };
    return {json[key + "_reached"].flag().value_or(false), number(json[key]),
            number(json[key + "_seen"])};
}

LineChange read_line_change(const JsonValue& json) {
    return {json["solver"].line(), json["line"].count(), json["mistake"].line(),
            json["before"].line(), json["after"].line()};
}

}  // namespace

Json json_of(const Witness& witness) {
    return {{"input", witness.input},
            {"input_bytes", witness.input_bytes},
            {"input_file", witness.input_file},
            {"source_file", witness.source_file},
            {"command", witness.command},
            {"change", witness.change ? json_of(*witness.change) : Json()}};
}

Json json_of(const Strength& strength) {
    Json bounds = Json::array();
    for (const Bound& bound : strength.bounds) bounds.push_back(json_of(bound));
    Json unproven = Json::array();
    for (const LineChange& change : strength.unproven) unproven.push_back(json_of(change));
    return {{"bounds", std::move(bounds)},
            {"mutants",
             {{"made", strength.made()},
              {"killed", strength.killed},
              {"proven", strength.proven},
              {"unproven", strength.unproven.size()},
              {"untried", strength.untried}}},
            {"unproven", std::move(unproven)},
            {"inputs", strength.inputs},
            {"not_reached", strength.not_reached},
            {"cached", strength.cached}};
}

Witness read_witness(const JsonValue& json) {
    Witness witness{escape_text(json["input"].text()), json["input_bytes"].count(),
                    json["input_file"].line(), json["source_file"].line(), json["command"].line()};
    if (json["change"]) witness.change = read_line_change(json["change"]);
    return witness;
}

Strength read_strength(const JsonValue& json) {
    const JsonValue mutants = json["mutants"];
    Strength strength{.killed = mutants["killed"].count(),
                      .proven = mutants["proven"].count(),
                      .untried = mutants["untried"].count(),
                      .inputs = json["inputs"].count(),
                      .cached = json["cached"].flag().value_or(false)};
    for (const JsonValue& bound : json["bounds"].items()) {
        strength.bounds.push_back({bound["group"].line(), bound["validator"].line(),
                                   bound["name"].line(), read_end(bound, "min"),
                                   read_end(bound, "max")});
    }
    for (const JsonValue& change : json["unproven"].items())
        strength.unproven.push_back(read_line_change(change));
    for (const JsonValue& text : json["not_reached"].items())
        strength.not_reached.push_back(text.line());
    return strength;
}

}  // namespace judge
