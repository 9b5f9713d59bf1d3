#include "toolchain/compile/entry.hpp"

#include <algorithm>
#include <set>

#include "toolchain/jvm/classes.hpp"

namespace judge::toolchain {
namespace {

using Candidates = std::vector<const SourceFile*>;

std::string stem_of(const SourceFile& file) {
    return to_lower(fs::path(file.name).stem().native());
}

template <typename Test>
const SourceFile* shallowest(const std::vector<SourceFile>& sources, Test test) {
    const auto depth = [](const SourceFile& file) {
        return std::count(file.name.begin(), file.name.end(), '/');
    };
    const SourceFile* best = nullptr;
    for (const SourceFile& file : sources) {
        if (test(file) && (best == nullptr || depth(file) < depth(*best))) best = &file;
    }
    return best;
}

// A test that nothing passes tells nothing.
template <typename Test>
void narrow(Candidates& candidates, Test test) {
    Candidates passed;
    for (const SourceFile* file : candidates) {
        if (test(*file)) passed.push_back(file);
    }
    if (!passed.empty()) candidates = std::move(passed);
}

// Visits each line in lower case, up to any comment.
template <typename Visit>
void for_each_line(const SourceFile& file, Visit visit) {
    for (std::string_view rest = file.contents.view(); !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        visit(to_lower(line.substr(0, std::min(line.find('#'), line.find("//")))));
    }
}

Strings words_in(std::string line) {
    constexpr std::string_view marks = "\"'`()[]{},.;:/=*";
    std::replace_if(
        line.begin(), line.end(),
        [marks](char byte) { return marks.find(byte) != std::string_view::npos; }, ' ');
    return split_words(line);
}

std::set<std::string> imported_stems(const std::vector<SourceFile>& sources,
                                     const Language& language) {
    std::set<std::string> stems;
    for (const SourceFile& file : sources) {
        const std::string own = stem_of(file);
        for_each_line(file, [&](std::string line) {
            const Strings words = words_in(std::move(line));
            if (std::find_first_of(words.begin(), words.end(), language.imports.begin(),
                                   language.imports.end()) == words.end()) {
                return;
            }
            for (const std::string& word : words) {
                if (word != own) stems.insert(word);
            }
        });
    }
    return stems;
}

// In `from a import b` the module is `a`, and in `from . import b` it is `b`.
bool imports_module(const SourceFile& file, const std::string& module, const Language& language) {
    bool found = false;
    for_each_line(file, [&](std::string line) {
        Strings words = words_in(std::move(line));
        if (std::ranges::find_first_of(words, language.imports) == words.end()) return;
        if (words.size() > 2 && words[0] == "from" && words[1] != "import") words.resize(2);
        found = found || has(words, module);
    });
    return found;
}

bool has_main_guard(const SourceFile& file, const Language& language) {
    bool found = false;
    for_each_line(file, [&](const std::string& line) {
        for (const std::string& guard : language.main_guards) {
            found = found || line.find(to_lower(guard)) != std::string::npos;
        }
    });
    return found;
}

}  // namespace

const SourceFile* usual_entry(const std::vector<SourceFile>& sources, const Language& language) {
    for (const std::string& usual : language.entry_points) {
        for (const SourceFile& file : sources) {
            if (to_lower(file.name) == to_lower(usual)) return &file;
        }
    }
    return shallowest(sources, [](const SourceFile& file) { return stem_of(file) == "main"; });
}

const SourceFile* importer_of_solution(const std::vector<SourceFile>& included,
                                       const Language& language) {
    if (named_entry(included, "solution") != nullptr) return nullptr;
    return shallowest(included, [&language](const SourceFile& file) {
        return imports_module(file, "solution", language);
    });
}

const SourceFile* named_entry(const std::vector<SourceFile>& sources, const std::string& name) {
    const std::string path = "/" + fs::path(name).lexically_normal().string();
    const std::string module = "/" + replace_all(name, ".", "/");
    return shallowest(sources, [&](const SourceFile& file) {
        fs::path own = "/" + file.name;
        return own.native().ends_with(path) || own.replace_extension().native().ends_with(module);
    });
}

Candidates possible_entries(const std::vector<SourceFile>& sources, const Language& language) {
    Candidates candidates;
    for (const SourceFile& file : sources) candidates.push_back(&file);
    if (candidates.size() <= 1) return candidates;
    const SourceFile* usual = usual_entry(sources, language);

    if (language.classes != Classes::none) {
        const auto has_main = [&language](const SourceFile& file) {
            return find_classes(file, language.classes).has_main;
        };
        narrow(candidates, has_main);
        narrow(candidates, [usual](const SourceFile& file) { return &file == usual; });
        return candidates;
    }
    if (usual != nullptr) return {usual};
    narrow(candidates, [](const SourceFile& file) {
        return stem_of(file) != "__init__" && !trim(file.contents.view()).empty();
    });
    // Imports come first, since a module often guards a few tests of its own.
    const std::set<std::string> imported = imported_stems(sources, language);
    narrow(candidates, [&](const SourceFile& file) { return !imported.contains(stem_of(file)); });
    narrow(candidates, [&](const SourceFile& file) { return has_main_guard(file, language); });
    return candidates;
}

}  // namespace judge::toolchain
