#include "package/icpc/lock_file.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace judge::package {

std::string read_hash(const Yaml& value) {
    std::string hash = to_lower(trim(value.text()));
    if (hash.empty() || is_sha256(hash)) return hash;
    value.fail("is not a SHA-256 hash", "Remove it, and let 'judge generate' write it");
}

fs::path lock_file_of(const IcpcLayout& layout) {
    const fs::path folder = find_recipe_file(layout).value().parent_path();
    return layout.tree().find(folder, "judge.lock").value_or(folder / "judge.lock");
}

Lock read_lock_file(const fs::path& file) {
    if (!fs::exists(file)) return {};
    Yaml version;
    Lock lock;
    try {
        const Yaml yaml = Yaml::load(file);
        version = yaml["version"].required();
        for (const auto& [name, entry] :
             (version.text() == "1" ? yaml["tests"] : Yaml()).entries()) {
            const Pins pins{read_hash(entry["input_sha256"].required()),
                            read_hash(entry["answer_sha256"].required()),
                            read_hash(entry["answer_tokens_sha256"])};
            if (!lock.emplace(name, pins).second) entry.fail("is given twice", "Keep one of them");
        }
    } catch (const InputError& error) {
        throw InputError(std::string(error.what()) +
                         " Or delete the file, and make it again with 'judge generate'.");
    }
    if (version.text() != "1") version.fail("this judge reads only version 1", "Use a newer judge");
    return lock;
}

// Names and hashes hold nothing that YAML would need quoted.
std::string lock_file_text(const Lock& lock) {
    std::string text =
        "# Written by `judge generate`. Commit it, but do not edit it.\nversion: 1\ntests:\n";
    for (const auto& [name, pins] : lock) {
        text += fmt::format(
            "  {}:\n    input_sha256: {}\n    answer_sha256: {}\n    answer_tokens_sha256: {}\n",
            name, pins.input_sha256, pins.answer_sha256, pins.answer_tokens_sha256);
    }
    return text;
}

void pin_from_lock_file(const IcpcLayout& layout, Recipes& recipes, Problem& problem) {
    for (const auto& [name, pins] : read_lock_file(lock_file_of(layout))) {
        const auto found = recipes.find(name);
        if (found == recipes.end()) continue;
        Recipe& recipe = found->second;
        const auto differs = [](const std::string& own, const std::string& locked) {
            return !own.empty() && own != locked;
        };
        if (differs(recipe.input_sha256, pins.input_sha256) ||
            differs(recipe.answer_sha256, pins.answer_sha256)) {
            problem.assumptions.push_back(find_recipe_file(layout)->string() + ": the hashes of " +
                                          name +
                                          " are ignored, as judge.lock has others. Remove them.");
        }
        recipe.input_sha256 = pins.input_sha256;
        recipe.answer_sha256 = pins.answer_sha256;
        recipe.answer_tokens_sha256 = pins.answer_tokens_sha256;
        problem.pins_file = "generators/judge.lock";
    }
}

}  // namespace judge::package
