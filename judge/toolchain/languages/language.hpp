// Languages as data: one row of the table.
#pragma once

#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "model/source.hpp"

namespace judge::toolchain {

/// A source is in no language that we know or have installed, or its start cannot be told.
class LanguageError : public InputError {
public:
    using InputError::InputError;
};

/// How a program's class is found in its source.
enum class Classes { none, java, kotlin };

/// Whose way of reporting a crash a program has.
enum class Traces { none, sanitizer, python, jvm, rust, node, go, pascal };
inline constexpr std::array trace_names{"none", "sanitizer", "python", "jvm",
                                        "rust", "node",      "go",     "pascal"};

struct Tool {
    std::string placeholder;
    /// The programs that can fill it, best first.
    Strings programs;
};

/// docs/languages.md explains the fields.
struct Language {
    std::string code;
    std::string variant_of;
    std::string name;
    Strings extensions;
    std::vector<Tool> tools;
    Strings version{"--version"};
    Strings locate;
    Strings expose;
    std::string install;
    Classes classes = Classes::none;
    std::string single_file;
    Strings entry_points;
    Strings package_files;
    std::string package_start;
    Strings imports;
    Strings main_guards;
    Strings environment;
    Strings flags;
    Strings jury_flags;
    Strings static_flags;
    /// Whether the user's table gave them.
    bool has_own_static_flags = false;
    Strings prepare;
    Strings compile;
    bool compile_only_checks = false;
    std::string common_header;
    std::string precompile_source;
    Strings precompile;
    Strings precompiled_flags{"-isystem", "{folder}"};
    Strings run_environment;
    Strings run;
    bool needs_child_processes = false;
    Strings out_of_memory;
    Strings crash_signs;
    Traces traces = Traces::none;
    Strings debug_flags;
    Strings debug_arguments;
    Strings debug_environment;
    std::string example;

    /// A hash of all that decides how a source is built and run, apart from the tools themselves.
    std::string definition() const;
    /// Whether its commands or its environment hold `{placeholder}`.
    bool uses(std::string_view placeholder) const;
    /// If not, the language's own rules decide where a program starts.
    bool takes_entry_point() const { return uses("entry") || uses("class"); }
    /// Whether it has settings for `--debug`, and commands that take them all.
    bool has_checks() const;
    /// `tools`, then each program that a command names outright, with its name as the placeholder.
    std::vector<Tool> needed_tools() const;
};

}  // namespace judge::toolchain
