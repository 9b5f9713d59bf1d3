#include "package/icpc/recipes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "package/icpc/constants.hpp"
#include "package/icpc/lock_file.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace {

constexpr double most_counted_tests = 1000;
constexpr std::size_t most_recipes = 20'000;

// Without quotes, YAML takes `{seed}` for a map whose one key has no value.
std::string read_word(const Yaml& value) {
    if (!value.is_map()) return value.text();
    const auto entries = value.entries();
    const bool is_placeholder = entries.size() == 1 && !entries.front().second;
    return is_placeholder ? "{" + entries.front().first + "}" : value.text();
}

// A list gives the arguments one by one; a text holds them all.
Strings read_generator_arguments(const Yaml& value) {
    if (!value.is_list()) return split_words(read_word(value));
    Strings arguments;
    for (const Yaml& item : value.items()) arguments.push_back(read_word(item));
    return arguments;
}

std::uint64_t read_whole_number(const Yaml& value, double least, double most) {
    return static_cast<std::uint64_t>(*value.required().whole_number(least, most));
}

std::uint64_t read_size(const Yaml& value) {
    return read_whole_number(value, 0, largest_stress_size);
}

// From the name alone, so that no other change to the file changes a test's seed.
Recipe with_seed(Recipe recipe, const std::string& name) {
    const std::string seed = std::to_string(seed_from(sha256(name)));
    for (std::string& word : recipe.arguments) word = replace_all(word, seed_placeholder, seed);
    return recipe;
}

class RecipeReader {
public:
    RecipeReader(const IcpcLayout& layout, fs::path folder, bool is_version_1, Problem& problem)
        : layout_(layout),
          folder_(std::move(folder)),
          is_version_1_(is_version_1),
          problem_(problem) {}

    /// Version 1 ignored such a key, and its files must go on meaning what they did.
    Yaml if_version_2(const Yaml& value) const {
        if (!is_version_1_ || !value) return value;
        problem_.warnings.push_back(value.place() + ": ignored, as it needs 'version: 2'.");
        return {};
    }

    void read_tests(const std::string& name, const Yaml& entry, Recipes& recipes) {
        check_test_path(name, entry, false);
        entry.warn_of_unknown_keys("generator args count input_sha256 answer_sha256",
                                   problem_.warnings);
        const Recipe recipe{.generator = read_generator(entry["generator"]),
                            .arguments = read_generator_arguments(entry["args"]),
                            .input_sha256 = read_hash(entry["input_sha256"]),
                            .answer_sha256 = read_hash(entry["answer_sha256"])};
        const bool has_seed = has_placeholder(recipe.arguments, seed_placeholder);
        if (has_seed && is_version_1_) {
            problem_.assumptions.push_back(entry["args"].place() +
                                           ": {seed} is passed as it is. Write 'version: 2' to "
                                           "have it filled in.");
        }
        const auto add = [&](const std::string& own) {
            if (!recipes.emplace(own, is_version_1_ ? recipe : with_seed(recipe, own)).second)
                entry.fail(own + " is given twice", "Keep one of them");
        };
        const Yaml count = if_version_2(entry["count"]);
        if (!count) return add(name);

        const std::uint64_t last = read_whole_number(count, 1, most_counted_tests);
        if (last > 1 && !has_seed)
            count.fail("would give the same test each time", "Add \"{seed}\" to args");
        if (!(recipe.input_sha256 + recipe.answer_sha256).empty())
            count.fail("cannot go with a hash", "Remove the hashes, and run 'judge generate'");
        if (recipes.size() + last > most_recipes)
            count.fail("makes more than " + std::to_string(most_recipes) + " tests", "Lower it");
        for (std::uint64_t number = 1; number <= last; ++number)
            add(fmt::format("{}-{:0{}}", name, number,
                            std::max<std::size_t>(2, std::to_string(last).size())));
    }

