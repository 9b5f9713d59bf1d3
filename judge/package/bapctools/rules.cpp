#include "package/bapctools/rules.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/shell.hpp"
#include "package/bapctools/scalars.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace {

constexpr double most_retries = 1e6;

// `{seed:N}` differs from `{seed}` only in the hash of its command. Gives how many there were.
int unify_seeds(std::string& word) {
    constexpr std::string_view start = "{seed";
    int found = 0;
    for (auto at = word.find(start); at != std::string::npos; at = word.find(start, at + 1)) {
        const std::size_t colon = at + start.size();
        const std::size_t end =
            word[colon] == ':' ? word.find_first_not_of("0123456789", colon + 1) : colon;
        if (end == std::string::npos || end == colon + 1 || word[end] != '}') continue;
        word.erase(colon, end - colon);
        ++found;
    }
    return found;
}

std::optional<Bytes> read_given_text(const Yaml& value) {
    if (!value) return std::nullopt;
    const std::string text = value.text();
    return Bytes(text.empty() || text.ends_with('\n') ? text : text + "\n");
}

// A Python module that is started as a link still finds the modules beside its target.
void add_neighbours(const Tree& tree, Source& source) {
    std::vector<TreeEntry> neighbours = tree.list(source.path.parent_path());
    for (std::size_t reader = 0; reader < source.files.size(); ++reader) {
        const Bytes text = source.files[reader].contents;
        std::erase_if(neighbours, [&](const TreeEntry& file) {
            if (file.is_folder || file.name == source.name || !is_named_in(text.view(), file.name))
                return false;
            add_source_file(file.path, file.name, source);
            return true;
        });
    }
    if (source.files.size() > 1) source.entry_point = source.name;
}

// BAPCtools starts the first file whose name begins with `main`, or else the first of all.
void choose_python_entry(Source& source) {
    Strings names;
    for (const SourceFile& file : source.files) {
        if (file.name == "build" || file.name == "run") return;
        if (suffix_of(file.name) == ".py" && file.name.find('/') == std::string::npos)
            names.push_back(file.name);
    }
    if (names.size() < 2) return;
    const auto main = std::ranges::find_if(
        names, [](const std::string& name) { return to_lower(name).starts_with("main"); });
    source.entry_point = main != names.end() ? *main : names.front();
}

Source read_whole_program(const fs::path& path, const Tree& tree) {
    Source source = read_source(path, tree);
    if (fs::is_directory(path)) {
        choose_python_entry(source);
    } else {
        add_neighbours(tree, source);
    }
    return source;
}

}  // namespace

Yaml settings_from(const Yaml& value) {
    return value.is_map() ? value : Yaml::parse(value.text(), value.place());
}

RuleReader::RuleReader(const IcpcLayout& layout, const Yaml& root, Problem& problem)
    : layout_(layout), problem_(problem), file_lists_(root["generators"]) {
    if (const auto manifest = layout.tree().find_yaml(layout.root(), "problem"))
        constants_ = read_python_constants(Yaml::load(*manifest)["constants"]);
}

std::optional<fs::path> RuleReader::find_file(const Yaml& place, const std::string& path) const {
    const fs::path normal = (fs::path("generators") / path).lexically_normal();
    if (normal.is_absolute() || *normal.begin() == ".." || path.find('\0') != std::string::npos) {
        place.fail("'" + shorten(path, 80) + "' is not a path within the package",
                   "Give the path from generators/");
    }
    return layout_.tree().find(layout_.root(), normal);
}

Source RuleReader::read_generator(const Yaml& place, const std::string& name) const {
    const auto find = [this](const Yaml& where, const std::string& path) {
        const auto found = path.empty() ? std::nullopt : find_file(where, path);
        if (found) return *found;
        where.fail("there is no generator '" + shorten(path, 80) + "'",
                   "Add it to generators/, or mend the name");
    };
    const std::vector<Yaml> files = file_lists_[name].items();
    if (files.empty()) return read_whole_program(find(place, name), layout_.tree());

    Source source{.name = name, .path = find(files.front(), files.front().text())};
    for (const Yaml& file : files) {
        const fs::path path = find(file, file.text());
        if (fs::is_directory(path)) file.fail("is a folder", "List its files one by one");
        add_source_file(path, path.filename(), source);
    }
    if (!is_header(source.path)) source.entry_point = source.files.front().name;
    return source;
}

std::shared_ptr<const Source> RuleReader::read_solution(const Yaml& path) {
    const Strings words = split_command(path.text()).value_or(Strings());
    if (words.size() != 1 || !words.front().starts_with('/')) {
        path.fail("is not a path from the problem's folder",
                  "Write it as /submissions/accepted/NAME, with no arguments");
    }
    // In the split layout, the solvers are elsewhere.
    constexpr std::string_view usual = "/submissions/";
    const auto solvers =
        words.front().starts_with(usual) ? layout_.part("submissions") : std::nullopt;
    const auto found = solvers ? layout_.tree().find(*solvers, words.front().substr(usual.size()))
                               : find_file(path, ".." + words.front());
    if (!found) path.fail("there is no program " + words.front(), "Add it, or mend the name");
    auto& known = solutions_[*found];
    // BAPCtools puts no constants into a solution.
    if (!known) known = std::make_shared<Source>(read_whole_program(*found, layout_.tree()));
    return known;
}

