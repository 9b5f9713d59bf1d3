// Drops from results what would tell a contestant about the secret tests. Reports and the service
// both come here.
#pragma once

#include "model/results.hpp"

namespace judge::report {

/// What is kept of a secret test besides its verdict, score, time, memory and team message.
enum class SecretTests {
    /// Nothing. The jury may name a test for its trap, and a program can report what it read by
    /// the way that it ends.
    numbered,
    /// Its name, how the program ended, and the judge's own words on that.
    named
};

/// Afterwards every message has only its public version.
void make_public(Verdict& verdict, SecretTests secret_tests);
/// With secret tests numbered, and with nobody's code unless the results are one author's.
void make_public(Results& results);

}  // namespace judge::report
