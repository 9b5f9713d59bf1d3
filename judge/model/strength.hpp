// What `verify --deep` measured. All text here is valid UTF-8 with control characters escaped.
#pragma once

#include "model/json.hpp"
#include "model/json_value.hpp"

namespace judge {

/// A value that a validator reads by name, and whether a group's tests reach the ends of its range.
struct Bound {
    struct End {
        bool is_reached = false;
        /// The bound, and the value that came nearest to it. Empty if the validator does not tell.
        std::string stated;
        std::string nearest;
    };

    std::string group;
    std::string validator;
    std::string name;
    End least;
    End greatest;
};

/// One line of a solver, as it is and as a mutant has it.
struct LineChange {
    std::string solver;
    std::size_t line = 0;
    std::string mistake;
    std::string before;
    std::string after;
};

/// A valid input that proves a finding.
struct Witness {
    /// Its start.
    std::string input;
    std::uint64_t input_bytes = 0;
    /// The whole input, and the program that fails on it.
    std::string input_file;
    std::string source_file;
    std::string command;
    /// Set if that program is a mutant.
    std::optional<LineChange> change;
};

struct Strength {
    std::vector<Bound> bounds;
    std::size_t killed = 0;
    std::size_t proven = 0;
    /// They pass every test, but no witness was found.
    std::vector<LineChange> unproven;
    /// Time ran out before these had been run to the end. They do not count as made.
    std::size_t untried = 0;
    /// How many valid inputs the search for witnesses tried.
    std::size_t inputs = 0;
    /// What was not measured, and why.
    Strings not_reached;
    /// An earlier command measured it.
    bool cached = false;

    std::size_t made() const { return killed + proven + unproven.size(); }
};

Json json_of(const Witness& witness);
Json json_of(const Strength& strength);
Witness read_witness(const JsonValue& json);
Strength read_strength(const JsonValue& json);

}  // namespace judge
