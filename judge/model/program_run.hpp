// What came of running a program once, with no problem to judge it by.
#pragma once

#include "model/verdict.hpp"

namespace judge {

struct ProgramRun {
    /// With one test, which is AC if the program ended properly.
    Verdict verdict;
    /// Any bytes at all.
    std::string output;
    std::string errors;

    /// Why it did not end properly. Empty if it did.
    const std::string& message() const {
        return (verdict.deciding_test ? verdict.tests.at(0).message : verdict.message).jury;
    }
};

}  // namespace judge
