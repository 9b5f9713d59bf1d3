// What one source file offers to the others of its project, and what it needs from them. This is
// read from its words alone, so it accepts any bytes.
#pragma once

#include <set>

#include "model/source.hpp"

namespace judge::batch {

struct Outline {
    /// Languages whose files can make up one program share it, as C and C++ do.
    std::string family;
    /// It has a `main`, or is a script.
    bool can_start = false;
    /// Its `main` would clash with that of any program that it was linked into.
    bool must_start = false;
    /// It can start, and shows that it is meant to: a script has a main guard, or reads input.
    bool means_to_start = false;
    /// It cannot start, but has something like a `main`: one that is misspelt, or not static.
    bool has_faulty_main = false;
    bool is_header = false;
    bool is_script = false;
    bool reads_input = false;
    bool uses_test_library = false;
    /// The ends of the paths that it includes or imports.
    std::set<std::string> needed_files;
    /// Of functions, classes and modules.
    std::set<std::string> needed_names;
    std::set<std::string> defined_names;
    /// What a program can have only one of: a function with its parameters, or a class.
    std::set<std::string> definitions;
    /// Any of them may name a file that it opens.
    std::set<std::string> strings;
    /// Java wants the file named after it.
    std::string public_class;
};

/// Adds to `needed_files`.
void need_file(const std::string& path, Outline& outline);

/// Whether C or C++ sources include files of this suffix.
bool is_included_kind(const fs::path& file);

Outline outline_of(const SourceFile& file);

/// What a JavaScript text imports or requires, as it is written there.
Strings modules_named_in(std::string_view text);

}  // namespace judge::batch
