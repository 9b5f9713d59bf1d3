#include "package/zip_writer.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/saving.hpp"
#include "base/units.hpp"
#include "package/utf8_locale.hpp"

namespace judge::package {
namespace {

class ZipWriter {
public:
    explicit ZipWriter(int file) : writer_(::archive_write_new(), ::archive_write_free) {
        check(::archive_write_set_format_zip(writer_.get()));
        check(::archive_write_set_bytes_in_last_block(writer_.get(), 1));
        check(::archive_write_open_fd(writer_.get(), file));
    }

    /// With no time or owner.
    void add(const std::string& name, const ZipMember& member) {
        const std::string_view contents = member.contents.view();
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(::archive_entry_new(),
                                                                             ::archive_entry_free);
        ::archive_entry_set_pathname(entry.get(), name.c_str());
        ::archive_entry_set_mode(entry.get(), AE_IFREG | (member.is_executable ? 0755 : 0644));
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

    Utf8Locale locale_;
    std::unique_ptr<archive, int (*)(archive*)> writer_;
};

}  // namespace

void write_zip(const fs::path& file, const Strings& names,
               const std::function<ZipMember(const std::string& name)>& member_named) {
    save_file(file, [&](int output) {
        ZipWriter zip(output);
        for (const std::string& name : names) zip.add(name, member_named(name));
        zip.finish();
        throw_if_interrupted();
    });
}

}  // namespace judge::package
