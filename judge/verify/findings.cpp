#include "verify/findings.hpp"

#include "base/encoding.hpp"

namespace judge::verify {

Findings::Findings(fs::path path, std::vector<Finding>& list)
    : path_(std::move(path)), list_(list) {}

void Findings::locate(const Problem& problem, fs::path cache) {
    if (problem.archived) unpacked_ = problem.folder;
    cache_ = std::move(cache);
}

fs::path Findings::as_shown(const fs::path& file) const {
    if (!unpacked_.empty() && is_within(file, unpacked_))
        return as_shown(path_) / file.lexically_relative(unpacked_);
    const bool is_generated = !cache_.empty() && is_within(file, cache_);
    return shown_path(file.empty() || is_generated ? path_ : file);
}

void Findings::add(Severity severity, std::string code, const Subject& subject,
                   std::string_view message, std::optional<Witness> witness) {
    const std::string text = unpacked_.empty()
                                 ? std::string(message)
                                 : replace_all(message, unpacked_.native(), path_.native());
    list_.push_back({severity, std::move(code), escape_line(subject.name),
                     escape_line(as_shown(subject.file).native()), escape_text(trim(text)),
                     std::move(witness)});
}

void Findings::judge_error(const Subject& subject, std::string_view cause) {
    error(judge_error_code, subject,
          with_remedy(cause, "Run it again; 'judge doctor' checks the host"));
}

fs::path shown_path(const fs::path& path) {
    fs::path full = fs::absolute(path).lexically_normal();
    if (!full.has_filename()) full = full.parent_path();
    const fs::path here = fs::current_path();
    return is_within(full, here) ? full.lexically_relative(here) : full;
}

std::string with_remedy(std::string_view cause, std::string_view remedy) {
    std::string text(trim(cause));
    const bool has_lines = text.find('\n') != std::string::npos;
    text += has_lines ? "\n" : text.ends_with('.') ? " " : ". ";
    return text.append(remedy).append(".");
}

}  // namespace judge::verify
