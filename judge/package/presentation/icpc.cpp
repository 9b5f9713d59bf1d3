// The title and statements of an ICPC package or a plain folder, with DOMjudge's additions to both.
#include "base/yaml.hpp"
#include "package/icpc/domjudge.hpp"
#include "package/presentation/formats.hpp"

namespace judge::package {
namespace {

// Gives the languages that the problem has a name in.
Strings offer_manifest_title(Presenter& presenter) {
    const IcpcLayout& layout = presenter.layout();
    const auto file = layout.tree().find_yaml(layout.root(), "problem");
    const Yaml name = file ? Yaml::load(*file)["name"] : Yaml();
    presenter.offer_title((name.is_map() ? name["en"] : name).text());
    Strings languages;
    if (!name.is_map()) return languages;
    for (const auto& [language, title] : name.entries()) {
        presenter.offer_title(title.text());
        languages.push_back(language);
    }
    return languages;
}

void offer_domjudge_title(Presenter& presenter) {
    presenter.attempt("domjudge-problem.ini",
                      [&] { presenter.offer_title(read_domjudge_name(presenter.layout())); });
}

// Such as `en` or `pt-BR`. One of three letters could as well be `sol`.
bool is_short_language_code(std::string_view text) {
    return text.size() >= 2 && is_letter(text[0]) && is_letter(text[1]) &&
           (text.size() == 2 || (text[2] == '-' && text.size() == 5));
}

void add_icpc_statements(Presenter& presenter, const Strings& named_languages) {
    const std::string folder =
        presenter.list("statement").empty() ? "problem_statement/" : "statement/";
    for (const std::string& name : presenter.list(folder)) {
        const Strings parts = split(name, '.');
        if (to_lower(parts.front()) != "problem" || statement_format(name).empty()) continue;
        const std::string language = parts.size() == 2 ? "en" : parts[1];
        if (parts.size() <= 3 &&
            (is_short_language_code(language) || has(named_languages, language))) {
            presenter.add_statement_file(folder + name, language);
        } else {
            presenter.warn(folder + name + ": left out, as its name is not problem.LANGUAGE" +
                           suffix_of(name) + ".");
        }
    }
}

}  // namespace

void present_icpc_package(Presenter& presenter) {
    Strings languages;
    presenter.attempt("the title", [&] { languages = offer_manifest_title(presenter); });
    offer_domjudge_title(presenter);
    presenter.attempt("the statement", [&] { add_icpc_statements(presenter, languages); });
    for (const char* name : {"problem.html", "problem.txt", "problem.pdf"})
        presenter.add_statement_file(name, "");
    presenter.attempt("data/sample", [&] { present_icpc_samples(presenter); });
}

void present_plain_folder(Presenter& presenter) {
    offer_domjudge_title(presenter);
    for (const std::string stem : {"problem", "statement"}) {
        for (const char* suffix : {".md", ".tex", ".html", ".txt", ".pdf"})
            presenter.add_statement_file(stem + suffix, "");
    }
    presenter.add_sample_tests();
}

}  // namespace judge::package
