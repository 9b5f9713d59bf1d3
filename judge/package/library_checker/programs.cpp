#include "package/library_checker/programs.hpp"

#include <algorithm>

#include "package/sources.hpp"

namespace judge::package::library_checker {

class ProgramReader::Gathering {
public:
    Gathering(const ProgramReader& reader, const fs::path& file, bool carries_common)
        : reader_(reader),
          carries_common_(carries_common),
          source_{.name = file.filename(), .path = file} {
        add({file}, source_.name);
    }

    void add_grader(const fs::path& grader) {
        include_folder_ = grader.parent_path();
        add({grader}, free_name(grader.filename()));
    }

    Source finish() && {
        if (suffix_of(source_.name) != ".cpp") return std::move(source_);
        source_.language = "cpp17";
        for (std::size_t index = 0; index < origins_.size(); ++index)  // It grows as we go.
            follow_includes(index);
        return std::move(source_);
    }

private:
    struct Origin {
        /// Of one of `common`, its name there.
        fs::path path;
        /// Null for a file of the problem, which has yet to be read.
        const Bytes* contents = nullptr;
        bool is_common = false;

        bool operator==(const Origin&) const = default;
    };

    void add(const Origin& origin, const std::string& name) {
        origins_.push_back(origin);
        if (origin.contents == nullptr) return add_source_file(origin.path, name, source_);
        source_.files.push_back({name, *origin.contents});
    }

    std::string free_name(std::string name) const {
        const auto holds = [&name](const std::vector<SourceFile>& files) {
            return std::ranges::count(files, name, &SourceFile::name) > 0;
        };
        while (holds(source_.files) || (!carries_common_ && holds(reader_.common_)))
            name.insert(0, "own_");
        return name;
    }

    std::optional<Origin> find_in_problem(const fs::path& folder, const fs::path& name) const {
        const fs::path& root = reader_.folder_;
        const fs::path within = (folder.lexically_relative(root) / name).lexically_normal();
        if (within.is_absolute() || *within.begin() == "..") return std::nullopt;
        // One that the repository's script has left there may be out of date.
        if (to_lower(within.native()) == "params.h")
            return Origin{root / "params.h", &reader_.params_header_};
        const auto file = reader_.tree_.find(root, within);
        return file && fs::is_regular_file(*file) ? std::optional(Origin{*file}) : std::nullopt;
    }

    std::optional<Origin> find_in_common(const fs::path& name) const {
        const std::vector<SourceFile>& common = reader_.common_;
        const auto found =
            std::ranges::find(common, name.lexically_normal().native(), &SourceFile::name);
        if (found == common.end()) return std::nullopt;
        return Origin{found->name, &found->contents, true};
    }

    // In the compiler's order. What is not found is left to the compiler.
    std::optional<Origin> find(std::string_view spelling, const Origin& includer) const {
        const fs::path name = spelling.substr(1, spelling.size() - 2);
        const fs::path beside = includer.path.parent_path();
        std::optional<Origin> found;
        if (name.empty()) return found;
        if (spelling.starts_with('"'))
            found =
                includer.is_common ? find_in_common(beside / name) : find_in_problem(beside, name);
        if (found) return found;
        found = find_in_common(name);
        if (found) return carries_common_ ? found : std::nullopt;
        return include_folder_ ? find_in_problem(*include_folder_, name) : std::nullopt;
    }

    std::string name_for(const Origin& origin) {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(origins_, origin) - origins_.begin());
        if (index == origins_.size()) {
            // With a source's suffix, it would also be compiled by itself.
            const std::string name = allowed_name(origin.path.filename().native());
            add(origin, free_name(is_header(name) ? name : name + ".inc"));
        }
        return source_.files[index].name;
    }

    void follow_includes(std::size_t index) {
        const Bytes text = source_.files[index].contents;
        std::string changed;
        std::string_view uncopied = text.view();
        for (std::string_view rest = uncopied; !rest.empty();) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
            const std::string_view spelling = included_by(line);
            const auto origin = spelling.empty() ? std::nullopt : find(spelling, origins_[index]);
            if (!origin) continue;
            const auto before = static_cast<std::size_t>(spelling.data() - uncopied.data());
            changed.append(uncopied.substr(0, before)).append('"' + name_for(*origin) + '"');
            uncopied.remove_prefix(before + spelling.size());
        }
        source_.files[index].contents = Bytes(std::move(changed.append(uncopied)));
    }

    const ProgramReader& reader_;
    bool carries_common_;
    std::optional<fs::path> include_folder_;
    Source source_;
    /// One for each of the source's files.
    std::vector<Origin> origins_;
};

Source ProgramReader::read_tool(const fs::path& file) const {
    return Gathering(*this, file, false).finish();
}

Source ProgramReader::read_solver(const fs::path& file,
                                  const std::optional<fs::path>& grader) const {
    Gathering gathering(*this, file, true);
    if (grader) gathering.add_grader(*grader);
    return std::move(gathering).finish();
}

}  // namespace judge::package::library_checker
