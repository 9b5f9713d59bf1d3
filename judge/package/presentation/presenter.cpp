#include "package/presentation/presenter.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "package/presentation/conventions.hpp"

namespace judge::package {
namespace {

constexpr std::size_t most_presentation_warnings = 50;
constexpr std::size_t most_title_bytes = 300;

// Booklets print these environments only in the jury's edition.
std::string without_solutions(std::string text) {
    for (const std::string name : {"solution", "tutorial", "editorial"}) {
        const std::size_t start = text.find("\\begin{" + name + "}");
        if (start == std::string::npos) continue;
        const std::string closing = "\\end{" + name + "}";
        const std::size_t end = text.rfind(closing);
        const bool is_closed = end != std::string::npos && end > start;
        text.erase(start, is_closed ? end + closing.size() - start : std::string::npos);
    }
    return text;
}

// English, then the other languages as they came. Within each, what a site can best render.
void put_default_first(std::vector<Statement>& statements) {
    static const Strings formats{"markdown", "latex", "html", "text", "pdf"};
    Strings languages{"en"};
    for (const Statement& statement : statements) {
        if (!statement.language.empty()) languages.push_back(statement.language);
    }
    std::ranges::stable_sort(statements, {}, [&languages](const Statement& statement) {
        return std::pair(std::ranges::find(languages, statement.language) - languages.begin(),
                         std::ranges::find(formats, statement.format) - formats.begin());
    });
}

}  // namespace

std::string statement_format(const fs::path& file) {
    static const std::map<std::string, std::string> formats{{".md", "markdown"},
                                                            {".tex", "latex"},
                                                            {".html", "html"},
                                                            {".txt", "text"},
                                                            {".pdf", "pdf"}};
    const auto found = formats.find(suffix_of(file));
    return found == formats.end() ? "" : found->second;
}

std::optional<ShownFile> Presenter::find(const std::string& name) const {
    const auto path = layout_.tree().find(layout_.root(), name);
    if (!path || !fs::is_regular_file(*path)) return std::nullopt;
    return ShownFile{path->lexically_relative(layout_.root()), *path};
}

Strings Presenter::list(const std::string& folder) const {
    const auto path = layout_.tree().find(layout_.root(), folder);
    Strings names;
    if (!path || !fs::is_directory(*path)) return names;
    for (const fs::directory_entry& entry : list_folder(*path)) {
        if (!is_litter(entry.path().filename().native())) names.push_back(entry.path().filename());
    }
    std::ranges::sort(names, natural_less);
    return names;
}

// The package may lie in the cache, under a path that means nothing to its author.
std::string Presenter::as_in_package(const std::string& text) const {
    return replace_all(text, (problem_.folder / "").native(), "");
}

bool Presenter::attempt(const std::string& what, const std::function<void()>& action) {
    std::string cause;
    try {
        action();
        return true;
    } catch (const InputError& error) {
        cause = as_in_package(error.what());
    } catch (const fs::filesystem_error& error) {
        cause = error.code().message() + ".";
    }
    if (cause.starts_with(what + ": ")) cause.erase(0, what.size() + 2);
    warn(what + ": left out: " + cause);
    return false;
}

void Presenter::warn(const std::string& text) {
    const std::string line = escape_line(text);
    if (has(result_.warnings, line)) return;
    if (result_.warnings.size() < most_presentation_warnings) {
        result_.warnings.push_back(line);
    } else {
        ++warnings_left_out_;
    }
}

void Presenter::offer_title(std::string_view title) {
    if (result_.title.empty())
        result_.title = escape_line(shorten(join(split_words(title), " "), most_title_bytes));
}

std::optional<Bytes> Presenter::read(const ShownFile& file, std::uint64_t most_bytes,
                                     const std::function<Bytes(const Bytes&)>& convert) {
    const auto check = [&](std::uint64_t bytes) {
        if (bytes > most_bytes)
            throw InputError(file.name, "is larger than " + size_text(most_bytes), "Shorten it");
        if (bytes <= bytes_left_) return;
        throw InputError(
            file.name,
            "would take the statements and samples beyond " + size_text(most_bytes_in_all),
            "Show fewer, or shorter ones");
    };
    std::optional<Bytes> contents;
    attempt(file.name, [&] {
        check(file.text ? file.text->view().size() : fs::file_size(file.path));
        const Bytes converted = convert(file.text ? *file.text : read_file(file.path, most_bytes));
        check(converted.view().size());
        bytes_left_ -= converted.view().size();
        contents = converted.detached();
    });
    return contents;
}

void Presenter::add_statement_file(const std::string& name, const std::string& language) {
    attempt(name, [&] {
        if (const auto file = find(name)) add_statement(*file, language, statement_format(name));
    });
}

Bytes Presenter::statement_text(const Bytes& saved, const std::string& name,
                                const std::string& format) {
    Bytes text = statement_with_constants(clean_text(saved), problem_.constants);
    if (!is_utf8(text.view())) warn(name + ": is not UTF-8, so some letters may be garbled.");
    if (format != "latex") return text;
    std::string kept = without_solutions(std::string(text.view()));
    if (kept.size() == text.view().size()) return text;
    source_has_solution_ = true;
    warn(name + ": the solution in it is left out.");
    return Bytes(std::move(kept));
}

void Presenter::add_statement(const ShownFile& file, const std::string& language,
                              const std::string& format) {
    const auto holds_it = [&file](const Test& test) {
        std::error_code ignored;
        return !test.sample && (fs::equivalent(test.input, file.path, ignored) ||
                                fs::equivalent(test.answer, file.path, ignored));
    };
    if (std::ranges::any_of(problem_.tests, holds_it))
        return warn(file.name + ": left out, as it is part of a secret test.");
    if (format == "pdf") {
        pdfs_.emplace_back(file, language);
        return;
    }
    const auto source = read(file, most_statement_bytes, [&](const Bytes& saved) {
        return statement_text(saved, file.name, format);
    });
    if (source) result_.statements.push_back({language, format, file.name, *source});
}

void Presenter::add_pdfs() {
    for (const auto& [file, language] : pdfs_) {
        if (source_has_solution_) {
            warn(file.name + ": left out, as it may print the solution that the source holds.");
        } else if (const auto bytes = read(file, most_statement_bytes, std::identity())) {
            result_.statements.push_back({language, "pdf", file.name, *bytes});
        }
    }
}

void Presenter::add_sample(const SampleFiles& files) {
    bool is_pending = false;
    const auto contents = [&](const std::optional<ShownFile>& file) -> std::optional<Bytes> {
        is_pending = is_pending || (file && file->is_pending());
        if (!file || file->is_pending()) return std::nullopt;
        return read(*file, most_sample_bytes,
                    [this](const Bytes& saved) { return problem_.as_given(saved); });
    };
    Sample sample{escape_line(files.name), contents(files.input), contents(files.answer),
                  contents(files.interaction)};
    result_.awaits_generation |= is_pending;
    if (is_pending || sample.input || sample.answer || sample.interaction)
        result_.samples.push_back(std::move(sample));
}

bool Presenter::can_show(const Test& test) const {
    return test.sample && !test.display_overridden && traits_of(problem_.task).has_model_outputs;
}

SampleFiles Presenter::files_of(const Test& test) const {
    const TestRule rule = test.recipe ? test.recipe->rule.value_or(TestRule()) : TestRule();
    const auto shown = [&](const fs::path& path, const std::optional<Bytes>& text,
                           const std::string& role) {
        const bool is_own = !path.empty() && is_within(path, problem_.folder);
        return ShownFile{is_own ? as_in_package(path) : "the " + role + " of " + test.name, path,
                         path.empty() ? text : std::nullopt};
    };
    SampleFiles files{.name = test.name, .input = shown(test.input, rule.input, "input")};
    if (test.answer != no_answer) files.answer = shown(test.answer, rule.answer, "answer");
    return files;
}

void Presenter::add_sample_tests() {
    Strings withheld;
    for (const Test& test : problem_.tests) {
        if (can_show(test)) {
            add_sample(files_of(test));
        } else if (test.sample) {
            withheld.push_back(test.name);
        }
    }
    if (withheld.empty()) return;
    warn(list_some(withheld) + ": left out, as " +
         (traits_of(problem_.task).has_model_outputs
              ? std::string("a grader's tests may hold its secret words.")
              : std::string("only ") + traits_of(problem_.task).judged_by +
                    " may see a test's files."));
}

Presentation Presenter::finish() {
    add_pdfs();
    put_default_first(result_.statements);
    for (const Statement& statement : result_.statements) {
        if (statement.format == "latex") offer_title(name_in_latex(statement.source.view()));
    }
    offer_title(problem_.id);
    if (warnings_left_out_ > 0)
        result_.warnings.push_back("There are " + std::to_string(warnings_left_out_) +
                                   " more warnings.");
    return std::move(result_);
}

}  // namespace judge::package
