#include "cli/completion.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "cli/commands.hpp"
#include "package/catalogue.hpp"
#include "toolchain/languages/table.hpp"

namespace judge::cli {
namespace {

struct Offer {
    Strings words;
    const char* paths = "none";
};

Offer values_of(const std::string& kind) try {
    if (kind == "PROBLEM") return {package::Catalogue().ids(), "files"};
    if (kind == "CODE") return {toolchain::LanguageTable().codes()};
    if (kind == "DIR") return {.paths = "folders"};
    if (kind.find('|') != std::string::npos) return {split(kind, '|')};
    const Strings paths{"FILE", "INPUT", "OUTPUT", "RESULTS", "SOURCE", "SUBMISSIONS"};
    return {.paths = has(paths, kind) ? "files" : "none"};
} catch (const std::exception&) {
    return {.paths = "files"};  // The command itself will say what is wrong.
}

Offer flags_among(const std::vector<Parameter>& parameters) {
    Offer offer;
    for (const Parameter& parameter : parameters) {
        if (!parameter.flags.empty()) offer.words.push_back(parameter.flags.back());
    }
    return offer;
}

Offer offer_within(const CommandEntry& command, const Strings& before, std::string_view typed) {
    std::vector<Parameter> parameters = parameters_of(command);
    std::ranges::move(common_parameters(), std::back_inserter(parameters));
    Strings arguments;
    for (const Parameter& parameter : parameters) {
        if (parameter.flags.empty())
            arguments.insert(arguments.end(), parameter.repeats ? before.size() + 1 : 1,
                             parameter.kind);
    }

    std::size_t given = 0;
    std::string awaited;
    for (const std::string& word : before) {
        if (!std::exchange(awaited, "").empty()) continue;
        if (!word.starts_with('-') || word == "-") ++given;
        for (const Parameter& parameter : parameters) {
            if (has(parameter.flags, word)) awaited = parameter.kind;
        }
    }
    if (!awaited.empty()) return values_of(awaited);
    if (typed.starts_with('-') || given >= arguments.size()) return flags_among(parameters);
    return values_of(arguments[given]);
}

// bash splits `a=b` into three words, and the other shells leave it whole.
Strings rejoined(const Strings& words) {
    Strings whole;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const bool continues = index > 0 && (words[index] == "=" || words[index - 1] == "=");
        (continues ? whole.back() : whole.emplace_back()) += words[index];
    }
    return whole;
}

Offer offer_after(const Strings& before, std::string_view typed) {
    const auto name = std::ranges::find_if(
        before, [](const std::string& word) { return !word.starts_with('-'); });

    for (const CommandEntry& command : all_commands()) {
        if (name != before.end() && *name == command.name)
            return offer_within(command, {name + 1, before.end()}, typed);
    }
    if (name != before.end()) return {};
    return typed.starts_with('-') ? Offer{{"--help", "--version"}} : Offer{command_names()};
}

}  // namespace

std::string completions(const Strings& words) {
    Strings before = rejoined(words);
    std::string typed;
    if (!before.empty()) {
        typed = before.back();
        before.pop_back();
    }
    if (!before.empty() && has({"<", ">", ">>", "&>"}, before.back())) return "files\n";
    if (typed.starts_with('"') || typed.starts_with('\'')) typed.erase(0, 1);
    std::string flag;
    if (const auto equals = typed.find('=');
        typed.starts_with("--") && equals != std::string::npos) {
        before.push_back(typed.substr(0, equals));
        typed.erase(0, equals + 1);
        if (words.back().starts_with("--")) flag = before.back() + "=";
    }

    const Offer offer = offer_after(before, typed);
    std::string reply = std::string(offer.paths) + "\n";
    for (const std::string& word : offer.words) {
        if (word.starts_with(typed) && escape_line(word) == word) reply += flag + word + "\n";
    }
    return reply;
}

}  // namespace judge::cli
