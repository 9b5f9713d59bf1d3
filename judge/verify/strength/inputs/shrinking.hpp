// Makes a failing input smaller by editing it: fewer cases, shorter lists, and then smaller
// numbers.
#pragma once

#include "verify/strength/inputs/extremes.hpp"

namespace judge::verify {

/// `still_fails` must also see that the input is valid. It is called at most `most_tries` times,
/// and never with a longer input. Given the same answers, the result is the same.
Bytes shrink_input(const Bytes& input, const InputFormat& format, const InputTest& still_fails,
                   std::size_t most_tries, const std::function<bool()>& must_stop);

}  // namespace judge::verify