    StressRecipe read_stress(const Yaml& entry) {
        entry.warn_of_unknown_keys("generator args size", problem_.warnings);
        StressRecipe recipe{.generator = read_generator(entry["generator"]),
                            .arguments = read_generator_arguments(entry["args"].required())};
        if (!recipe.uses(seed_placeholder) && !recipe.uses(size_placeholder))
            entry["args"].fail("would give the same input each time", "Add {seed} or {size}");
        if (!recipe.uses(size_placeholder)) return recipe;

        const std::vector<Yaml> bounds = entry["size"].items();
        if (bounds.size() != 2 || read_size(bounds.front()) > read_size(bounds.back()))
            entry["size"].fail("must give the range of {size}", "Write it as [LEAST, MOST]");
        recipe.least_size = read_size(bounds.front());
        recipe.most_size = read_size(bounds.back());
        return recipe;
    }

    Source read_solver(const Yaml& name) const {
        return read_program(find_program(name, layout_.part("submissions")));
    }

private:
    fs::path find_program(const Yaml& name, const std::optional<fs::path>& folder) const {
        const std::string text = replace_all(trim(name.required().text()), "\\", "/");
        const auto path =
            folder && !text.empty() ? layout_.tree().find(*folder, text) : std::nullopt;
        if (!path) name.fail("there is no program '" + text + "'", "Add it, or mend the name");
        return *path;
    }

    Source read_program(const fs::path& path) const {
        return with_constants(read_source(path, layout_.tree()), problem_.constants);
    }

    // An export puts the headers that a lone file includes beside it.
    Source with_headers(Source generator) const {
        if (!fs::is_directory(generator.path) && generator.mentions({"#include"})) {
            for (const TreeEntry& file : layout_.tree().list_files(generator.path.parent_path())) {
                if (is_header(file.path)) add_source_file(file.path, file.name, generator);
            }
        }
        return with_constants(std::move(generator), problem_.constants);
    }

    std::size_t read_generator(const Yaml& name) {
        const fs::path path = find_program(name, folder_);
        const auto [known, is_new] = generators_.emplace(path, problem_.generators.size());
        if (is_new) problem_.generators.push_back(with_headers(read_source(path, layout_.tree())));
        return known->second;
    }

    const IcpcLayout& layout_;
    fs::path folder_;
    bool is_version_1_;
    Problem& problem_;
    std::map<fs::path, std::size_t> generators_;
};

}  // namespace

std::optional<fs::path> find_recipe_file(const IcpcLayout& layout) {
    return layout.tree().find_yaml(layout.root(), "generators/judge");
}

void check_test_path(const std::string& path, const Yaml& place, bool is_group) {
    const Strings parts = split(path + "/", '/');
    Tree::check_depth(path.substr(0, 60), static_cast<int>(parts.size()));
    const auto is_odd = [](const std::string& part) {
        return is_litter(part) || !is_allowed_name(part);
    };
    const bool placed = has({"sample", "secret"}, parts.front()) && (is_group || parts.size() > 1);
    if (placed && std::ranges::none_of(parts, is_odd)) return;
    place.fail(is_group ? "is not a group's name" : "is not a test's name",
               "Name it by its path without .in, such as secret/big, in letters, digits, '_', '.' "
               "and '-'");
}

RecipeFile read_recipes(const IcpcLayout& layout, Reading reading, Problem& problem) {
    const auto file = find_recipe_file(layout);
    if (!file) return {};
    const Yaml yaml = load_with_constants(*file, problem.constants);
    const std::string version = yaml["version"].required().text();
    if (version != "1" && version != "2")
        yaml["version"].fail("this judge reads only versions 1 and 2", "Use a newer judge");
    yaml.warn_of_unknown_keys("version solver tests include stress", problem.warnings);

    RecipeReader reader(layout, file->parent_path(), version == "1", problem);
    RecipeFile recipes{.includes = reader.if_version_2(yaml["include"])};
    for (const auto& [name, entry] : yaml["tests"].entries())
        reader.read_tests(name, entry, recipes.tests);
    pin_from_lock_file(layout, recipes.tests, problem);
    if (!recipes.tests.empty() || (yaml["solver"] && reading != Reading::for_grading))
        problem.answer_maker = reader.read_solver(yaml["solver"]);
    if (reading != Reading::whole) return recipes;
    for (const Yaml& entry : yaml["stress"].items())
        problem.stress_recipes.push_back(reader.read_stress(entry));
    return recipes;
}

}  // namespace judge::package
