#include "authoring/export/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/saving.hpp"
#include "base/units.hpp"
#include "package/utf8_locale.hpp"

namespace judge::authoring {
namespace {

// Going by the file's own mode would make the archive depend on how the problem was checked out.
bool is_executable(const fs::path& name, std::string_view contents) {
    return *name.begin() != "data" &&
           (name.filename() == "build" || name.filename() == "run" || contents.starts_with("#!") ||
            contents.starts_with("\177ELF"));
}

class ZipWriter {
public:
    explicit ZipWriter(int file) : writer_(::archive_write_new(), ::archive_write_free) {
        check(::archive_write_set_format_zip(writer_.get()));
        check(::archive_write_set_bytes_in_last_block(writer_.get(), 1));
        check(::archive_write_open_fd(writer_.get(), file));
    }

    /// With no time or owner.
    void add(const std::string& name, std::string_view contents) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(::archive_entry_new(),
                                                                             ::archive_entry_free);
        ::archive_entry_set_pathname(entry.get(), name.c_str());
        ::archive_entry_set_mode(entry.get(),
                                 AE_IFREG | (is_executable(name, contents) ? 0755 : 0644));
        ::archive_entry_set_size(entry.get(), static_cast<la_int64_t>(contents.size()));
        check(::archive_write_header(writer_.get(), entry.get()));
        for (std::size_t offset = 0; offset < contents.size(); offset += mib) {
            throw_if_interrupted();
            const std::string_view block = contents.substr(offset, mib);
            check(::archive_write_data(writer_.get(), block.data(), block.size()));
        }
    }

    void finish() { check(::archive_write_close(writer_.get())); }

private:
    void check(la_ssize_t status) const {
        if (status >= ARCHIVE_OK) return;
        const char* reason = ::archive_error_string(writer_.get());
        const int code = ::archive_errno(writer_.get());
        throw JudgeError(code > 0            ? std::generic_category().message(code)
                         : reason != nullptr ? reason
                                             : "libarchive failed");
    }

    package::Utf8Locale locale_;
    std::unique_ptr<archive, int (*)(archive*)> writer_;
};

}  // namespace

void write_zip(const Contents& contents, const fs::path& file) {
    save_file(file, [&contents](int output) {
        ZipWriter zip(output);
        for (const std::string& name : contents.names()) zip.add(name, contents.read(name).view());
        zip.finish();
        throw_if_interrupted();
    });
}

}  // namespace judge::authoring
