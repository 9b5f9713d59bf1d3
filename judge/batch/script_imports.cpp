#include "batch/script_imports.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "batch/source_text.hpp"

namespace judge::batch {
namespace {

// A line's names and paths, without the marks around them.
Strings paths_in(std::string line) {
    std::ranges::replace_if(
        line,
        [](char byte) { return std::string_view("\"'(),;=").find(byte) != std::string::npos; },
        ' ');
    return split_words(line);
}

// A path may start with an expression for the script's own folder, as in `$here/add.sh`.
void need_script(const std::string& path, Outline& outline) {
    const bool has_root = path.starts_with('/') || path.starts_with('$');
    need_file(has_root ? path.substr(path.find('/') + 1) : path, outline);
}

void read_imports_in_line(const Strings& words, Outline& outline) {
    static const Strings loaders = split_words(
        "require require_once require_relative include include_once load dofile source");
    const std::string& suffix = outline.family;
    if (words.size() < 2) return;
    if (suffix == ".pl" && has({"use", "require"}, words[0]))
        need_file(replace_all(words[1], "::", "/") + ".pm", outline);
    const auto loader =
        words[0] == "." ? words.begin() : std::ranges::find_first_of(words, loaders);
    if (loader == words.end() || loader + 1 == words.end()) return;
    for (auto word = loader + 1; word != words.end(); ++word) {
        if (word->ends_with(suffix)) need_script(*word, outline);
    }
    const std::string& module = loader[1];
    if (suffix == ".lua") need_file(replace_all(module, ".", "/") + suffix, outline);
    // A bare `require "set"` means the standard library, not another problem's `set.rb`.
    if (suffix == ".rb" && (*loader == "require_relative" || module.starts_with('.')))
        need_file(module + suffix, outline);
}

void read_ocaml(std::string_view text, Outline& outline) {
    static const Strings standard = split_words(
        "Array Buffer Bytes Char Float Hashtbl Int List Map Printf Queue Random Scanf Seq Set "
        "Stack "
        "Str String");
    std::set<std::string> modules;
    Strings own = standard;
    const Strings words = paths_in(std::string(text));
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string name = words[at].substr(0, words[at].find('.'));
        const std::string before = at == 0 ? "" : words[at - 1];
        if (name.empty() || name[0] < 'A' || name[0] > 'Z') continue;
        if (before == "module") own.push_back(name);
        if (name != words[at] || before == "open" || before == "include") modules.insert(name);
    }
    for (const std::string& name : modules) {
        if (has(own, name)) continue;
        outline.needed_files.insert(
            {name + ".ml", to_lower(name.substr(0, 1)) + name.substr(1) + ".ml"});
    }
}

}  // namespace

void read_script_imports(const SourceFile& file, Outline& outline) {
    const std::string suffix = suffix_of(file.name);
    if (suffix == ".pm") {
        outline.family = ".pl";
        outline.can_start = false;
    }
    if (suffix == ".ml") {
        read_ocaml(file.contents.view(), outline);
    } else if (suffix == ".ts") {
        for (const std::string& module : modules_named_in(split_source(file).without_comments)) {
            if (!module.starts_with('.')) continue;
            const std::string stem =
                module.ends_with(".js") ? module.substr(0, module.size() - 3) : module;
            for (const char* end : {"", ".ts", "/index.ts"}) need_file(stem + end, outline);
        }
    } else if (has({".lua", ".php", ".pl", ".rb", ".sh"}, outline.family)) {
        for (const std::string& line : split(split_source(file).without_comments, '\n')) {
            if (!trim(line).starts_with("--")) read_imports_in_line(paths_in(line), outline);
        }
    }
}

}  // namespace judge::batch
