// All that came of measuring a problem's tests, and how the cache keeps it.
#pragma once

#include "cache/cache.hpp"
#include "model/source.hpp"
#include "verify/findings.hpp"

namespace judge::verify {

/// A finding, before its files have a place.
struct Flaw {
    Severity severity = Severity::warning;
    std::string code;
    Subject subject;
    std::string message;

    /// The witness, if it has one, and the program that fails on it.
    std::optional<Bytes> input;
    Source source;
    std::optional<LineChange> change;
    /// What `judge run` needs besides, to show the failure.
    Strings options;
};

/// A test that the problem lacks.
struct ProposedTest {
    /// The name of a test of its group.
    std::string beside;
    Bytes input;
    Bytes answer;
    /// Such as "kills accepted/a.cpp:3 ...". Tests that serve the same purpose give it in these
    /// words.
    Strings purposes;
    /// Why it cannot be added, if it cannot.
    std::string objection;
    /// Scored groups that the validators do not tell apart, if its own is a guess among them.
    std::string guessed_among;
};

struct Measurement {
    Strength strength;
    std::vector<Flaw> flaws;
    std::vector<ProposedTest> tests;
    /// The purposes for which no test was found.
    Strings unmet;
    /// Why nothing could be proven, if nothing could.
    std::string obstacle;
};

/// A measurement as it was read back. Its witnesses' files lie in the cache.
struct StoredMeasurement {
    struct Item {
        Flaw flaw;
        /// It has no command yet.
        std::optional<Witness> witness;
    };

    Strength strength;
    std::vector<Item> items;
    std::vector<ProposedTest> tests;
    Strings unmet;
    std::string obstacle;
};

cache::Entry store_measurement(const Measurement& measurement, const cache::Cache& cache,
                               const std::string& key);
std::optional<StoredMeasurement> find_measurement(const cache::Cache& cache,
                                                  const std::string& key);

}  // namespace judge::verify
