// Carries over what is written for people: statements, attachments, solutions and visualizers.
#include "authoring/export/latex.hpp"
#include "authoring/export/parts.hpp"
#include "package/presentation/conventions.hpp"

namespace judge::authoring {
namespace {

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
        const Bytes text = read_text(file);
        if (!job_.legacy()) return std::string(text.view());
        return std::string(package::statement_with_constants(text, job_.problem.constants).view());
    }

    void add_statement(const fs::path& file, const std::string& language,
                       const std::string& suffix) {
        if (suffix == ".pdf") {
            titles_.emplace(language, title_for(language, ""));
            return job_.contents.copy(name_for(language, suffix), file, Contents::Copy::as_it_is);
        }
        const std::string text = text_of(file);
        titles_[language] = title_for(language, package::name_in_latex(text));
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
        const std::string text = package::join_polygon_sections(
            titles_[code], [&](const std::string& name) { return section(language, name); });
        job_.contents.add(name_for(code, ".tex"), text);
        for (const auto& file : job_.origin.files_in("statement-sections/" + language)) {
            const bool is_used = text.find(fs::path(file.name).stem()) != std::string::npos &&
                                 !file.name.ends_with(".tex") && !file.name.starts_with("example.");
            if (is_used && !job_.contents.holds(folder_ + file.name))
                job_.contents.copy(folder_ + file.name, file.path, Contents::Copy::as_it_is);
        }
    }

    void add_polygon_statements() {
        for (const auto& [language, code] : package::language_codes()) {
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
