#include "prepare/bounds_log.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "package/sources.hpp"

namespace judge::prepare {
namespace {

// Without its arguments, testlib cannot be given the option.
bool name_log_in_source(Source& validator) {
    const std::string call = "registerValidation()";
    bool is_changed = false;
    for (SourceFile& file : validator.files) {
        const std::string_view text = file.contents.view();
        if (package::is_header(file.name) || text.find(call) == text.npos) continue;
        file.contents = Bytes(replace_all(
            text, call,
            call + ", validator.setTestOverviewLogFileName(\"" + bounds_log_name + "\")"));
        is_changed = true;
    }
    return is_changed;
}

std::string if_number(const std::string& text) {
    return parse_number(text) ? text : "";
}

Bound& bound_named(const std::string& name, std::vector<Bound>& bounds) {
    const auto known = std::ranges::find(bounds, name, &Bound::name);
    return known != bounds.end() ? *known : bounds.emplace_back(Bound{.name = name});
}

// `"n": min-value-hit max-value-hit`, and in newer versions `constant-bounds "n": 1 100`.
void read_testlib_line(const std::string& line, std::vector<Bound>& bounds) {
    const std::size_t open = line.find('"');
    const std::size_t close = line.rfind("\":");
    if (close == line.npos || close <= open) return;
    Bound& bound = bound_named(escape_line(line.substr(open + 1, close - open - 1)), bounds);
    const Strings words = split_words(line.substr(close + 2));
    if (open == 0) {
        bound.least.is_reached = has(words, "min-value-hit");
        bound.greatest.is_reached = has(words, "max-value-hit");
    } else if (words.size() == 2) {
        bound.least.stated = if_number(words[0]);
        bound.greatest.stated = if_number(words[1]);
    }
}

}  // namespace

std::optional<BoundsRequest> request_bounds(Source validator) {
    if (validator.mentions({"validator.hpp", "validator::run_main"}))
        return BoundsRequest{validator, {}, {std::string("JUDGE_BOUNDS_LOG=") + bounds_log_name}};
    if (validator.mentions({"--constraints_file"}))
        return BoundsRequest{validator, {"--constraints_file", bounds_log_name}};
    if (name_log_in_source(validator)) return BoundsRequest{validator};
    if (validator.mentions({"registerValidation"}))
        return BoundsRequest{validator, {"--testOverviewLogFileName", bounds_log_name}};
    return std::nullopt;
}

std::vector<Bound> read_bounds_log(std::string_view log) {
    std::vector<Bound> bounds;
    for (const std::string& line : split(log, '\n')) {
        if (line.starts_with('"') || line.starts_with("constant-bounds \"")) {
            read_testlib_line(line, bounds);
            continue;
        }
        // BAPCtools' fields. Our library parts them with tabs, since its names hold spaces.
        const Strings fields = split(line, line.find('\t') == line.npos ? ' ' : '\t');
        if (fields.size() != 8) continue;
        // As in testlib, a tilde waives the bound on its side of the name.
        const std::string& name = fields[1];
        Bound& bound = bound_named(escape_line(replace_all(name, "~", "")), bounds);
        bound.least = {fields[2] == "1" || name.starts_with('~'), if_number(fields[6]),
                       if_number(fields[4])};
        bound.greatest = {fields[3] == "1" || name.ends_with('~'), if_number(fields[7]),
                          if_number(fields[5])};
    }
    return bounds;
}

}  // namespace judge::prepare
