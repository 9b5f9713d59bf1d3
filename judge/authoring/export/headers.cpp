#include "authoring/export/headers.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "package/names.hpp"

namespace judge::authoring {
namespace {

using Files = std::vector<SourceFile>;

const SourceFile* find_file(const Files& files, const fs::path& name) {
    const std::string normal = name.lexically_normal();
    const auto found = std::find_if(files.begin(), files.end(),
                                    [&](const SourceFile& file) { return file.name == normal; });
    return found != files.end() ? &*found : nullptr;
}

class HeaderCopier {
public:
    HeaderCopier(Files files, const Files& library)
        : own_(files), files_(std::move(files)), library_(library) {}

    Files copy() {
        for (std::size_t index = 0; index < own_.size(); ++index) {
            if (is_c_or_cpp(own_[index].name)) rewrite(index, own_[index], own_);
        }
        for (std::size_t index = 0; index < copied_.size(); ++index)  // It grows as we go.
            rewrite(own_.size() + index, *copied_[index], library_);
        return std::move(files_);
    }

private:
    // `neighbours` are the files among which the original lies, and in which quotes look first.
    void rewrite(std::size_t index, const SourceFile& original, const Files& neighbours) {
        const fs::path old_folder = fs::path(original.name).parent_path();
        const fs::path new_folder = ("/" / fs::path(files_[index].name)).parent_path();
        Strings lines = split(std::string(original.contents.view()) + "\n", '\n');
        for (std::string& line : lines) {
            const std::string spelling(included_by(line));
            if (spelling.empty()) continue;
            const fs::path name = spelling.substr(1, spelling.size() - 2);
            const SourceFile* beside =
                spelling.starts_with('"') ? find_file(neighbours, old_folder / name) : nullptr;
            if (beside != nullptr && &neighbours == &own_) continue;
            const SourceFile* header = beside != nullptr ? beside : find_file(library_, name);
            if (header == nullptr) continue;
            const fs::path copy = "/" + copy_of(*header);
            line = replace_all(line, spelling,
                               '"' + copy.lexically_relative(new_folder).string() + '"');
        }
        files_[index].contents = Bytes(join(lines, "\n"));
    }

    std::string copy_of(const SourceFile& header) {
        const auto found = std::ranges::find(copied_, &header);
        if (found != copied_.end())
            return files_[own_.size() + static_cast<std::size_t>(found - copied_.begin())].name;
        std::string name = package::allowed_name(header.name);
        // Or it would also be compiled by itself.
        if (is_c_or_cpp(name) && !package::is_header(name)) name += ".inc";
        while (find_file(files_, name) != nullptr) name.insert(0, "library_");
        copied_.push_back(&header);
        files_.push_back({name, header.contents});
        return name;
    }

    Files own_;
    /// The program's own, then one for each of `copied_`.
    Files files_;
    const Files& library_;
    std::vector<const SourceFile*> copied_;
};

}  // namespace

bool is_c_or_cpp(const fs::path& file) {
    return package::is_header(file) || has({".c", ".cc", ".cpp", ".cxx", ".c++"}, suffix_of(file));
}

Files with_headers(Files files, const Files& library) {
    return HeaderCopier(std::move(files), library).copy();
}

}  // namespace judge::authoring
