// Library Checker's task.md is one template for all its languages, with tags such as `@{param.N}`.
#include "base/error.hpp"
#include "package/library_checker/info.hpp"
#include "package/presentation/formats.hpp"

namespace judge::package {
namespace {

class TaskTemplate {
public:
    TaskTemplate(Presenter& presenter, const library_checker::Wording& wording,
                 const ShownFile& file)
        : presenter_(presenter),
          wording_(wording),
          name_(file.name),
          lines_(split(read_text(file.path, mib).view(), '\n')) {}

    void present() {
        Strings languages;
        for (const std::string& line : lines_) {
            const auto language = language_from(line);
            if (language && !language->empty() && !has(languages, *language))
                languages.push_back(*language);
        }
        if (languages.size() > most_languages)
            throw InputError(name_, "has too many languages", "Use fewer");
        if (languages.empty()) languages.emplace_back();
        for (const std::string& language : languages)
            presenter_.add_statement({.name = name_, .text = text_in(language)}, language,
                                     "markdown");
    }

private:
    static constexpr std::size_t most_languages = 50;
    static constexpr std::size_t longest_tag = 100;

    // The language that the line switches to, which is empty for all of them.
    static std::optional<std::string> language_from(std::string_view line) {
        constexpr std::string_view start = "@{lang.";
        line = trim(line);
        if (!line.starts_with(start) || !line.ends_with('}')) return std::nullopt;
        line = line.substr(start.size(), line.size() - start.size() - 1);
        return std::string(line == "end" ? "" : line);
    }

    std::optional<std::string> value_of(const std::string& tag, const std::string& language) const {
        static const std::map<std::string, std::pair<const char*, const char*>> keywords{
            {"statement", {"Problem Statement", "問題文"}},
            {"constraints", {"Constraints", "制約"}},
            {"input", {"Input", "入力"}},
            {"output", {"Output", "出力"}},
            {"sample", {"Sample", "サンプル"}}};
        const std::string key = tag.substr(tag.find('.') + 1);
        if (tag.starts_with("param.") && wording_.params.contains(key))
            return wording_.params.at(key);
        // The sample of this name is given apart.
        if (tag.starts_with("example.")) return "`" + key + "`";
        if (!tag.starts_with("keyword.") || !keywords.contains(key)) return std::nullopt;
        return language == "ja" ? keywords.at(key).second : keywords.at(key).first;
    }

    void add_line(std::string_view line, const std::string& language, std::string& text) {
        for (auto start = line.find("@{"); start != line.npos; start = line.find("@{")) {
            const std::size_t length = line.substr(start, longest_tag).find('}');
            if (length == line.npos) break;
            const std::string tag(line.substr(start + 2, length - 2));
            const auto value = value_of(tag, language);
            if (!value)
                presenter_.warn(name_ + ": @{" + tag + "} is not known, and stays as it is.");
            text.append(line.substr(0, start)).append(value.value_or("@{" + tag + "}"));
            line.remove_prefix(start + length + 1);
            if (text.size() > Presenter::most_statement_bytes)
                throw InputError(name_, "grows too large with its params", "Shorten them");
        }
        text.append(line) += '\n';
    }

    Bytes text_in(const std::string& language) {
        std::string text;
        std::string current;
        for (const std::string& line : lines_) {
            if (const auto next = language_from(line)) {
                current = *next;
            } else if (current.empty() || current == language) {
                add_line(line, language, text);
            }
        }
        return Bytes(std::string(trim(text)) + "\n");
    }

    Presenter& presenter_;
    const library_checker::Wording& wording_;
    std::string name_;
    Strings lines_;
};

}  // namespace

void present_library_checker_problem(Presenter& presenter) {
    library_checker::Wording wording;
    presenter.attempt("the title", [&] {
        if (const auto file = presenter.find("info.toml"))
            wording = library_checker::read_wording(file->path);
        presenter.offer_title(wording.title);
    });
    presenter.attempt("task.md", [&] {
        if (const auto file = presenter.find("task.md"))
            TaskTemplate(presenter, wording, *file).present();
    });
    presenter.add_sample_tests();
}

}  // namespace judge::package
