// Polygon writes a statement in several forms for each language, with the examples beside it.
#include <algorithm>

#include "package/polygon/xml.hpp"
#include "package/presentation/conventions.hpp"
#include "package/presentation/formats.hpp"
#include "package/tps/common.hpp"

namespace judge::package {
namespace {

class PolygonPresenter {
public:
    explicit PolygonPresenter(Presenter& presenter)
        : presenter_(presenter), xml_({presenter.problem().folder, presenter.problem().folders}) {}

    void present() {
        presenter_.offer_title(name_in("english"));
        for (const pugi::xml_node name : xml_.root().child("names").children("name"))
            presenter_.offer_title(name.attribute("value").value());
        const Strings languages = read_languages();
        for (const std::string& language : languages)
            presenter_.attempt("the statement in " + language, [&] { add_statements(language); });
        for (const std::string& language : languages) {
            if (add_examples("statements/" + language + "/") ||
                add_examples("statement-sections/" + language + "/") ||
                add_listed_examples(language))
                return;
        }
        presenter_.add_sample_tests();
    }

private:
    std::string name_in(const std::string& language) const {
        const pugi::xml_node names = xml_.root().child("names");
        return names.find_child_by_attribute("name", "language", language.c_str())
            .attribute("value")
            .value();
    }

    // In the order of their statements, so that the examples are those of the default one.
    Strings read_languages() {
        Strings languages;
        const auto add = [&languages](const std::string& name) {
            if (is_plain_file_name(name) && !has(languages, name)) languages.push_back(name);
        };
        for (const pugi::xml_node node : xml_.root().child("statements").children("statement"))
            add(node.attribute("language").value());
        for (const char* folder : {"statements", "statement-sections"})
            presenter_.attempt(folder,
                               [&] { std::ranges::for_each(presenter_.list(folder), add); });
        std::ranges::stable_partition(languages,
                                      [](const auto& name) { return name == "english"; });
        return languages;
    }

    void add_listed_statement(pugi::xml_node node, const std::string& path,
                              const std::string& code) {
        auto file = presenter_.find(path);
        const std::string format = statement_format(path);
        if (!file || format.empty()) {
            return presenter_.warn(path + (file ? ": left out, as its format is not known."
                                                : ": is named in problem.xml, but is missing."));
        }
        const std::string charset = node.attribute("charset").as_string("UTF-8");
        if (format != "pdf" && to_lower(charset) != "utf-8") {
            const Bytes saved = read_file(file->path, Presenter::most_statement_bytes);
            if (const auto text = to_utf8(saved.view(), charset)) file->text = Bytes(*text);
        }
        presenter_.add_statement(*file, code, format);
    }

    void add_statements(const std::string& language) {
        const std::string code = code_of_language(language);
        const std::size_t before = presenter_.statements().size();
        Strings listed;
        for (const pugi::xml_node node : xml_.root().child("statements").children("statement")) {
            if (node.attribute("language").value() != language) continue;
            const std::string path = replace_all(node.attribute("path").value(), "\\", "/");
            presenter_.attempt(path, [&] { add_listed_statement(node, path, code); });
            listed.push_back(path);
        }
        if (listed.empty())
            presenter_.add_statement_file("statements/" + language + "/problem.tex", code);
        const std::vector<Statement>& all = presenter_.statements();
        if (std::none_of(all.begin() + static_cast<std::ptrdiff_t>(before), all.end(),
                         [](const Statement& one) { return one.format == "latex"; }))
            add_sections(language);
    }

    void add_sections(const std::string& language) {
        const std::string folder = "statement-sections/" + language;
        const auto section = [&](const std::string& name) {
            const auto file = presenter_.find(folder + "/" + name + ".tex");
            return std::string(
                file ? trim(read_text(file->path, Presenter::most_statement_bytes).view()) : "");
        };
        if (section("legend").empty()) return;
        const std::string title = name_in(language).empty() ? section("name") : name_in(language);
        presenter_.add_statement(
            {.name = folder, .text = Bytes(join_polygon_sections(title, section))},
            code_of_language(language), "latex");
    }

    // An example may differ from its test, whose answer would then be for another input.
    std::optional<ShownFile> answer_of_same_test(const ShownFile& input) const {
        const auto text = [](const fs::path& file) {
            return fs::file_size(file) > Presenter::most_sample_bytes
                       ? std::nullopt
                       : std::optional(std::string(read_text(file).view()));
        };
        for (const Test& test : presenter_.problem().tests) {
            if (!presenter_.can_show(test) || test.input.empty()) continue;
            if (const auto own = text(test.input); own && own == text(input.path))
                return presenter_.files_of(test).answer;
        }
        return std::nullopt;
    }

    // Says whether the folder has any.
    bool add_examples(const std::string& folder) {
        constexpr std::string_view start = "example.";
        Strings names;
        presenter_.attempt(folder, [&] { names = presenter_.list(folder); });
        std::erase_if(names, [&](const std::string& name) {
            return !name.starts_with(start) || name.size() == start.size() ||
                   !std::ranges::all_of(name.substr(start.size()), is_digit);
        });
        for (const std::string& name : names) {
            presenter_.attempt(folder + name, [&] {
                SampleFiles files{name, presenter_.find(folder + name),
                                  presenter_.find(folder + name + ".a")};
                if (files.input && !files.answer) files.answer = answer_of_same_test(*files.input);
                presenter_.add_sample(files);
            });
        }
        return !names.empty();
    }

    // Older packages have the examples only as texts in this file.
    bool add_listed_examples(const std::string& language) {
        const std::string name = "statements/" + language + "/problem-properties.json";
        std::size_t count = 0;
        presenter_.attempt(name, [&] {
            const auto file = presenter_.find(name);
            if (!file) return;
            for (const Yaml& example : load_json(file->path)["sampleTests"].items()) {
                const auto part = [&](const char* key) -> std::optional<ShownFile> {
                    if (!example[key]) return std::nullopt;
                    return ShownFile{.name = name, .text = Bytes(example[key].text())};
                };
                if (!example["input"] && !example["output"]) continue;
                ++count;
                presenter_.add_sample(
                    {(count < 10 ? "example.0" : "example.") + std::to_string(count), part("input"),
                     part("output")});
            }
        });
        return count > 0;
    }

    Presenter& presenter_;
    PolygonXml xml_;
};

}  // namespace

void present_polygon_package(Presenter& presenter) {
    PolygonPresenter(presenter).present();
}

}  // namespace judge::package
