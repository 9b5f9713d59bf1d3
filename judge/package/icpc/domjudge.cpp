#include "package/icpc/domjudge.hpp"

#include <map>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "model/limits.hpp"

namespace judge::package {
namespace {

std::map<std::string, std::string> read_ini(const fs::path& file) {
    std::map<std::string, std::string> values;
    for (const std::string& line : split(read_text(file, mib).view(), '\n')) {
        const std::size_t equals = line.find('=');
        const std::string key = to_lower(trim(std::string_view(line).substr(0, equals)));
        if (key.starts_with(';') || key.starts_with('#')) continue;
        const bool is_about_time = key.find("limit", key.find("time")) != std::string::npos;
        if (is_about_time && (key != "timelimit" || equals == std::string::npos))
            throw InputError(file.string(), "'" + shorten(line, 60) + "' sets nothing",
                             "Type it afresh as 'timelimit = SECONDS'");
        if (equals == std::string::npos) continue;
        std::string_view value = trim(std::string_view(line).substr(equals + 1));
        if (value.starts_with('"') || value.starts_with('\'')) {
            value = value.substr(1, value.find(value.front(), 1) - 1);
        } else {
            value = trim(value.substr(0, value.find_first_of(";#")));
        }
        values[key] = value;
    }
    return values;
}

}  // namespace

std::string read_domjudge_name(const IcpcLayout& layout) {
    const auto file = layout.part("domjudge-problem.ini");
    return file ? read_ini(*file)["name"] : "";
}

DomjudgeExtras read_domjudge_extras(const IcpcLayout& layout, std::optional<Duration> stated,
                                    Strings& warnings) {
    DomjudgeExtras extras;
    const auto consider = [&](const fs::path& file, std::string_view text) {
        const auto seconds = parse_number(trim(text));
        if (!seconds || *seconds < least_seconds || *seconds > most_seconds) {
            throw InputError(file.string(), "'" + shorten(trim(text), 40) + "' is not a time limit",
                             "Give a number of seconds, such as 1.5");
        }
        if (!stated) stated = from_seconds(*seconds);
        if (*stated == from_seconds(*seconds)) return;
        warnings.push_back(file.string() + ": its time limit yields to the " +
                           seconds_text(*stated) + " stated elsewhere.");
    };
    if (const auto file = layout.part("domjudge-problem.ini")) {
        auto values = read_ini(*file);
        if (!values["timelimit"].empty()) consider(*file, values["timelimit"]);
        const bool has_validator =
            layout.part("output_validator") || layout.part("output_validators");
        for (const std::string key : {"special_run", "special_compare"}) {
            if (has({"", "run", "compare"}, values[key])) continue;
            (key == "special_run" ? extras.special_run : extras.special_compare) = true;
            if (has_validator) continue;
            throw InputError(file->string(),
                             key + " names a program that only a DOMjudge server has",
                             "Export the problem from that server, which adds the program");
        }
    }
    if (const auto file = layout.part(".timelimit")) consider(*file, read_text(*file, mib).view());
    extras.time_limit = stated;
    return extras;
}

}  // namespace judge::package
