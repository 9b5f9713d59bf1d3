#include "package/stand_ins.hpp"

#include "base/error.hpp"
#include "base/units.hpp"

namespace judge::package {

void refuse_stand_in(const fs::path& file, std::string_view contents) {
    if (contents.size() > kib) return;
    if (contents.starts_with("version https://git-lfs.github.com/spec/"))
        throw InputError(file.string(), "is a Git LFS pointer", "Run 'git lfs pull'");
    std::error_code ignored;
    if (file.has_extension() && contents.ends_with(file.extension().native()) &&
        fs::is_regular_file(file.parent_path() / contents, ignored) &&
        file.filename() != contents) {
        throw InputError(file.string(), "is a link that was saved as a text file",
                         "Check the package out with 'git clone -c core.symlinks=true'");
    }
}

}  // namespace judge::package
