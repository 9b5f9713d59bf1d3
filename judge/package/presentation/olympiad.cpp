// CMS and TPS tasks. Where a task has a grader, its published examples are not its tests.
#include <algorithm>

#include "package/cms/reader.hpp"
#include "package/presentation/conventions.hpp"
#include "package/presentation/formats.hpp"
#include "package/tps/common.hpp"

namespace judge::package {
namespace {

void add_cms_statements(Presenter& presenter, const std::string& folder,
                        const std::string& primary_language) {
    Strings others;
    bool has_any = false;
    for (const std::string& name : presenter.list(folder)) {
        const std::string stem = to_lower(fs::path(name).stem().native());
        const std::string suffix = suffix_of(name);
        if (!has({".md", ".tex", ".html", ".pdf", ".typ", ".xml"}, suffix)) continue;
        const std::string language = code_of_language(stem);
        const bool is_statement = !language.empty() || stem == "statement" || stem == "testo" ||
                                  (stem == to_lower(presenter.problem().id) && suffix != ".pdf");
        if (is_statement && !statement_format(name).empty()) {
            presenter.add_statement_file(folder + name,
                                         language.empty() ? primary_language : language);
            has_any = true;
        } else {
            others.push_back(folder + name);
        }
    }
    if (has_any || others.empty()) return;
    presenter.warn(list_some(others) +
                   ": left out, as a statement has a name such as statement.pdf or english.tex.");
}

// For `NAME.input0.txt` it is `NAME.output0.txt`. Empty if the name is no example's.
std::string cms_output_name(std::string name) {
    constexpr std::string_view word = "input";
    const std::size_t at = name.rfind(word);
    if (at == std::string::npos || !name.ends_with(".txt")) return "";
    return name.replace(at, word.size(), "output");
}

// Contestants download all of `att`. Of the statement's folder they see what the statement names.
bool add_cms_examples(Presenter& presenter, const std::string& folder) {
    const auto is_named = [&presenter](const std::string& name) {
        return std::ranges::any_of(presenter.statements(), [&name](const Statement& statement) {
            return statement.source.view().find("{" + name + "}") != std::string_view::npos;
        });
    };
    const Strings names = presenter.list(folder);
    bool has_any = false;
    for (const std::string& name : names) {
        const std::string output = cms_output_name(name);
        const bool is_attached = folder == "att/";
        if (output.empty() || !(is_attached ? has(names, output) : is_named(name))) continue;
        // This one serves a local grader, and is often a link to a real test.
        if (name == "input.txt" && presenter.problem().grader) continue;
        has_any |= presenter.attempt(folder + name, [&] {
            presenter.add_sample(
                {fs::path(name).stem(), presenter.find(folder + name),
                 is_attached || is_named(output) ? presenter.find(folder + output) : std::nullopt});
        });
    }
    return has_any;
}

void add_tps_statements(Presenter& presenter) {
    std::string language;
    presenter.attempt("statement/index.json", [&] {
        if (const auto file = presenter.find("statement/index.json"))
            language = code_of_language(load_json(file->path)["language"].text());
    });
    // Beside the Markdown, index.html is only a script that renders it.
    const bool has_markdown = has(presenter.list("statement"), "index.md");
    presenter.add_statement_file(has_markdown ? "statement/index.md" : "statement/index.html",
                                 language);
    presenter.add_statement_file("statement/index.pdf", language);
    // An export names each after its language, as in en.pdf or en_US.pdf.
    for (const std::string& name : presenter.list("statements")) {
        const std::string stem = fs::path(name).stem();
        if (suffix_of(name) == ".pdf" &&
            (stem.size() == 2 || (stem.size() == 5 && stem[2] == '_'))) {
            presenter.add_statement_file("statements/" + name, replace_all(stem, "_", "-"));
        } else {
            presenter.warn("statements/" + name + ": left out, as its name is not LANGUAGE.pdf.");
        }
    }
}

bool add_tps_examples(Presenter& presenter) {
    const std::string folder = "public/examples/";
    bool has_any = false;
    for (const std::string& name : presenter.list(folder)) {
        if (suffix_of(name) != ".in") continue;
        const std::string stem = fs::path(name).stem();
        has_any |= presenter.attempt(folder + name, [&] {
            presenter.add_sample(
                {stem, presenter.find(folder + name), presenter.find(folder + stem + ".out")});
        });
    }
    return has_any;
}

}  // namespace

void present_cms_task(Presenter& presenter) {
    const Problem& problem = presenter.problem();
    std::string language;
    presenter.attempt("the title", [&] {
        const auto file = find_task_yaml(presenter.layout().tree(), problem.folder);
        const Yaml settings = file ? Yaml::load(*file) : Yaml();
        presenter.offer_title(settings["nome"].or_else(settings["title"]).text());
        language = settings["primary_language"].text();
    });
    // One is often a link to the other.
    std::string folder = "statement/";
    presenter.attempt("the statement", [&] {
        if (presenter.list(folder).empty()) folder = "testo/";
        add_cms_statements(presenter, folder, language);
    });
    const auto can_show = [&presenter](const Test& test) { return presenter.can_show(test); };
    if (std::ranges::any_of(problem.tests, can_show) ||
        !(add_cms_examples(presenter, "att/") || add_cms_examples(presenter, folder)))
        presenter.add_sample_tests();
}

void present_tps_task(Presenter& presenter) {
    presenter.attempt("the title", [&] {
        const auto file = presenter.find("problem.json");
        const Yaml settings = file ? load_json(file->path) : Yaml();
        presenter.offer_title(settings["title"].text());
        // An export has the id as its `code`, and the title as its `name`.
        if (settings["task_type"]) presenter.offer_title(settings["name"].text());
    });
    presenter.attempt("the statement", [&] { add_tps_statements(presenter); });
    if (!add_tps_examples(presenter)) presenter.add_sample_tests();
}

}  // namespace judge::package
