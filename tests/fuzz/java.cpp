// Finding the classes of Java and Kotlin.
#include "base/encoding.hpp"
#include "fuzzer.hpp"
#include "toolchain/jvm/classes.hpp"
#include "toolchain/jvm/tokens.hpp"

void fuzz(std::string_view bytes) {
    using namespace judge;
    using toolchain::Classes;
    const SourceFile file{"Main.java", Bytes(std::string(bytes))};
    for (const Classes dialect : {Classes::java, Classes::kotlin}) {
        const toolchain::JvmClasses found = toolchain::find_classes(file, dialect);
        require(has(found.all, found.start), "the start is one of the classes");
        // These become a file's name and a word of a command.
        for (const std::string& name : {found.start, found.public_type}) {
            require(
                !name.starts_with('-') && name.find_first_of(std::string("/ \n\0", 4)) == name.npos,
                "a name is a plain word");
        }
    }

    const Bytes sanitized = toolchain::sanitize_comments(file.contents);
    require(sanitized.view().size() == bytes.size(), "mending moves nothing");
    require(escape_text(bytes) != bytes || sanitized.view() == bytes, "sound text is left alone");
}
