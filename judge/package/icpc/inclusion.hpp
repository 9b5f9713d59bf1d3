// The `include` of `judge.yaml`: groups in which the tests of others count again.
#pragma once

#include "package/icpc/data.hpp"

namespace judge::package {

/// A group gets `secret/1-small/a` as its own `1-small-a`, and `sample/1` as `sample-1`.
void include_tests(const Yaml& includes, DataNode& data);

}  // namespace judge::package
