// Reads a problem in any format that we know. Whatever is wrong with it is an InputError.
#pragma once

#include "package/read_options.hpp"

namespace judge::package {

/// `path` is a folder, a .zip or a .kpp. An archive is unpacked into the cache.
Problem read_problem(const fs::path& path, const ReadOptions& options = {});

/// Whether it is an archive, or a folder with the marks of a package. A plain folder has none.
bool is_package(const fs::path& path);

/// Whether it is the folder of a task of CMS, task-maker or TPS.
bool is_olympiad_task(const fs::path& folder);

/// One of the jury's own submissions, with the package's constants, language and entry point.
Source read_solver(const Solver& solver, const Problem& problem);

/// A source that the user named. One of the problem's solvers, or a copy of one, is read as such.
Source read_submission(const fs::path& path, const Problem& problem);

/// The headers of the bundled checker library.
std::vector<SourceFile> read_bundled_library();

}  // namespace judge::package
