// Finds a language's programs on this host, and the folders that they need in the sandbox.
#pragma once

#include "toolchain/languages/language.hpp"

namespace judge::toolchain {

struct Installation {
    /// From a placeholder's name to the program itself, past any shim.
    std::map<std::string, fs::path> tools;
    /// The compiler or interpreter: the first that the language lists.
    fs::path first_tool;
    /// The folders that the tools were installed to.
    std::vector<fs::path> prefixes;
    std::vector<fs::path> other_paths;
    /// Changes when any tool does.
    std::string identity;

    /// Takes in another language's tools, under placeholders that start with its `code`.
    void add(const Installation& other, const std::string& code);
    /// The command with its first word, if that names a tool, replaced by the tool's path.
    Strings resolve(Strings command) const;
    /// The value of `PATH` in the sandbox.
    std::string search_path() const;
    /// What the sandbox must show. A prefix that also holds `hidden` things is shown only in part.
    std::vector<fs::path> paths_to_show(const std::vector<fs::path>& hidden) const;
};

/// Throws a LanguageError that says what to install.
Installation find_installation(const Language& language);

}  // namespace judge::toolchain
