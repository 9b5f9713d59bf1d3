// The files that a source, its test code and their driver are compiled from, in C++ and Java.
//
// Test code may be statements alone, or hold a `main`. As in MultiPL-E, it may also start by
// closing a function that the source left open. The lines of both keep their numbers.
#pragma once

#include "model/source.hpp"

namespace judge::grade {

/// Whether it is classes or functions alone, which would pass without any of them having run.
bool only_declares(std::string_view test);

std::vector<SourceFile> join_cpp(const SourceFile& source, std::string_view test);
std::vector<SourceFile> join_java(const SourceFile& source, std::string_view test);

}  // namespace judge::grade
