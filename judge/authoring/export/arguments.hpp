// The keys that give a test's arguments to the submission and to the validators.
#pragma once

#include "authoring/export/parts.hpp"
#include "authoring/export/yaml_map.hpp"

namespace judge::authoring {

/// Adds each key that any of the problem's tests needs, so that none inherits another's by mistake.
class ArgumentKeys {
public:
    explicit ArgumentKeys(const Job& job);

    void add(const Test& test, YamlMap& keys) const;
    bool agree(const Test& left, const Test& right) const;

private:
    Strings checker_arguments(const Test& test) const;
    std::string as_flags(const Test& test, const Strings& arguments) const;
    void add_for_checker(const Test& test, YamlMap& keys) const;
    void add_for_validators(const Test& test, YamlMap& keys) const;

    const Job& job_;
    bool for_submission_ = false;
    bool for_checker_ = false;
    bool for_validators_ = false;
};

}  // namespace judge::authoring
