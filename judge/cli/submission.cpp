#include "cli/submission.hpp"

#include "base/error.hpp"
#include "grade/building.hpp"
#include "package/package.hpp"

namespace judge::cli {

void SubmissionOptions::declare(Syntax& syntax) {
    syntax.argument("SOURCE", "The submission: a file, a folder, a zip, or - for stdin", path);
    syntax.text("--language", "CODE", "Its language, if not the suffix's", language);
    syntax.text("--entry-point", "NAME", "The file or class that it starts in", entry_point);
}

void SubmissionOptions::check_beside_input(const std::string& input) const {
    if (input == "-" && path == "-")
        throw InputError("--input", "the source is read from stdin too", "Name a file");
}

Source SubmissionOptions::read(const Problem& problem, grade::Context& context) const {
    Source source = package::read_submission(path == "-" ? "/dev/stdin" : path, problem);
    if (!language.empty()) {
        source.language = language;
        source.fallback_language.clear();
    }
    if (!entry_point.empty()) source.entry_point = entry_point;
    source.is_entry_point_stated = !entry_point.empty();
    // A mistake in the command should not have to wait for the problem's programs to be built.
    toolchain::Compiler& compiler = context.compiler();
    compiler.installation_of(grade::language_of(source, problem, compiler));
    return source;
}

}  // namespace judge::cli
