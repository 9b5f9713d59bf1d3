#include "package/plain/foreign_settings.hpp"

#include <algorithm>
#include <map>

#include "base/yaml.hpp"

namespace judge::package::foreign {
namespace {

constexpr const char* line_breaks = "its check of line breaks";

void add(Translation& result, const char* option, const std::string& value) {
    if (!value.empty()) append(result.options, {option, value});
}

void add_number(Translation& result, const char* option, std::optional<double> value,
                double unit = 1) {
    if (value > 0) add(result, option, format_number(*value * unit));
}

void add_checker(Translation& result, const fs::path& source, const char* protocol) {
    std::error_code ignored;
    if (!fs::exists(source, ignored))
        return result.lost.push_back("its checker, as there is no " + source.string());
    append(result.options, {"--checker", source, "--checker-protocol", protocol});
}

void lose_if(bool present, const char* what, Translation& result) {
    if (present && !has(result.lost, what)) result.lost.emplace_back(what);
}

// The first of these files that lies beside `file`, or an empty path.
fs::path beside(const fs::path& file, const Strings& names) {
    std::error_code ignored;
    for (const std::string& name : names) {
        if (fs::exists(file.parent_path() / name, ignored)) return file.parent_path() / name;
    }
    return {};
}

bool says(const fs::path& file, const Strings& words) {
    const Bytes text = read_text(file);
    return std::ranges::any_of(words,
                               [&text](const auto& word) { return holds_word(text.view(), word); });
}

// From lines such as `key value` and `key = value`.
std::string value_in(const fs::path& file, const std::string& key) {
    for (const std::string& line : split(read_text(file).view(), '\n')) {
        const Strings words = split_words(replace_all(line, "=", " "));
        if (words.size() > 1 && words.front() == key) return words[1];
    }
    return "";
}

// testlib's stock checkers, which UOJ and Hydro have built in.
void add_stock_checker(Translation& result, const std::string& name) {
    if (has({"rcmp4", "rcmp6", "rcmp9"}, name)) {
        add(result, "--checker-args", "float_tolerance 1e-" + name.substr(4));
    } else if (name == "fcmp") {
        add(result, "--checker-args", "by_line");
    } else if (name == "lcmp") {
        result.lost.emplace_back(line_breaks);
    } else if (!has({"wcmp", "ncmp", "icmp", "hcmp"}, name)) {
        result.lost.push_back("its checker " + name + ", whose source testlib has");
    }
}

// Hydro's `1.5s`, `500ms`, `256m` or `1GB`.
std::optional<double> amount(const Yaml& value, const std::map<std::string, double>& units) {
    std::string text = to_lower(value.text());
    if (text.ends_with('b')) text.pop_back();
    const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto number = parse_number(text.substr(0, end));
    const auto unit = units.find(std::string(trim(text.substr(end))));
    return number && unit != units.end() ? std::optional(*number * unit->second) : std::nullopt;
}

// Subtasks and their cases may each have a limit of their own.
std::optional<double> largest_amount(const Yaml& settings, const char* key,
                                     const std::map<std::string, double>& units) {
    std::optional<double> largest = amount(settings[key], units);
    for (const char* parts : {"subtasks", "cases"}) {
        for (const Yaml& part : settings[parts].items())
            largest = std::max(largest, largest_amount(part, key, units));
    }
    return largest;
}

// UOJ's `time_limit`, `time_limit_3` and `subtask_time_limit_2`.
double largest_limit(const fs::path& file, const std::string& key, double usual) {
    std::optional<double> largest = parse_number(value_in(file, key)).value_or(usual);
    for (const std::string& line : split(read_text(file).view(), '\n')) {
        const Strings words = split_words(line);
        if (words.size() < 2 ||
            !(words[0].starts_with(key + "_") || words[0].starts_with("subtask_" + key)))
            continue;
        largest = std::max(largest, parse_number(words[1]));
    }
    return *largest;
}

}  // namespace

void translate_dmoj(const fs::path& file, Translation& result) {
    lose_if(says(file, {"points", "batched"}), "its points", result);
    const Yaml settings = Yaml::load(file);
    lose_if(settings["interactive"] || settings["custom_judge"], "its interactor", result);
    lose_if(bool(settings["signature_grader"]), "its grader", result);
    lose_if(says(file, {"generator"}), "its generated tests", result);
    lose_if(bool(settings["archive"]), "the tests in its archive, until you unpack that", result);
    const Yaml checker = settings["checker"];
    lose_if(!checker && says(file, {"checker"}), "the checkers of its single tests, such as floats",
            result);
    const std::string name = (checker.is_map() ? checker["name"] : checker).text("standard");
    const Yaml arguments = checker.is_map() ? checker["args"] : Yaml();
    if (name.starts_with("floats")) {
        const std::string mode = arguments["error_mode"].text(name);
        const char* kind = mode.find("abs") != mode.npos   ? "float_absolute_tolerance"
                           : mode.find("rel") != mode.npos ? "float_relative_tolerance"
                                                           : "float_tolerance";
        add(result, "--checker-args", kind + (" 1e-" + arguments["precision"].text("6")));
    } else if (name == "identical" || name == "rstripped") {
        add(result, "--checker-args", name == "identical" ? "space_change_sensitive" : "by_line");
    } else if (name == "bridged" && arguments["files"] && !arguments["args_format_string"] &&
               has({"default", "testlib"}, arguments["type"].text("default"))) {
        for (const std::string& source : arguments["files"].texts()) {
            if (!source.ends_with(".h"))
                return add_checker(result, file.parent_path() / source, "testlib");
        }
    } else {
        result.lost.push_back(name == "standard" ? line_breaks : "its checker " + name);
    }
}

void translate_hydro(const fs::path& file, Translation& result) {
    const bool has_settings = file.stem() != "problem";
    const Yaml settings = has_settings ? Yaml::load(file) : Yaml();
    add_number(
        result, "--time-limit",
        largest_amount(settings, "time", {{"", 0.001}, {"ms", 0.001}, {"s", 1}}).value_or(1));
    add_number(
        result, "--memory-limit",
        largest_amount(settings, "memory", {{"", 1}, {"k", 1.0 / 1024}, {"m", 1}, {"g", 1024}})
            .value_or(256));
    if (const std::string kind = settings["type"].text("default"); kind != "default")
        result.lost.push_back("its type, " + kind);
    if (const std::string stem = settings["filename"].text(); !stem.empty())
        append(result.options, {"--input-file", stem + ".in", "--output-file", stem + ".out"});
    lose_if(settings["subtasks"] || settings["cases"],
            "its subtasks, and any lower limits of theirs", result);
    lose_if(settings["interactor"] || settings["manager"], "its interactor", result);
    lose_if(bool(settings["user_extra_files"]), "its grader", result);

    const std::string type = settings["checker_type"].text("default");
    const Yaml checker = settings["checker"];
    const std::string name = (checker.is_map() ? checker["file"] : checker).text();
    if (type == "default" || type == "strict") {
        lose_if(type == "strict", "its check of blanks at the ends of lines", result);
        add(result, "--checker-args", "by_line");
    } else if (type == "testlib" && name.find('.') == name.npos) {
        add_stock_checker(result, name);
    } else if (has({"testlib", "hustoj", "kattis"}, type)) {
        add_checker(result, file.parent_path() / name, type == "kattis" ? "icpc" : type.c_str());
    } else {
        result.lost.push_back("its checker, which is of the type " + type);
    }
}

void translate_uoj(const fs::path& file, Translation& result) {
    add_number(result, "--time-limit", largest_limit(file, "time_limit", 1));
    add_number(result, "--memory-limit", largest_limit(file, "memory_limit", 256));
    result.lost.emplace_back(says(file, {"n_subtasks"}) ? "its subtasks" : "its points");
    lose_if(value_in(file, "interaction_mode") == "on", "its interactor", result);
    lose_if(value_in(file, "with_implementer") == "on", "its grader", result);
    lose_if(value_in(file, "submit_answer") == "on", "that answers are submitted", result);
    const std::string stock = value_in(file, "use_builtin_checker");
    if (!stock.empty()) return add_stock_checker(result, stock);
    add_checker(result, file.parent_path() / "chk.cpp", "testlib");
}

void translate_hustoj(const fs::path& file, Translation& result) {
    for (const std::string stream : {"input", "output"}) {
        const fs::path named = beside(file, {stream + ".name"});
        const Strings words = named.empty() ? Strings() : split_words(read_text(named).view());
        if (!words.empty()) append(result.options, {"--" + stream + "-file", words.front()});
    }
    lose_if(file.stem() == "interactor", "its interactor", result);
    const fs::path own = beside(file, {"spj.cc", "spj.cpp", "spj.c"});
    const fs::path testlib = beside(file, {"tpj.cc", "tpj.cpp"});
    if (!beside(file, {"upj", "upj.c", "upj.cc", "upj.cpp"}).empty()) {
        result.lost.emplace_back("its checker upj, which exits with a percentage");
    } else if (!testlib.empty()) {
        add_checker(result, testlib, "testlib");
    } else if (!own.empty()) {
        add_checker(result, own, says(own, {"registerTestlibCmd"}) ? "testlib" : "hustoj");
    } else if (!beside(file, {"spj", "tpj"}).empty()) {
        result.lost.emplace_back(
            "its checker, until you name the source with --checker and add --checker-protocol "
            "hustoj");
    } else {
        add(result, "--checker-args", "by_line");
    }
}

void translate_fps(const fs::path& /*file*/, Translation& result) {
    add(result, "--checker-args", "by_line");
    result.lost.emplace_back(
        "every <test_input> and <test_output>, until you save them as NAME.in and NAME.out");
    result.lost.emplace_back("any <spj>, which needs --checker and --checker-protocol hustoj");
}

void translate_syzoj(const fs::path& file, Translation& result) {
    const bool has_settings = file.stem() == "data";
    lose_if(has_settings && says(file, {"subtasks"}), "its subtasks", result);
    lose_if(has_settings && says(file, {"interactor"}), "its interactor", result);
    lose_if(has_settings && says(file, {"extraSourceFiles"}), "its grader", result);
    result.lost.emplace_back(!has_settings || says(file, {"specialJudge"})
                                 ? "its checker, which opens files by fixed names"
                                 : line_breaks);
}

void translate_luogu(const fs::path& file, Translation& result) {
    std::optional<double> milliseconds;
    std::optional<double> kibibytes;
    for (const auto& [test, settings] : Yaml::load(file).entries()) {
        milliseconds = std::max(milliseconds, settings["timeLimit"].number(0, 1e9));
        kibibytes = std::max(kibibytes, settings["memoryLimit"].number(0, 1e12));
    }
    add_number(result, "--time-limit", milliseconds, 0.001);
    add_number(result, "--memory-limit", kibibytes, 1.0 / 1024);
    result.lost.emplace_back("its subtasks and points, and any lower limits of single tests");
    lose_if(!beside(file, {"interactive_lib.cpp"}).empty(), "its grader", result);
    const fs::path checker = beside(file, {"checker.cpp"});
    if (!checker.empty()) return add_checker(result, checker, "testlib");
    add(result, "--checker-args", "by_line");
}

void translate_task_toml(const fs::path& /*file*/, Translation& result) {
    result.lost.emplace_back("its subtasks, checker and grader, until a task.yaml describes it");
}

}  // namespace judge::package::foreign
