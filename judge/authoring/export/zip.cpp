#include "authoring/export/zip.hpp"

#include "package/zip_writer.hpp"

namespace judge::authoring {
namespace {

// Going by the file's own mode would make the archive depend on how the problem was checked out.
bool is_executable(const fs::path& name, std::string_view contents) {
    return *name.begin() != "data" &&
           (name.filename() == "build" || name.filename() == "run" || contents.starts_with("#!") ||
            contents.starts_with("\177ELF"));
}

}  // namespace

void write_zip(const Contents& contents, const fs::path& file) {
    package::write_zip(file, contents.names(), [&contents](const std::string& name) {
        const Bytes bytes = contents.read(name);
        return package::ZipMember{bytes, is_executable(name, bytes.view())};
    });
}

}  // namespace judge::authoring
