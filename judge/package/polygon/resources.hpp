// Shares out a Polygon package's resources, which Polygon lays beside every program that it builds.
#pragma once

#include "model/problem.hpp"

namespace judge::package {

struct PolygonResource {
    fs::path path;
    /// Set only for one that is built with certain programs: their families of languages, and their
    /// roles, such as `solution` or `checker`.
    Strings families;
    Strings roles;
};

/// Gives the problem its headers, and its graders for submissions.
void share_with_submissions(const std::vector<PolygonResource>& resources, Problem& problem);

/// Gives one of the jury's programs the resources that it needs. C and C++ get those that they
/// include through the problem's library.
void share_with_program(const std::vector<PolygonResource>& resources, const std::string& role,
                        const std::string& family, Source& program, Problem& problem);

}  // namespace judge::package
