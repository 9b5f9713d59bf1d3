// Which tests of a plain folder are samples. Only their names can say.
#pragma once

#include <string>

namespace judge::package {

/// Whether the test's file or one of its folders is named like `sample1` or `example`, and nothing
/// more. Samples are shown to contestants, so a name that is in doubt is secret.
bool is_named_as_sample(const std::string& test, const std::string& problem);

}  // namespace judge::package
