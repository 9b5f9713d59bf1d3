// Takes out of results what would tell a contestant about the secret tests.
#pragma once

#include "model/results.hpp"

namespace judge::report {

/// Of a secret test, only its place, verdict, score, time and memory remain. Even its name and exit
/// code go: the jury may name a test for its trap, and a program can report what it read by the
/// way that it ends.
void make_public(Verdict& verdict);
void make_public(Results& results);

}  // namespace judge::report
