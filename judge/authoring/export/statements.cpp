// Carries over what is written for people: statements, attachments, solutions and visualizers.
#include "authoring/export/latex.hpp"
#include "authoring/export/parts.hpp"
#include "package/icpc/constants.hpp"

namespace judge::authoring {
namespace {

// Polygon names its folders after the languages.
const std::map<std::string, std::string> language_codes{
    {"arabic", "ar"},     {"armenian", "hy"},   {"azerbaijani", "az"}, {"belarusian", "be"},
    {"bulgarian", "bg"},  {"chinese", "zh"},    {"croatian", "hr"},    {"czech", "cs"},
    {"dutch", "nl"},      {"english", "en"},    {"estonian", "et"},    {"finnish", "fi"},
    {"french", "fr"},     {"georgian", "ka"},   {"german", "de"},      {"hebrew", "he"},
    {"hungarian", "hu"},  {"indonesian", "id"}, {"italian", "it"},     {"japanese", "ja"},
    {"kazakh", "kk"},     {"korean", "ko"},     {"kyrgyz", "ky"},      {"latvian", "lv"},
    {"lithuanian", "lt"}, {"persian", "fa"},    {"polish", "pl"},      {"portuguese", "pt"},
    {"romanian", "ro"},   {"russian", "ru"},    {"serbian", "sr"},     {"spanish", "es"},
    {"swedish", "sv"},    {"thai", "th"},       {"turkish", "tr"},     {"ukrainian", "uk"},
    {"uzbek", "uz"},      {"vietnamese", "vi"}};

// The argument of `\problemname`, or nothing.
std::string name_in_latex(std::string_view text) {
    constexpr std::string_view command = "\\problemname{";
    const std::size_t start = text.find(command);
    if (start == std::string_view::npos) return "";
    const std::string_view line = first_line(text.substr(start + command.size()));
    return std::string(trim(line.substr(0, line.rfind('}'))));
}

class StatementWriter {
public:
    explicit StatementWriter(const Job& job)
        : job_(job), folder_(job.legacy() ? "problem_statement/" : "statement/") {}

    Titles write() {
        if (job_.problem.is_icpc()) add_icpc_statements();
        if (job_.problem.format == Format::polygon) add_polygon_statements();
        if (titles_.empty()) {
            job_.contents.note(
                job_.problem.format == Format::library_checker
                    ? "task.md: left out, as it is a template. The format asks for a statement."
                    : folder_ + ": the problem has no statement, but the format asks for one.");
            titles_["en"] = title_for("en", "");
        }
        return titles_;
    }

private:
    std::string title_for(const std::string& language, const std::string& in_statement) const {
        const Yaml name = job_.origin.manifest()["name"];
        if (name.is_map() && name[language]) return name[language].text();
        const std::string stated = name.is_map() ? name["en"].text() : name.text();
        if (!in_statement.empty() && (stated.empty() || language != "en")) return in_statement;
        return stated.empty() ? job_.problem.id : stated;
    }

    std::string name_for(const std::string& language, const std::string& suffix) const {
        return folder_ + "problem." + language + suffix;
    }

    // The legacy format has no constants, so their values go in.
    std::string text_of(const fs::path& file) const {
        if (!job_.legacy()) return std::string(read_text(file).view());
        std::string text(package::with_constants(read_text(file), job_.problem.constants).view());
        for (const auto& [sequence, value] : job_.problem.constants)
            text = replace_all(text, "\\constant" + sequence.substr(1, sequence.size() - 2), value);
        return text;
    }

    void add_statement(const fs::path& file, const std::string& language,
                       const std::string& suffix) {
        if (suffix == ".pdf") {
            titles_.emplace(language, title_for(language, ""));
            return job_.contents.copy(name_for(language, suffix), file, Contents::Copy::as_it_is);
        }
        const std::string text = text_of(file);
        titles_[language] = title_for(language, name_in_latex(text));
        job_.contents.add(name_for(language, suffix), text);
    }

