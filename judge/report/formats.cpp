#include "report/formats.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "model/json.hpp"
#include "report/authors.hpp"
#include "report/comparison.hpp"
#include "report/pass_at_k.hpp"
#include "report/phrases.hpp"
#include "report/redaction.hpp"
#include "report/roster/summary.hpp"

namespace judge::report {
namespace {

const std::vector<Format> formats{
    {"html", {".html", ".htm"}, as_html},
    {"markdown", {".md", ".markdown"}, as_markdown},
    {"csv", {".csv"}, as_csv},
    {"gradebook", {}, as_gradebook},
    {"junit", {".xml"}, as_junit},
    {"moodle", {}, nullptr, read_moodle_worksheet},
    {"canvas", {}, nullptr, read_canvas_gradebook},
};

}  // namespace

Strings format_names() {
    Strings names;
    for (const Format& format : formats) names.push_back(format.name);
    names.emplace_back(pass_at_k_format);
    return names;
}

const Format& format_named(const std::string& name) {
    for (const Format& format : formats) {
        if (format.name == to_lower(name) || has(format.suffixes, "." + to_lower(name)))
            return format;
    }
    const Strings names = format_names();
    throw InputError("--format", "'" + name + "' is unknown",
                     suggest(name, names, "Use one of: " + join(names, ", ")));
}

const Format& format_of(const fs::path& file) {
    Strings suffixes;
    for (const Format& format : formats) {
        if (has(format.suffixes, suffix_of(file))) return format;
        if (!format.suffixes.empty()) suffixes.push_back(format.suffixes.front());
    }
    throw InputError(file.string(), "its suffix names no format of report",
                     "End it in one of: " + join(suffixes, ", "));
}

std::string render(Results results, const Format& format, bool is_public) {
    tell_namesakes_apart(results);
    if (is_public) make_public(results);
    for (Submission& submission : results.submissions)
        append(submission.verdict.warnings, caveats_of(submission.verdict));
    std::ranges::stable_sort(results.submissions, natural_less, &Submission::id);
    return format.write(results);
}

std::string to_json(const Written& written) {
    Json json{{"schema", schema_version}};
    if (written.format != nullptr) {
        json["format"] = written.format->name;
        json[written.out.empty() ? "report" : "out"] =
            written.out.empty() ? written.report : written.out;
    }
    if (!written.files.empty()) json["files"] = written.files;
    if (written.comparison) add_changes(*written.comparison, json);
    if (written.upload) add_summary(*written.upload, json);
    return dump(json);
}

}  // namespace judge::report
