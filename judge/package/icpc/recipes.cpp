#include "package/icpc/recipes.hpp"

#include <algorithm>

#include "base/yaml.hpp"
#include "package/icpc/constants.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace {

std::string read_hash(const Yaml& value) {
    std::string hash = to_lower(trim(value.text()));
    const bool is_hash =
        hash.size() == 64 && hash.find_first_not_of("0123456789abcdef") == std::string::npos;
    if (hash.empty() || is_hash) return hash;
    value.fail("is not a SHA-256 hash", "Remove it, and let 'judge generate' write it");
}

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

void check_test_name(const std::string& name, const Yaml& entry) {
    const bool placed = name.starts_with("sample/") || name.starts_with("secret/");
    const Strings parts = split(name + "/", '/');
    Tree::check_depth(name.substr(0, 60), static_cast<int>(parts.size()));
    const auto is_odd = [](const std::string& part) {
        return is_litter(part) || !is_allowed_name(part);
    };
    if (placed && std::none_of(parts.begin(), parts.end(), is_odd)) return;
    entry.fail("is not a test's name",
               "Name it by its path without .in, such as secret/big, in letters, digits, '_', '.' "
               "and '-'");
}

std::uint64_t read_size(const Yaml& value) {
    const double size = *value.required().number(0, largest_stress_size);
    if (size != std::floor(size)) value.fail("is not a whole number", "Round it");
    return static_cast<std::uint64_t>(size);
}

class RecipeReader {
public:
    RecipeReader(const IcpcLayout& layout, fs::path folder, Problem& problem)
        : layout_(layout), folder_(std::move(folder)), problem_(problem) {}

    Recipe read_test(const Yaml& entry) {
        entry.warn_of_unknown_keys("generator args input_sha256 answer_sha256", problem_.warnings);
        return {.generator = read_generator(entry["generator"]),
                .arguments = read_generator_arguments(entry["args"]),
                .input_sha256 = read_hash(entry["input_sha256"]),
                .answer_sha256 = read_hash(entry["answer_sha256"])};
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
    Problem& problem_;
    std::map<fs::path, std::size_t> generators_;
};

}  // namespace

std::optional<fs::path> find_recipe_file(const IcpcLayout& layout) {
    return layout.tree().find_yaml(layout.root(), "generators/judge");
}

Recipes read_recipes(const IcpcLayout& layout, Reading reading, Problem& problem) {
    const auto file = find_recipe_file(layout);
    if (!file) return {};
    const Yaml yaml =
        Yaml::parse(with_constants(Yaml::read(*file), problem.constants).view(), file->string());
    if (yaml["version"].required().text() != "1") {
        yaml["version"].fail("this judge reads only version 1", "Use a newer judge");
    }
    yaml.warn_of_unknown_keys("version solver tests stress", problem.warnings);

    RecipeReader reader(layout, file->parent_path(), problem);
    Recipes recipes;
    for (const auto& [name, entry] : yaml["tests"].entries()) {
        check_test_name(name, entry);
        if (!recipes.emplace(name, reader.read_test(entry)).second)
            entry.fail("is given twice", "Keep one of them");
    }
    if (!recipes.empty() || (yaml["solver"] && reading != Reading::for_grading))
        problem.answer_maker = reader.read_solver(yaml["solver"]);
    if (reading != Reading::whole) return recipes;
    for (const Yaml& entry : yaml["stress"].items())
        problem.stress_recipes.push_back(reader.read_stress(entry));
    return recipes;
}

}  // namespace judge::package