    void add_icpc_statements() {
        const bool is_newer = job_.origin.part("statement").has_value();
        for (const auto& file :
             job_.origin.files_in(is_newer ? "statement" : "problem_statement")) {
            const Strings parts = split(file.name, '.');
            const std::string suffix = "." + to_lower(parts.back());
            if (to_lower(parts.front()) == "problem" && parts.size() <= 3 &&
                has({".tex", ".md", ".pdf"}, suffix)) {
                add_statement(file.path, parts.size() == 3 ? parts[1] : "en", suffix);
            } else {
                job_.contents.copy(folder_ + file.name, file.path, Contents::Copy::as_it_is);
            }
        }
        // DOMjudge's own place for it.
        if (const auto pdf = job_.origin.part("problem.pdf")) {
            if (titles_.empty()) add_statement(*pdf, "en", ".pdf");
            if (job_.legacy()) job_.contents.copy("problem.pdf", *pdf, Contents::Copy::as_it_is);
        }
        if (job_.legacy()) translate_markdown();
    }

    void translate_markdown() {
        Strings files;
        for (const std::string& name : job_.contents.names()) {
            if (name.starts_with(folder_)) files.push_back(name.substr(folder_.size()));
        }
        for (const auto& [language, title] : titles_) {
            const std::string markdown = name_for(language, ".md");
            if (!job_.contents.holds(markdown)) continue;
            const std::string latex = name_for(language, ".tex");
            if (job_.contents.holds(latex)) continue;
            const LatexStatement made =
                markdown_to_latex(title, job_.contents.read(markdown).view(), files);
            job_.contents.add(latex, made.text);
            for (const auto& [name, copy] : made.renamed_pictures) {
                if (!job_.contents.holds(folder_ + copy))
                    job_.contents.add(folder_ + copy, job_.contents.read(folder_ + name));
            }
            job_.contents.note(latex +
                               ": made from the Markdown statement, which the legacy "
                               "format does not allow. Check how it looks.");
            for (const std::string& note : made.notes) job_.contents.note(latex + ": " + note);
        }
    }

    std::string section(const std::string& language, const std::string& name) const {
        const auto file = job_.origin.part("statement-sections/" + language + "/" + name + ".tex");
        return file ? std::string(trim(read_text(*file).view())) : "";
    }

    void add_polygon_sections(const std::string& language, const std::string& code) {
        std::string text = "\\problemname{" + titles_[code] + "}\n\n" + section(language, "legend");
        for (const char* heading : {"Input", "Output", "Interaction", "Scoring", "Notes"}) {
            const std::string body = section(language, to_lower(heading));
            if (!body.empty()) text += std::string("\n\n\\section*{") + heading + "}\n\n" + body;
        }
        job_.contents.add(name_for(code, ".tex"), text + "\n");
        for (const auto& file : job_.origin.files_in("statement-sections/" + language)) {
            const bool is_used = text.find(fs::path(file.name).stem()) != std::string::npos &&
                                 !file.name.ends_with(".tex") && !file.name.starts_with("example.");
            if (is_used && !job_.contents.holds(folder_ + file.name))
                job_.contents.copy(folder_ + file.name, file.path, Contents::Copy::as_it_is);
        }
    }

    void add_polygon_statements() {
        for (const auto& [language, code] : language_codes) {
            const auto pdf = job_.origin.part("statements/.pdf/" + language + "/problem.pdf");
            const bool has_sections = !section(language, "legend").empty();
            if (has_sections || pdf) titles_[code] = title_for(code, section(language, "name"));
            if (has_sections) {
                add_polygon_sections(language, code);
            } else if (pdf) {
                add_statement(*pdf, code, ".pdf");
            }
        }
    }

    const Job& job_;
    std::string folder_;
    Titles titles_;
};

}  // namespace

Titles add_statements(const Job& job) {
    for (const std::string folder :
         {"attachments", "solution", "input_visualizer", "output_visualizer"}) {
        if (!job.problem.is_icpc()) break;
        for (const package::TreeEntry& file : job.origin.files_in(folder)) {
            if (job.legacy() && folder != "attachments") {
                job.contents.note(folder + ": left out, as the legacy format has no such folder.");
            } else {
                job.contents.copy(folder + "/" + file.name, file.path, Contents::Copy::as_it_is);
            }
        }
    }
    return StatementWriter(job).write();
}

}  // namespace judge::authoring
