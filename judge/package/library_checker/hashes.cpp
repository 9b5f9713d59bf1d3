#include "package/library_checker/hashes.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "model/json_value.hpp"

namespace judge::package::library_checker {
namespace {

constexpr const char* rewrite = "Restore it, or write it again with generate.py --dev";

std::map<std::string, std::string> read_hashes(const fs::path& file) {
    const Bytes text = read_text(file, 16 * mib);
    const JsonValue root = JsonValue::parse(text.view(), file, rewrite);
    if (!root.is_object()) throw InputError(file.string() + ":1", "is not an object", rewrite);
    std::map<std::string, std::string> hashes;
    for (const std::string& name : root.keys()) {
        const std::string hash = root[name].is_text() ? to_lower(root[name].text()) : "";
        if (!is_sha256(hash)) {
            const std::size_t offset = text.view().find('"' + name + '"');
            const std::size_t line = offset == std::string::npos ? 1 : line_at(text.view(), offset);
            throw InputError(file.string() + ":" + std::to_string(line) + ": " + escape_line(name),
                             "is not a SHA-256 of 64 hexadecimal digits", rewrite);
        }
        hashes[name] = hash;
    }
    return hashes;
}

}  // namespace

void pin_tests(const fs::path& hash_file, Problem& problem) {
    std::map<std::string, std::string> unused = read_hashes(hash_file);
    Strings unpinned;
    const auto take = [&](const std::string& name) {
        auto found = unused.find(name);
        if (found == unused.end()) {
            found = std::ranges::find(unused, to_lower(name),
                                      [](const auto& entry) { return to_lower(entry.first); });
        }
        if (found != unused.end()) return unused.extract(found).mapped();
        unpinned.push_back(name);
        return std::string();
    };
    for (Test& test : problem.tests) {
        test.recipe->input_sha256 = take(test.name + ".in");
        test.recipe->answer_sha256 = take(test.name + ".out");
    }
    if (!unpinned.empty()) {
        problem.warnings.push_back(hash_file.string() + ": has no hash for " + list_some(unpinned) +
                                   ", so those are taken on trust. " + rewrite + ".");
    }
    Strings strays;
    for (const auto& [name, hash] : unused) strays.push_back(escape_line(name));
    if (strays.empty()) return;
    problem.warnings.push_back(hash_file.string() + ": pins " + list_some(strays) +
                               ", which info.toml does not make. " + rewrite + ".");
}

}  // namespace judge::package::library_checker
