#include "toolchain/languages/language_parser.hpp"

#include <algorithm>
#include <array>

#include "toolchain/compile/placeholders.hpp"

namespace judge::toolchain {
namespace {

template <typename Value>
struct Field {
    const char* key;
    Value Language::* member;
};
using TextField = Field<std::string>;
using ListField = Field<Strings>;

constexpr std::array text_fields{TextField{"name", &Language::name},
                                 TextField{"install", &Language::install},
                                 TextField{"single_file", &Language::single_file},
                                 TextField{"common_header", &Language::common_header},
                                 TextField{"precompile_source", &Language::precompile_source},
                                 TextField{"example", &Language::example},
                                 TextField{"package_start", &Language::package_start}};

constexpr std::array list_fields{ListField{"extensions", &Language::extensions},
                                 ListField{"version", &Language::version},
                                 ListField{"jury_flags", &Language::jury_flags},
                                 ListField{"static_flags", &Language::static_flags},
                                 ListField{"locate", &Language::locate},
                                 ListField{"expose", &Language::expose},
                                 ListField{"entry_points", &Language::entry_points},
                                 ListField{"package_files", &Language::package_files},
                                 ListField{"imports", &Language::imports},
                                 ListField{"main_guards", &Language::main_guards},
                                 ListField{"out_of_memory", &Language::out_of_memory},
                                 ListField{"crash_signs", &Language::crash_signs}};

// These hold placeholders.
constexpr std::array command_fields{ListField{"environment", &Language::environment},
                                    ListField{"flags", &Language::flags},
                                    ListField{"prepare", &Language::prepare},
                                    ListField{"compile", &Language::compile},
                                    ListField{"precompile", &Language::precompile},
                                    ListField{"precompiled_flags", &Language::precompiled_flags},
                                    ListField{"run_environment", &Language::run_environment},
                                    ListField{"run", &Language::run},
                                    ListField{"debug_flags", &Language::debug_flags},
                                    ListField{"debug_arguments", &Language::debug_arguments},
                                    ListField{"debug_environment", &Language::debug_environment}};

void read_tools(const Yaml& map, std::vector<Tool>& tools) {
    for (const auto& [name, programs] : map.entries()) {
        Tool tool{name, programs.texts()};
        if (tool.programs.empty()) programs.fail("names no program", "List one or more");
        const auto same = std::find_if(tools.begin(), tools.end(), [&tool](const Tool& other) {
            return other.placeholder == tool.placeholder;
        });
        (same == tools.end() ? tools.emplace_back() : *same) = std::move(tool);
    }
}

// Other braces may belong to a script, so only a whole word or a near miss is a mistake.
void check_placeholders(const Yaml& item, const Strings& known) {
    const std::string word = item.text();
    for (std::size_t open = word.find('{'); open != std::string::npos;
         open = word.find('{', open + 1)) {
        const std::size_t close = word.find('}', open);
        if (close == std::string::npos) return;
        const std::string name = word.substr(open + 1, close - open - 1);
        if (name.empty() || has(known, name) || (open > 0 && word[open - 1] == '$')) continue;
        if (name.size() + 2 == word.size() || !suggest(name, known, "").empty()) {
            item.fail("{" + name + "} is not a placeholder",
                      suggest(name, known, "Use one of: " + join(known, ", ")));
        }
    }
}

void check_commands(const Yaml& row, const Language& language) {
    Strings known = placeholder_names();
    for (const Tool& tool : language.tools) known.push_back(tool.placeholder);
    for (const ListField& field : command_fields) {
        const Yaml value = row[field.key];
        if (value && !value.is_list()) {
            value.fail("is not a list", R"(Write its words as a list, like [ruby, "{entry}"])");
        }
        for (const Yaml& item : value.items()) {
            check_placeholders(item, known);
            if (std::string_view(field.key).ends_with("environment") &&
                item.text().find('=') == std::string::npos) {
                item.fail("'" + item.text() + "' sets nothing", "Write it as NAME=value");
            }
        }
    }
    if (language.run.empty()) row.fail("has no 'run' command", "Add one");
    if (!language.common_header.empty() && language.precompile.empty()) {
        row.fail("has a 'common_header' but no 'precompile' command", "Add one");
    }
    if (row["precompile_source"] && (language.precompile.empty() || language.single_file.empty())) {
        row.fail("has a 'precompile_source' but lacks 'precompile' or 'single_file'", "Add them");
    }
    if (language.uses("class") && language.classes == Classes::none) {
        row.fail("uses {class} but has no 'classes'", "Add 'classes: java' or 'classes: kotlin'");
    }
}

}  // namespace

void parse_language(const Yaml& row, Language& language) {
    for (const auto& [key, member] : text_fields) {
        language.*member = row[key].text(language.*member);
    }
    // Another command may check more than running does.
    language.compile_only_checks = row["compile_only_checks"].flag(language.compile_only_checks &&
                                                                   !row["compile"] && !row["run"]);
    language.needs_child_processes =
        row["needs_child_processes"].flag(language.needs_child_processes);
    // Another command may need a dynamic program, as valgrind and LD_PRELOAD do.
    if (row["compile"] || row["run"] || row["environment"] || row["run_environment"])
        language.static_flags.clear();
    const auto read_lists = [&](const auto& fields) {
        for (const ListField& field : fields) {
            const Yaml value = row[field.key];
            for (const Yaml& item : value.items()) {
                if (item.is_map()) {
                    item.fail("holds a map", R"(Quote a word with braces, like "{entry}")");
                }
            }
            if (value) language.*field.member = value.texts();
        }
    };
    read_lists(list_fields);
    read_lists(command_fields);
    append(language.flags, row["more_flags"].texts());
    read_tools(row["tools"], language.tools);
    if (const Yaml value = row["classes"]) {
        const std::string kind = value.choice({"none", "java", "kotlin"});
        language.classes = kind == "java"     ? Classes::java
                           : kind == "kotlin" ? Classes::kotlin
                                              : Classes::none;
    }
    if (const Yaml value = row["traces"]) {
        const Strings names(trace_names.begin(), trace_names.end());
        language.traces =
            static_cast<Traces>(std::ranges::find(names, value.choice(names)) - names.begin());
    }
}

void check_language(const Yaml& row, const Language& language) {
    Strings keys{
        "variant_of",           "tools", "classes", "traces", "compile_only_checks", "more_flags",
        "needs_child_processes"};
    for (const TextField& field : text_fields) keys.emplace_back(field.key);
    for (const ListField& field : list_fields) keys.emplace_back(field.key);
    for (const ListField& field : command_fields) keys.emplace_back(field.key);
    check_keys(row, keys);
    check_commands(row, language);

    for (const Yaml& item : row["extensions"].items()) {
        if (item.text().empty() || fs::path("a" + item.text()).extension() != item.text()) {
            item.fail("'" + item.text() + "' is not a suffix", "Write it like .rb");
        }
    }
    if (language.single_file.starts_with('.') ||
        language.single_file.find('/') != std::string::npos) {
        row["single_file"].fail("is not a plain file name", "Write it like main.rb");
    }
}

void check_keys(const Yaml& map, const Strings& known) {
    for (const auto& [key, value] : map.entries()) {
        if (has(known, to_lower(key))) continue;
        value.fail("unknown key", suggest(key, known, "Use one of: " + join(known, ", ")));
    }
}

}  // namespace judge::toolchain
