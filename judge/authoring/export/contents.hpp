// The files of a package that is being put together.
#pragma once

#include <map>

#include "base/text.hpp"
#include "model/source.hpp"

namespace judge::authoring {

/// The version of the ICPC format to write.
enum class Version { v2025_09, legacy };

/// As `problem_format_version` spells it.
const char* name_of(Version version);

class Contents {
public:
    /// Text loses its CRLF line ends, byte-order mark or UTF-16, as it does when it is graded.
    enum class Copy { as_text, as_it_is };

    /// Each throws an InputError if the name is taken.
    void add(const std::string& name, Bytes contents);
    void add(const std::string& name, std::string text) { add(name, Bytes(std::move(text))); }
    void add(const std::string& folder, const std::vector<SourceFile>& files);
    /// Also throws if the folder holds anything already.
    void add_folder(const std::string& folder, const std::vector<SourceFile>& files);
    /// The file is not read until it is asked for, so that tests need not all be open at once.
    void copy(const std::string& name, const fs::path& file, Copy how = Copy::as_text);

    bool holds(const std::string& name) const { return entries_.contains(name); }
    /// In sorted order.
    Strings names() const;
    Bytes read(const std::string& name) const;

    /// Tells the user of something that was left out, or that other tools will see differently.
    void note(const std::string& text);
    const Strings& notes() const { return notes_; }

private:
    struct Entry {
        Bytes contents;
        fs::path file;
        Copy how = Copy::as_text;
    };

    void insert(const std::string& name, Entry entry);

    std::map<std::string, Entry> entries_;
    Strings notes_;
};

}  // namespace judge::authoring
