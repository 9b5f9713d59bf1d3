#include "toolchain/compile/layout.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "toolchain/compile/entry.hpp"
#include "toolchain/compile/includes.hpp"
#include "toolchain/jvm/classes.hpp"
#include "toolchain/jvm/tokens.hpp"
#include "toolchain/languages/detection.hpp"

namespace judge::toolchain {
namespace {

using Files = std::vector<SourceFile>;

bool is_plain_name(std::string_view name) {
    const auto is_plain = [](char byte) {
        return is_letter_or_digit(byte) || byte == '_' || byte == '-' || byte == '.';
    };
    constexpr std::size_t longest = 100;  // Compilers name other files after it.
    return !name.starts_with('-') && !name.starts_with('.') && name.size() <= longest &&
           std::all_of(name.begin(), name.end(), is_plain);
}

Files included_for(const Language& language, const IncludedFiles& included) {
    for (const std::string& code : {language.code, language.variant_of, std::string("default")}) {
        if (const auto found = included.find(code); found != included.end()) return found->second;
    }
    return {};
}

bool any_mentions(const Files& files, const std::string& text) {
    return std::any_of(files.begin(), files.end(), [&text](const SourceFile& file) {
        return file.contents.view().find(text) != std::string_view::npos;
    });
}

bool any_is_named(const Files& files, const std::string& name) {
    return std::any_of(files.begin(), files.end(),
                       [&name](const SourceFile& file) { return file.name == name; });
}

class Arranger {
public:
    Arranger(const Source& source, const Language& language, const LanguageTable& table,
             const IncludedFiles& included, exec::Role role, const std::optional<Grader>& grader)
        : source_(source),
          language_(language),
          table_(table),
          role_(role),
          grader_(grader),
          included_(included_for(language, included)),
          included_sources_(sources_among(included_)),
          importer_(importer_of_solution(included_sources_, language)),
          driver_(usual_entry(included_sources_, language)) {
        if (driver_ == nullptr) driver_ = importer_;
        if (grader) driver_ = named_entry(included_sources_, grader->entry);
    }

    Layout arrange() const {
        Layout layout{.files = source_.files};
        const bool lone = layout.files.size() == 1;
        if (lone) layout.files.front().name = lone_name(layout.files.front());
        if (!lone && driver_ != nullptr) name_sole_source(layout.files);
        Files own = lone && driver_ == nullptr ? layout.files : sources_among(layout.files);
        if (own.empty() && driver_ == nullptr) {
            throw LanguageError(source_.path.string(), "holds no " + language_.name + " file",
                                "Add one that ends in " + join(language_.extensions, " or "));
        }

        const auto is_overwritten = [this](const SourceFile& file) {
            return any_is_named(included_, file.name);
        };
        std::erase_if(layout.files, is_overwritten);
        layout.names = names_of(layout.files);
        std::erase_if(own, is_overwritten);
        // A package's solvers must also build on judges that compile every source.
        if (role_ == exec::Role::submission && !source_.is_solver)
            drop_included_sources(language_, layout.files, own);
        layout.files.insert(layout.files.end(), included_.begin(), included_.end());
        Files sources = own;
        // As in CMS, since the order of the files is that in which their globals are made.
        sources.insert(grader_ ? sources.begin() : sources.end(), included_sources_.begin(),
                       included_sources_.end());
        for (const SourceFile& file : sources) layout.sources.push_back(file.name);

        if (language_.takes_entry_point()) find_start(own, sources, layout);
        if (own.size() > 1 && any_is_named(own, layout.entry))
            layout.chosen_entry = escape_line(layout.entry);
        if (is_package(layout)) start_as_package(layout);
        for (SourceFile& file : layout.files) {
            if (language_.classes == Classes::java && has(layout.sources, file.name)) {
                file.contents = sanitize_comments(file.contents);
            }
        }
        return layout;
    }

private:
    Files sources_among(Files files) const {
        std::erase_if(files, [this](const SourceFile& file) {
            return !is_source_in(language_, file, table_);
        });
        return files;
    }

    // The driver knows it by name, even if data files lie beside it.
    void name_sole_source(Files& files) const {
        const Files sources = sources_among(files);
        if (sources.size() != 1 || any_is_named(included_, sources.front().name)) return;
        const std::string name = lone_name(sources.front());
        if (!any_is_named(files, name))
            std::ranges::find(files, sources.front().name, &SourceFile::name)->name = name;
    }

    // Every line of a stack trace is searched for each, so a vast program's later files are not.
    std::vector<FileNames::Name> names_of(const Files& staged) const {
        constexpr std::size_t most_names = 200;
        std::vector<FileNames::Name> names;
        for (const SourceFile& file : staged) {
            if (names.size() == most_names) break;
            if (has(source_.borrowed, file.name)) continue;
            const bool lone = source_.files.size() == 1;
            names.push_back(
                {file.name, escape_line(lone ? source_.files.front().name : file.name)});
        }
        return names;
    }