void RuleReader::read_command(const Yaml& command, const ListedTest& listed, Recipe& recipe) {
    std::string text(with_constants(Bytes(command.text()), constants_).view());
    if (listed.count) {
        text = replace_all(text, "{count}", std::to_string(*listed.count));
    } else if (text.find("{count}") != std::string::npos) {
        problem_.warnings.push_back(command.place() + ": has {count}, but its rule has no count.");
    }
    const auto words = split_command(text);
    if (!words) command.fail("ends within a quote, or in a backslash", "Close the quote");
    if (words->empty()) command.fail("names no generator", "Write it as 'GENERATOR ARGUMENTS'");

    const auto [known, is_new] = generators_.emplace(words->front(), problem_.generators.size());
    if (is_new)
        problem_.generators.push_back(
            with_constants(read_generator(command, words->front()), constants_));
    recipe.generator = known->second;
    int seeds = 0;
    for (auto word = words->begin() + 1; word != words->end(); ++word)
        seeds +=
            unify_seeds(recipe.arguments.emplace_back(replace_all(*word, "{name}", "testcase")));
    if (seeds > 1) command.fail("has {seed} more than once", "Keep one of them");

    const Yaml& salt = listed.options.salt;
    if (is_number_or_flag(salt))
        salt.fail("is not a text, so BAPCtools skips it", "Put it in quotes");
    recipe.rule->seed = seed_for(salt.text(), listed.count.value_or(1), text);
    recipe.rule->attempts =
        static_cast<int>(listed.options.retries.whole_number(1, most_retries).value_or(1));
}

void RuleReader::copy_files(const Yaml& place, const std::string& base, DataNode& node) const {
    const auto find = [&](const char* suffix) {
        const auto file = find_file(place, base + suffix);
        return file && !fs::is_directory(*file) ? file : std::nullopt;
    };
    Test& test = *node.test;
    test.input = find(".in").value_or("");
    test.answer = find(".ans").value_or("");
    test.output = find(".out").value_or("");
    node.settings = find(".yaml");
    test.display_overridden = find(".in.statement") || find(".ans.statement");
    if (!test.input.empty() || !test.answer.empty() || !test.output.empty() || node.settings ||
        test.display_overridden || find(".interaction")) {
        return;
    }
    place.fail("there is no generators/" + shorten(base, 80) + ".in",
               "Add it, or mend the path, which has no suffix");
}

// A text wins over a copied file.
void RuleReader::read_texts(const Yaml& rule, DataNode& node) const {
    Test& test = *node.test;
    TestRule& texts = *test.recipe->rule;
    texts.input = read_given_text(rule["in"]);
    texts.answer = read_given_text(rule["ans"]);
    texts.output = read_given_text(rule["out"]);
    if (texts.input) test.input.clear();
    if (texts.answer) test.answer.clear();
    if (texts.output) test.output.clear();
    test.display_overridden |= rule["in.statement"] || rule["ans.statement"];
    const Yaml settings = rule["yaml"];
    if (!settings) return;
    node.settings.reset();
    node.given_settings = settings_from(settings);
}

// What counts is the folder of the original, which may be another than that of an included copy.
void RuleReader::choose_answer(const ListedTest& listed, Test& test) {
    TestRule& rule = *test.recipe->rule;
    if (listed.top() == "invalid_input") {
        test.answer = no_answer;
        return;
    }
    if (!test.answer.empty() || rule.answer) return;
    const std::string& origin = listed.original.empty() ? listed.name : listed.original;
    const bool is_solved = has({"sample", "secret", "fuzz"}, origin.substr(0, origin.find('/')));
    const std::optional<Yaml>& solution = listed.options.solution;
    if (is_solved && (!programs_of(problem_.task).empty() || problem_.most_passes > 1)) {
        rule.answer_from = TestRule::Answer::nothing;
    } else if (is_solved && (!solution || *solution)) {
        if (solution) rule.solver = read_solution(*solution);
    } else if (test.recipe->generator) {
        rule.answer_from = TestRule::Answer::generator;
    } else {
        listed.rule.fail("gives " + listed.name + " no answer",
                         is_solved ? "Add 'ans', or name a solution" : "Add 'ans'");
    }
}

std::optional<DataNode> RuleReader::read(const ListedTest& listed) {
    DataNode node{.name = listed.name,
                  .test = Test{.name = listed.name, .sample = listed.top() == "sample"}};
    Test& test = *node.test;
    Recipe& recipe = test.recipe.emplace();
    TestRule& rule = recipe.rule.emplace();
    const Yaml& yaml = listed.rule;
    if (yaml.is_map()) {
        if (yaml["input"]) yaml["input"].fail("is a key of older versions", "Call it 'generate'");
        if (yaml["generate"]) read_command(yaml["generate"], listed, recipe);
        if (yaml["copy"]) copy_files(yaml["copy"], yaml["copy"].text(), node);
        read_texts(yaml, node);
    } else if (const std::string text = yaml.text(); text.ends_with(".in")) {
        copy_files(yaml, text.substr(0, text.size() - 3), node);
    } else {
        read_command(yaml, listed, recipe);
    }
    if (test.input.empty() && !rule.input && !recipe.generator) {
        if (test.sample || listed.original.starts_with("sample/")) return std::nullopt;
        yaml.fail("gives " + listed.name + " no input", "Add 'generate', 'copy' or 'in'");
    }
    choose_answer(listed, test);

    const bool checks_output = listed.top().ends_with("valid_output");
    rule.makes_output = test.output.empty() && (rule.output || checks_output);
    if (rule.makes_output && !rule.output && !recipe.generator)
        yaml.fail("gives " + listed.name + " no output to check", "Add 'out'");
    rule.has_settings = node.has_settings();
    test.is_repeat = !listed.original.empty();
    return node;
}

}  // namespace judge::package