    // A lone file keeps its name where that is harmless, so that the compiler's messages use it.
    std::string lone_name(const SourceFile& file) const {
        const std::string suffix = language_.extensions.empty() ? "" : language_.extensions.front();
        if (grader_ && driver_ != nullptr) return grader_->submission + suffix;
        if (language_.classes == Classes::java) {
            const std::string type = find_classes(file, Classes::java).public_type;
            if (!type.empty()) return type + suffix;
        }
        const bool suits = has(language_.extensions, fs::path(file.name).extension().native());
        if (importer_ != nullptr) return "solution" + suffix;
        if (driver_ != nullptr) {
            const bool is_header =
                fs::path(file.name).has_extension() && any_mentions(included_, file.name);
            return suits || is_header ? file.name : "submission" + suffix;
        }
        if (!language_.single_file.empty()) return language_.single_file;
        return suits && is_plain_name(file.name) ? file.name : "main" + suffix;
    }

    void find_start(const Files& own, const Files& sources, Layout& layout) const {
        const SourceFile* entry = driver_;
        // A submission cannot step around the driver by naming an entry point.
        if (entry == nullptr && !source_.entry_point.empty()) {
            if (find_named_class(sources, layout)) return;
            entry = named_entry(sources, source_.entry_point);
            // A lone file may have lost the name that the user knows it by.
            if (entry == nullptr && source_.files.size() == 1 && !own.empty() &&
                named_entry(source_.files, source_.entry_point) != nullptr) {
                entry = &own.front();
            }
            if (entry == nullptr) refuse_entry_point(layout.sources);
        }
        if (entry == nullptr) entry = &only_entry(can_start(own) ? own : sources, layout);
        layout.entry = entry->name;
        if (language_.classes != Classes::none) {
            layout.main_class = find_classes(*entry, language_.classes).start;
        }
    }

    // A submission may hold the marks by chance, so it must also import from its own package.
    bool is_package(const Layout& layout) const {
        const Strings& marks = language_.package_files;
        return has(marks, layout.entry) &&
               std::ranges::all_of(marks,
                                   [&](const auto& mark) { return has(layout.sources, mark); }) &&
               (role_ == exec::Role::tool || any_mentions(layout.files, "from ."));
    }

    void start_as_package(Layout& layout) const {
        std::string name = source_.name;
        std::ranges::replace_if(name, [](char byte) { return !is_letter_or_digit(byte); }, '_');
        layout.entry = "__start__" + fs::path(layout.entry).extension().string();
        if (has(layout.sources, layout.entry)) return;  // An export has put it there.
        layout.files.push_back(
            {layout.entry, Bytes(replace_all(language_.package_start, "{name}", name))});
    }

    bool can_start(const Files& files) const {
        if (language_.classes == Classes::none) return !files.empty();
        return std::any_of(files.begin(), files.end(), [this](const SourceFile& file) {
            return find_classes(file, language_.classes).has_main;
        });
    }

    bool find_named_class(const Files& sources, Layout& layout) const {
        if (language_.classes == Classes::none) return false;
        const auto dotted = [](const std::string& name) {
            return "." + replace_all(name, "$", ".");
        };
        const std::string wanted = dotted(source_.entry_point);
        for (const SourceFile& file : sources) {
            for (const std::string& name : find_classes(file, language_.classes).all) {
                // The nearest match wins, so that a full name beats one that only ends alike.
                if (dotted(name).ends_with(wanted) &&
                    (layout.main_class.empty() || name.size() < layout.main_class.size())) {
                    layout.entry = file.name;
                    layout.main_class = name;
                }
            }
        }
        return !layout.main_class.empty();
    }

    const SourceFile& only_entry(const Files& sources, const Layout& layout) const {
        if (sources.empty()) refuse_entry_point(layout.sources);
        const auto candidates = possible_entries(sources, language_);
        // Classes with no main at all are for the compiler or the runtime to reject.
        if (candidates.size() == 1 || !can_start(sources)) return *candidates.front();
        Strings names;
        for (const SourceFile* file : candidates) names.push_back(file->name);
        const std::string usual = language_.entry_points.empty()
                                      ? "main" + fs::path(names.front()).extension().string()
                                      : language_.entry_points.back();
        throw LanguageError(
            source_.path.string(), "could start in any of " + shorten(join(names, ", "), 300),
            "Call the right one " + usual +
                (role_ == exec::Role::submission ? ", or name it with --entry-point" : ""));
    }

    [[noreturn]] void refuse_entry_point(const Strings& names) const {
        throw LanguageError(
            source_.path.string(),
            "has no file or class that matches the entry point '" + source_.entry_point + "'",
            suggest(source_.entry_point, names, "Name one of: " + shorten(join(names, ", "), 300)));
    }

    const Source& source_;
    const Language& language_;
    const LanguageTable& table_;
    exec::Role role_;
    const std::optional<Grader>& grader_;
    Files included_;
    Files included_sources_;
    const SourceFile* importer_;
    /// The included file that the program starts in, if there is one.
    const SourceFile* driver_;
};

}  // namespace

Layout lay_out(const Source& source, const Language& language, const LanguageTable& table,
               const IncludedFiles& included, exec::Role role,
               const std::optional<Grader>& grader) {
    return Arranger(source, language, table, included, role, grader).arrange();
}

}  // namespace judge::toolchain
